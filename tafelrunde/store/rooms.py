"""The rooms that players have opened."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.store.rounds import Options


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
    options: Options = Options()
    """What each new round here begins with."""


def load(db: Connection) -> list[OpenedRoom]:
    rows = db.execute("SELECT room FROM rooms ORDER BY number")
    return [msgspec.json.decode(room, type=OpenedRoom) for (room,) in rows]


def save(db: Connection, room: OpenedRoom) -> None:
    row = (room.number, msgspec.json.encode(room).decode())
    db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", row)


def amend(db: Connection, number: int, changes: Mapping[str, Any]) -> None:
    """Only these fields change, and a room that has closed meanwhile stays closed."""
    for (room,) in db.execute("SELECT room FROM rooms WHERE number = ?", (number,)).fetchall():
        save(db, replace(msgspec.json.decode(room, type=OpenedRoom), **changes))


def delete(db: Connection, number: int) -> None:
    db.execute("DELETE FROM rooms WHERE number = ?", (number,))
