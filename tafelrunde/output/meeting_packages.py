"""The data that scripts receive about getting a game together, and about their other games."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tafelrunde.output.packages import Package

ChallengeStatus = Literal["open", "accepted", "declined", "withdrawn", "lapsed"]


class GameOptions(Package, frozen=True):
    """A table's host and options."""

    package = "Game.Options"
    room: str
    host: str | None
    clock: str
    days: int | None
    tempo: str
    stand_in: bool
    series: int


class ListedGame(Struct, frozen=True):
    id: int
    game: str
    room: str
    your_turn: bool
    deadline: float | None
    paused: bool
    opponents: Sequence[str]
    kind: str
    """Of its clock."""


class GameList(Package, frozen=True):
    """Your running games, the most urgent first."""

    package = "Game.List"
    games: Sequence[ListedGame]


class GameChallenge(Package, frozen=True):
    """A challenge that you have made or received."""

    package = "Game.Challenge"
    challenger: str
    game: str
    players: Sequence[str]
    status: ChallengeStatus
    fern: bool
    undecided: Sequence[str]
    id: int | None


class ListedSeek(Struct, frozen=True):
    name: str
    game: str
    players: int
    fern: bool


class GameSeeks(Package, frozen=True):
    """Who is looking for a game."""

    package = "Game.Seeks"
    seeks: Sequence[ListedSeek]


class Friend(Struct, frozen=True):
    name: str
    room: str | None


class CharFriends(Package, frozen=True):
    """Your friends, and the rooms of those who are here."""

    package = "Char.Friends"
    friends: Sequence[Friend]


class Letter(Struct, frozen=True):
    sender: str
    sent: int
    text: str
    new: bool


class CharPost(Package, frozen=True):
    """Your letters, the oldest first."""

    package = "Char.Post"
    letters: Sequence[Letter]


class CharUnread(Package, frozen=True):
    """How many letters you have not read."""

    package = "Char.Unread"
    letters: int
