"""The rooms that players have opened."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.store.unfinished import TableOptions


class OpenedRoom(Struct, frozen=True):
    number: int
    name: str
    module: str
    opener: str
    private: bool = False
    invited: tuple[str, ...] = ()
    """Like `opener`, these are players' identities, which a later namesake does not share."""
    host: str | None = None
    """Who has taken over from the opener."""
    options: TableOptions = TableOptions()
    """The options with which each new sign-up here begins."""
    key: str | None = None
    """A secret that invites whoever names it."""
    after_game: int | None = None
    """The last game id before it opened. Earlier games with its id are from an earlier room."""
    host_starts: bool = False
    """Whether only the host starts a game in which they take part."""


def load(db: Connection) -> list[OpenedRoom]:
    rows = db.execute("SELECT room FROM rooms ORDER BY number")
    return [msgspec.json.decode(room, type=OpenedRoom) for (room,) in rows]


def save(db: Connection, room: OpenedRoom) -> None:
    row = (room.number, msgspec.json.encode(room).decode())
    db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", row)


def delete(db: Connection, number: int) -> None:
    db.execute("DELETE FROM rooms WHERE number = ?", (number,))
