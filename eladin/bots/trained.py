"""The bot `schwer`."""

from eladin.bots.base import RatingBot
from eladin.bots.features import inputs
from eladin.bots.network import shipped_network
from eladin.outlook import Option
from eladin.state import State
from eladin.track import SIX


class Trained(RatingBot):
    """Makes the move after which a trained network likes its chance of winning best."""

    def rate(self, view: State, move: Option) -> float:
        active = inputs().of(move.played(view.pieces), move.seat, again=view.roll == SIX)
        return shipped_network().value(active)
