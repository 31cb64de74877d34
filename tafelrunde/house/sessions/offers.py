"""Something that waits for 'ja' or 'nein', such as an invitation. A connection has one at most."""

from collections.abc import Callable

from msgspec import Struct

from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.session import Session, Work
from tafelrunde.output import lobby_packages


class Offer(Struct, frozen=True):
    accept: Callable[[], Work]
    feed: Feed | None
    """Walking makes a new feed, and so ends the offer."""
    confirms_move: bool
    decline: Callable[[], Work] | None

    def __call__(self) -> Work:
        return self.accept()


def offer(
    session: Session,
    accept: Callable[[], Work],
    text: str,
    confirms_move: bool = False,
    decline: Callable[[], Work] | None = None,
) -> None:
    """Let 'ja' do this, until the next offer, the player's next game action or their next walk.

    `text` is for a client that shows the offer with buttons.
    """
    if not session.closed:
        session.offer = Offer(accept, session.feed, confirms_move, decline)
        session.screen.send(lobby_packages.Offer(text).message())


def offer_if_idle(
    session: Session,
    accept: Callable[[], Work],
    text: str,
    decline: Callable[[], Work] | None = None,
) -> bool:
    """For someone who sits at a table, 'ja' belongs to their game."""
    player, feed = session.player, session.feed
    if player is None or feed is None or feed.room.seat_of(player) is not None:
        return False
    offer(session, accept, text, decline=decline)
    return True


def pending(session: Session) -> Offer | None:
    waiting = session.offer
    return waiting if isinstance(waiting, Offer) and waiting.feed is session.feed else None
