"""The messages with which a client can show rooms and invitations as lists, links and buttons."""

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
    """Those of the running game, or else who is signed up. Empty if you may not enter."""
    private: bool
    permanent: bool


class RoomList(Package, frozen=True):
    """The rooms that `raeume` lists."""

    package = "Room.List"
    rooms: Sequence[ListedRoom]


class RoomInvitation(Package, frozen=True):
    """`einladung ROOM KEY` lets anyone into your room."""

    package = "Room.Invitation"
    room: str
    key: str


class Offer(Package, frozen=True):
    """Something waits for `ja` or `nein`, until your next walk or game action."""

    package = "Offer"
    text: str
