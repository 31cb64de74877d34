"""Accounts' vacations. Times are in seconds of the server's uptime."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.store import accounts, parking


class Vacation(Struct, frozen=True):
    until: float = 0
    """When the latest vacation ends."""
    total: float = 0
    """The length of all that the account has ever taken, the latest one included."""
    year: int = 0
    days: int = 0
    """The days taken in `year`."""


def load(db: Connection) -> dict[int, Vacation]:
    rows = db.execute("SELECT account, vacation FROM vacations")
    return {account: msgspec.json.decode(text, type=Vacation) for account, text in rows}


def days_taken(db: Connection, account: int) -> int:
    """The days that the account has taken in the year of its latest vacation."""
    row = db.execute("SELECT vacation FROM vacations WHERE account = ?", (account,)).fetchone()
    return msgspec.json.decode(row[0], type=Vacation).days if row else 0


def save(db: Connection, account: int, vacation: Vacation, now: float) -> None:
    row = (account, msgspec.json.encode(vacation).decode())
    db.execute("INSERT OR REPLACE INTO vacations VALUES (?, ?)", row)
    make_due(db, account, now)
    parking.set_uptime(db, now)


def make_due(db: Connection, account: int, now: float) -> None:
    """Have the account's games looked at, since their deadlines may have come closer."""
    for game_id in parking.ids_of(db, accounts.identity(db, account)):
        parking.set_due(db, game_id, now)
