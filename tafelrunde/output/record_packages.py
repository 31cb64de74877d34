"""The data that scripts receive about games that are over."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tafelrunde.output.packages import Package

Order = Literal["points", "rating"]


class Standing(Struct, frozen=True):
    rank: int
    name: str
    points: int
    games: int
    wins: int
    rating: int | None


class GameLeaderboard(Package, frozen=True):
    """One game's best. Your own entry is added to a list if you stand further down."""

    package = "Game.Leaderboard"
    game: str
    order: Order
    month: str | None
    entries: Sequence[Standing]
    solo: Sequence[Standing]


GAME_RECORD = "Game.Record"
"""Its data is a `Record`."""
