"""Browsers' login tokens, of which only a digest is kept."""

from sqlite3 import Connection

from msgspec import Struct

MOST_FOR_AN_ACCOUNT = 20
GUESTS_OUTLAST_LOGINS = 100_000
"""Guests are made at will, so a guest's token ends once there have been this many later logins."""


class Token(Struct, frozen=True):
    digest: bytes
    key: str
    name: str
    account: int | None
    expires: int


def add(db: Connection, token: Token, now: float) -> None:
    """Store a token, and drop those that have expired and the oldest beyond the limits."""
    db.execute("DELETE FROM tokens WHERE expires <= ?", (now,))
    cursor = db.execute(
        "INSERT INTO tokens (digest, key, name, account, expires) VALUES (?, ?, ?, ?, ?)",
        (token.digest, token.key, token.name, token.account, token.expires),
    )
    db.execute(
        "DELETE FROM tokens WHERE account IS NULL AND id < ? - ?",
        (cursor.lastrowid, GUESTS_OUTLAST_LOGINS),
    )
    db.execute(
        "DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE account = ?"
        " ORDER BY expires DESC, id DESC LIMIT -1 OFFSET ?)",
        (token.account, MOST_FOR_AN_ACCOUNT),
    )


def find(db: Connection, digest: bytes, now: float) -> Token | None:
    query = "SELECT key, name, account, expires FROM tokens WHERE digest = ? AND expires > ?"
    row = db.execute(query, (digest, now)).fetchone()
    return Token(digest, *row) if row else None


def extend(db: Connection, digest: bytes, expires: int) -> None:
    db.execute("UPDATE tokens SET expires = ? WHERE digest = ?", (expires, digest))


def end(db: Connection, digest: bytes) -> None:
    db.execute("DELETE FROM tokens WHERE digest = ?", (digest,))


def end_for_account(db: Connection, account: int) -> None:
    db.execute("DELETE FROM tokens WHERE account = ?", (account,))


def end_for_name(db: Connection, key: str) -> None:
    """End all tokens under a name key, including those of guests."""
    db.execute("DELETE FROM tokens WHERE key = ?", (key,))
