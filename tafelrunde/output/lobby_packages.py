"""The packages with which a client can show rooms, offers and a player's games."""

from collections.abc import Sequence

from msgspec import Struct

from tafelrunde.output.packages import Package


class ListedRoom(Struct, frozen=True):
    id: str
    name: str
    game: str | None
    people: int
    running: bool
    players: Sequence[str]
    """The running game's players, or else who is signed up. Empty if you may not enter."""
    private: bool
    permanent: bool


class RoomList(Package, frozen=True):
    """The rooms that `raeume` lists."""

    package = "Room.List"
    rooms: Sequence[ListedRoom]


class RoomInvitation(Package, frozen=True):
    """The key to your room: `einladung ROOM KEY` lets anyone in."""

    package = "Room.Invitation"
    room: str
    key: str


class Offer(Package, frozen=True, omit_defaults=True):
    """Something waits for `ja` or `nein`, until your next walk or game action."""

    package = "Offer"
    text: str
    challenger: str | None = None
    """If it is a challenge that waits: who has made it."""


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
    """The kind of its clock."""


class GameList(Package, frozen=True):
    """Your running games, the most urgent first."""

    package = "Game.List"
    games: Sequence[ListedGame]
