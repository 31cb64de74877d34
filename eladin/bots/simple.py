"""The bots that follow rules of thumb."""

from eladin.bots.base import RatingBot
from eladin.outlook import Option, threats
from eladin.state import State
from eladin.track import GOAL, HOUSE, SIX, recount


class FrontRunner(RatingBot):
    """`vorne`: always the piece that is furthest along."""

    def rate(self, view: State, move: Option) -> float:
        return move.origin


class Eager(RatingBot):
    """`leicht`: captures, else enters the goal, else leaves the house. It sees no danger."""

    def rate(self, view: State, move: Option) -> float:
        if move.victim:
            return 3
        if move.origin < GOAL <= move.target:
            return 2
        return 1 if move.origin == HOUSE else 0


class Careful(RatingBot):
    """`mittel`: weighs what a move gains against the risk of capture, all counted in fields."""

    LEAVING_HOUSE = 8
    """What a piece on the track is worth beyond the fields that it has run."""
    ENTERING_GOAL = 10
    HARM = 0.4
    """The share of a victim's loss that counts as one's own gain."""
    LEAD = 0.08
    """The gain for each field that the moved piece has run: far pieces have more to lose."""

    def rate(self, view: State, move: Option) -> float:
        if move.origin >= GOAL:
            return 0
        gain = self.LEAVING_HOUSE if move.origin == HOUSE else self.LEAD * move.origin
        if move.target >= GOAL:
            gain += self.ENTERING_GOAL
        if move.victim:
            lost = recount(move.target, move.seat, move.victim[0])
            gain += self.HARM * (lost + self.LEAVING_HOUSE)
        escaped = self._risk(view, move.seat, move.origin)
        return gain + escaped - self._risk(view, move.seat, move.target)

    def _risk(self, view: State, seat: int, position: int) -> float:
        return len(threats(view.pieces, seat, position)) / SIX * (position + self.LEAVING_HOUSE)
