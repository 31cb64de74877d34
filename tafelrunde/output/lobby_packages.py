"""The packages with which a client can show rooms, offers and a player's games."""

from collections.abc import Sequence
from typing import Literal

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


class ListedInvitation(Struct, frozen=True):
    name: str
    room: str
    room_name: str
    game: str


class RoomInvitations(Package, frozen=True):
    """The invitations that you have neither followed nor declined."""

    package = "Room.Invitations"

    invitations: Sequence[ListedInvitation]


class ListedPerson(Struct, frozen=True):
    name: str
    guest: bool
    playing: bool
    moderator: bool = False
    script: bool = False


class RoomPeople(Package, frozen=True):
    """Who is logged in, and who is in your room. A list may be shorter than its count."""

    package = "Room.People"

    online: int
    people: Sequence[ListedPerson]
    present: int
    here: Sequence[str]


class Offer(Package, frozen=True, omit_defaults=True):
    """Something waits for `ja` or `nein`, until your next walk or game action."""

    package = "Offer"
    text: str
    challenger: str | None = None
    """If it is a challenge that waits: who has made it."""
    inviter: str | None = None
    """If it is an invitation to a room: whose it is."""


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
    rated: bool
    starter: str | None
    """Who alone may start the next game. Null if any of its players may."""
    tips: bool
    """Whether the running game allows tips."""


class GameWish(Struct, frozen=True):
    """A wish to pause or to go on, which needs all players."""

    kind: Literal["pause", "go_on"]
    agreed: Sequence[str]
    undecided: Sequence[str]
    until: int
    """When the first agreement runs out, in Unix time."""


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
    seq: int = 0
    """That of its `Game.State`."""
    wish: GameWish | None = None


class GameList(Package, frozen=True):
    """Your running games, the most urgent first."""

    package = "Game.List"
    games: Sequence[ListedGame]
