"""What a finished game has earned its players."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tafelrunde.output.packages import Package

Reason = Literal[
    "bot", "guest", "no_result", "unrated", "not_played", "daily_limit", "voided", "not_kept"
]


class PlayerCredit(Struct, frozen=True):
    seat: int
    name: str
    place: int | None
    won: bool
    left: bool
    score: int | None
    points: int | None
    list: str | None
    """The list that the points went on."""
    rating: int | None
    rating_change: int | None
    reason: Reason | None
    """Why the game does not count for this seat, or only on the solo list."""


class GameCredit(Package, frozen=True):
    """The places of a game that is over, and what it has done to lists and ratings."""

    package = "Game.Credit"

    id: int
    game: str
    ending: str
    room: str | None
    """The room on whose table it still lies, where `revanche` works."""
    tournament: int | None
    players: Sequence[PlayerCredit]
