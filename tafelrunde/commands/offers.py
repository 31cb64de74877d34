"""Saying yes or no to what a player has been offered."""

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.offers import end_offer
from tafelrunde.house.sessions.session import PendingOffer, Session, Work
from tafelrunde.output.hints import hinted


def confirms(session: Session, word: str) -> bool:
    """Whether the word answers a move's confirmation, even in a game that knows it too."""
    offer = session.offer
    return bool(offer and offer.confirms_move and not offer.answered) and word in (
        "ja",
        "j",
        "nein",
    )


def _take(session: Session) -> PendingOffer:
    offer = session.offer
    if offer is None:
        raise Refused(
            Code.UNKNOWN_COMMAND,
            hinted(
                "Gerade wartet keine Frage auf ein Ja oder Nein.",
                "; zu anderen sprichst du mit 'sage'.",
            ),
        )
    is_late = offer.answered
    end_offer(session)
    if is_late:
        raise Refused(Code.STALE, "Das hast du schon über eine andere Verbindung entschieden.")
    return offer


@command("ja j", "", "Sonstiges", "Nimmt eine Einladung an oder bestätigt eine Rückfrage.")
def accept(call: Call) -> Work:
    return _take(call.session).accept(call.session)


@command("nein", "", "Sonstiges", "Lehnt eine Einladung oder Rückfrage ab.")
def decline(call: Call) -> Work:
    if decline := _take(call.session).decline:
        return decline(call.session)
    call.tell("Gut, dann nicht.")
    return None
