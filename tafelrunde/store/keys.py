"""The public SSH keys of accounts. A client sends the key itself, so its fingerprint is enough."""

from sqlite3 import Connection

from msgspec import Struct


class Key(Struct, frozen=True):
    fingerprint: str
    kind: str
    comment: str


def of(db: Connection, account: int) -> list[Key]:
    """The account's keys, the oldest first."""
    query = "SELECT fingerprint, kind, comment FROM ssh_keys WHERE account = ? ORDER BY id"
    return [Key(*row) for row in db.execute(query, (account,))]


def add(db: Connection, account: int, key: Key) -> None:
    db.execute(
        "INSERT OR IGNORE INTO ssh_keys (account, fingerprint, kind, comment)"
        " SELECT id, ?, ?, ? FROM accounts WHERE id = ?",
        (key.fingerprint, key.kind, key.comment, account),
    )


def remove(db: Connection, account: int, fingerprint: str) -> None:
    db.execute("DELETE FROM ssh_keys WHERE account = ? AND fingerprint = ?", (account, fingerprint))


def forget(db: Connection, account: int) -> None:
    db.execute("DELETE FROM ssh_keys WHERE account = ?", (account,))
