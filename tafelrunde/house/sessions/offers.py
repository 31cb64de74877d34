"""Offers, which wait for 'ja' or 'nein'. A player has one at most, on all their connections."""

from collections.abc import Sequence

from tafelrunde.house.notices import OfferEnded
from tafelrunde.house.sessions.session import PendingOffer, Session
from tafelrunde.output.lobby_packages import Offer


def make_offer(session: Session, offer: PendingOffer) -> None:
    """Show an offer on all of a player's connections, until their next offer, action or walk."""
    for each in session.siblings:
        show_offer(each, offer)


def show_offer(session: Session, offer: PendingOffer) -> None:
    session.offer = offer
    session.screen.send(Offer(offer.text, offer.challenger, offer.inviter).message())


def offer_if_idle(session: Session, offer: PendingOffer) -> bool:
    """Make the offer unless the player is in a live game, where 'ja' belongs to their game."""
    player, feed = session.player, session.feed
    if player is None or feed is None or feed.room.binds(player):
        return False
    make_offer(session, offer)
    return True


def end_offer(session: Session) -> None:
    """End the offer through this connection. The others keep it, to refuse a second answer."""
    offer, session.offer = session.offer, None
    if offer:
        offer.answered = True
        close_offer(session.siblings, offer)


def withdraw_offer(sessions: Sequence[Session]) -> None:
    """Take a player's offer off all their connections, unless they have answered it."""
    for session in sessions:
        if session.offer and not session.offer.answered:
            close_offer(sessions, session.offer)
            session.offer = None


def close_offer(sessions: Sequence[Session], offer: PendingOffer) -> None:
    """Tell a player's connections, once, that the offer waits no longer."""
    if offer.open:
        offer.open = False
        for session in sessions:
            session.screen.notify(OfferEnded())
