"""Listing accounts."""

from sqlite3 import Connection

from tafelrunde.store import accounts, guests
from tafelrunde.store.accounts import Account
from tafelrunde.store.name_keys import name_key


def listed(db: Connection, beginning: str, most: int | None) -> tuple[int, list[Account]]:
    """How many name keys begin like this, and the first of their accounts."""
    condition, values = "substr(key, 1, ?) = ?", (len(beginning), beginning)
    (total,) = db.execute(f"SELECT count(*) FROM accounts WHERE {condition}", values).fetchone()
    return total, [*accounts.select(db, f"{condition} ORDER BY key LIMIT ?", *values, most or -1)]


def scripts(db: Connection) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT id FROM accounts WHERE script")]


def create_if_free(db: Connection, name: str, password_hash: str, now: int) -> Account | None:
    key = name_key(name)
    if accounts.find(db, key) or guests.holders(db, key):
        return None
    return accounts.create(db, key, name, password_hash, now)
