"""Saying yes or no to what a connection has been offered."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.offers import Offer, pending
from tafelrunde.house.sessions.session import Session, Work


def confirms(session: Session, word: str) -> bool:
    """Whether the word answers a move's confirmation, even in a game that knows it too."""
    waiting = pending(session)
    return waiting is not None and waiting.confirms_move and word in ("ja", "j", "nein")


def _take(session: Session) -> Offer:
    waiting, session.offer = pending(session), None
    if waiting is None:
        raise Refused(
            Code.UNKNOWN_COMMAND,
            "Gerade wartet keine Frage auf ein Ja oder Nein; zu anderen sprichst du mit 'sage'.",
        )
    return waiting


@command("ja j", "", "Sonstiges", "Nimmt eine Einladung an oder bestätigt eine Rückfrage.")
def accept(call: Call) -> Work:
    return _take(call.session).accept()


@command("nein", "", "Sonstiges", "Lehnt eine Einladung oder Rückfrage ab.")
def decline(call: Call) -> Work:
    if decline := _take(call.session).decline:
        return decline()
    call.tell("Gut, dann nicht.")
    return None
