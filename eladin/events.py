"""What happens in a game. Positions count from the start field of the piece's owner."""

from eladin.track import Obstacle, Team
from tafelrunde.game import Event


class LotDrawn(Event, frozen=True, tag="lot_drawn"):
    """The lot chose this seat to begin."""

    seat: int


class Rolled(Event, frozen=True, tag="rolled"):
    """A roll of the die; `attempt` counts the three tries of a full house, and is else null."""

    seat: int
    value: int
    attempt: int | None = None


class NoMove(Event, frozen=True, tag="no_move"):
    """The roll allows no move; `obstacles` has the refusal code for each of the four `pieces`."""

    seat: int
    value: int
    pieces: Team
    obstacles: tuple[Obstacle, ...]


class Moved(Event, frozen=True, tag="moved"):
    """A piece went from the position `origin` to the position `target`."""

    seat: int
    piece: int
    origin: int
    target: int


class Captured(Event, frozen=True, tag="captured"):
    """The move sent a `piece` of the seat `victim` from its position `origin` to its house."""

    seat: int
    victim: int
    piece: int
    origin: int


class Won(Event, frozen=True, tag="won"):
    """The seat has four pieces in the goal or, with `last_left`, no opponent any more."""

    seat: int
    last_left: bool = False


EVENT_TYPES = (LotDrawn, Rolled, NoMove, Moved, Captured, Won)
