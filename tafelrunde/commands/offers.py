"""Something that waits for 'ja' or 'nein', such as an invitation. A connection has one at most."""

from collections.abc import Callable

from msgspec import Struct

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.session import Session, Work
from tafelrunde.output.lobby_packages import Offer


class _Offer(Struct, frozen=True):
    accept: Callable[[], Work]
    feed: Feed | None
    """Walking makes a new feed, and so ends the offer."""
    confirms_move: bool

    def __call__(self) -> Work:
        return self.accept()


def offer(
    session: Session, accept: Callable[[], Work], text: str, confirms_move: bool = False
) -> None:
    """Let 'ja' do this, until the next offer, the player's next game action or their next walk.

    `text` is for a client that shows the offer with buttons.
    """
    if not session.closed:
        session.offer = _Offer(accept, session.feed, confirms_move)
        session.screen.send(Offer(text).message())


def confirms(session: Session, word: str) -> bool:
    """Whether the word answers a move's confirmation, even in a game that knows it too."""
    pending = _pending(session)
    return isinstance(pending, _Offer) and pending.confirms_move and word in ("ja", "j", "nein")


def _pending(session: Session) -> Callable[[], Work] | None:
    if isinstance(session.offer, _Offer) and session.offer.feed is not session.feed:
        session.offer = None
    return session.offer


def _take(session: Session) -> Callable[[], Work]:
    pending, session.offer = _pending(session), None
    if pending is None:
        raise Refused(
            Code.UNKNOWN_COMMAND,
            "Gerade wartet keine Frage auf ein Ja oder Nein; zu anderen sprichst du mit 'sage'.",
        )
    return pending


@command("ja j", "", "Sonstiges", "Nimmt eine Einladung an oder bestätigt eine Rückfrage.")
def accept(call: Call) -> Work:
    return _take(call.session)()


@command("nein", "", "Sonstiges", "Lehnt eine Einladung oder Rückfrage ab.")
def decline(call: Call) -> None:
    _take(call.session)
    call.tell("Gut, dann nicht.")
