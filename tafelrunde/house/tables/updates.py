"""What a table publishes. Subscribers read the rest from the game, before it moves on."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

from msgspec import Struct

from tafelrunde.game import Event
from tafelrunde.house.tables.events import IdleWarning, PauseAsked, Resumed
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.play.match import Match, StandInBegan
from tafelrunde.store.parking import Parking


class Progress(Struct, frozen=True):
    """The game has started, moved on or ended, or a clock is running out."""

    game: RunningGame
    events: Sequence[Event]
    asked: Collection[int] = ()
    """The seats that are to be shown their question."""
    leaver: Seat | None = None
    """The seat that has just been given up."""
    new_state: bool = True
    typed_by: int | None = None
    """The seat whose person has typed the action."""
    renderings: dict[Hashable, Any] = {}
    """Subscribers keep here what they make of this update, for others who see the same."""


class Drafted(Struct, frozen=True):
    """A player has half typed a choice. Nobody else may learn of it."""

    game: RunningGame
    seat: Seat


class TimeLimit(Struct, frozen=True):
    """The time that each player has for a move has changed."""

    game: RunningGame
    seconds: float
    others_wait: bool


class PresenceChanged(Struct, frozen=True):
    """The people of these seats have come to the table, or have left it."""

    game: RunningGame
    seats: set[Seat]


TableUpdate = Progress | Drafted | TimeLimit | PresenceChanged


class ClockChange(Struct, frozen=True):
    """What a table is to make of its clocks, and what it then tells."""

    parking: Parking | None
    events: Sequence[Event]


class Vacated(Struct, frozen=True):
    """These people's seats are free: they have left, or the game is over."""

    game: RunningGame
    seats: Sequence[Seat]


class Reparked(Struct, frozen=True):
    """The game has been parked, or has become live again."""

    game: RunningGame


Cause = IdleWarning | PauseAsked | Resumed | StandInBegan


class Wanted(Struct, frozen=True):
    """The game needs people who are not at its table."""

    game: RunningGame
    seats: Sequence[Seat]
    cause: Cause | None = None
    """None if it has just become their turn."""


class Typed(Struct, frozen=True):
    """A person's own line has been played."""

    game: RunningGame
    seat: Seat
    before: Match
    line: str


TableNews = Vacated | Reparked | Wanted | Typed
"""What concerns those who do not watch the table. It follows the updates."""
