"""Whom each account calls a friend. The other need not do the same."""

from sqlite3 import Connection

from tafelrunde.features.friends.messages import FriendsExport
from tafelrunde.store import accounts
from tafelrunde.store.accounts import Account

MOST_FRIENDS = 200


def of(db: Connection, account: int) -> list[Account]:
    condition = "id IN (SELECT friend FROM friends WHERE account = ?) ORDER BY key"
    return list(accounts.select(db, condition, account))


def followers(db: Connection, account: int) -> dict[int, str]:
    """The accounts that have this one among their friends, with their name keys."""
    query = "SELECT id, key FROM friends JOIN accounts ON id = account WHERE friend = ?"
    return dict(db.execute(query, (account,)))


def add(db: Connection, account: int, friend: int) -> bool:
    """Put a friend on an account's list. False if the list is full."""
    query = "SELECT count(*) FROM friends WHERE account = ? AND friend != ?"
    if db.execute(query, (account, friend)).fetchone()[0] >= MOST_FRIENDS:
        return False
    db.execute("INSERT OR IGNORE INTO friends VALUES (?, ?)", (account, friend))
    return True


def remove(db: Connection, account: int, friend: int) -> bool:
    query = "DELETE FROM friends WHERE account = ? AND friend = ?"
    return bool(db.execute(query, (account, friend)).rowcount)


def export(db: Connection, account: Account) -> FriendsExport:
    return FriendsExport([friend.name for friend in of(db, account.id)])


def delete(db: Connection, account: int) -> None:
    db.execute("DELETE FROM friends WHERE account = :own OR friend = :own", {"own": account})
