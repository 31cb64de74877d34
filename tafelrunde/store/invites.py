"""The one-time codes with which someone may make an account where nobody else may."""

import hashlib
from collections.abc import Callable, Sequence
from sqlite3 import Connection

from tafelrunde.store.accounts import Account

MOST_OPEN = 1000


def digest(code: str) -> bytes:
    """Hash a code, however it is spaced. It is random and lasts for a month, so this will do."""
    return hashlib.sha256("".join(filter(str.isalnum, code.lower())).encode()).digest()


def add(db: Connection, digests: Sequence[bytes], now: int, expires: int) -> bool:
    """Store new codes. False if that would be too many."""
    db.execute("DELETE FROM invites WHERE expires <= ?", (now,))
    if db.execute("SELECT count(*) FROM invites").fetchone()[0] + len(digests) > MOST_OPEN:
        return False
    db.executemany("INSERT INTO invites VALUES (?, ?)", [(each, expires) for each in digests])
    return True


def is_open(db: Connection, hashed: bytes, now: float) -> bool:
    query = "SELECT 1 FROM invites WHERE digest = ? AND expires > ?"
    return db.execute(query, (hashed, now)).fetchone() is not None


def spend(
    db: Connection, hashed: bytes | None, now: float, make: Callable[[Connection], Account]
) -> Account | None:
    """Make an account, and use the code up if there is one. None if that is no longer open."""
    if hashed is not None:
        if not is_open(db, hashed, now):
            return None
        db.execute("DELETE FROM invites WHERE digest = ?", (hashed,))
    return make(db)


def withdraw_all(db: Connection) -> int:
    return db.execute("DELETE FROM invites").rowcount
