"""What waits for an account: letters, the server's notices, invitations, and its games' chat."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from tafelrunde.store.rows import marks

ItemKind = Literal["letter", "notice", "invitation", "say", "emote"]

MOST_UNREAD = 100
MOST_FROM_ONE_SENDER = 10
_KEPT: dict[ItemKind, int] = {"letter": 20, "notice": 100, "invitation": 10, "say": 50, "emote": 20}
"""Letters that have been read, and of the others for each game. Older ones are dropped."""


class Item(Struct, frozen=True):
    kind: ItemKind
    sender: str
    """A name. Empty for the server."""
    text: str
    """For an invitation, the room's id."""
    sent: int
    game: int = 0
    seq: int = 0
    """For chat, the game in which it was said and that game's state."""
    read: bool = False
    id: int = 0


def send(db: Connection, account: int, letter: Item) -> bool:
    """False if the account's box is full, or holds too many from this sender."""
    unread, own = db.execute(
        "SELECT count(*), total(sender = ?) FROM post"
        " WHERE account = ? AND kind = 'letter' AND NOT read",
        (letter.sender, account),
    ).fetchone()
    if unread >= MOST_UNREAD or own >= MOST_FROM_ONE_SENDER:
        return False
    keep(db, [account], letter)
    return True


def keep(db: Connection, accounts: Collection[int], item: Item) -> None:
    """An account that has been deleted meanwhile gets nothing."""
    for account in accounts:
        db.execute(
            "INSERT INTO post SELECT NULL, id, ?, ?, ?, ?, ?, ?, ? FROM accounts WHERE id = ?",
            (*astuple(item)[:-1], account),
        )
        db.execute(
            "DELETE FROM post WHERE id IN (SELECT id FROM post WHERE account = ? AND kind = ?"
            " AND game = ? AND (read OR kind != 'letter') ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (account, item.kind, item.game, _KEPT[item.kind]),
        )


def letters(db: Connection, account: int) -> list[Item]:
    return _select(db, "account = ? AND kind = 'letter'", account)


def chat(db: Connection, account: int, game: int) -> list[Item]:
    return _select(db, "account = ? AND kind IN ('say', 'emote') AND game = ?", account, game)


def news(db: Connection, account: int) -> list[Item]:
    """All that is unread, apart from the chat of games that can still be visited."""
    return _select(
        db, "account = ? AND NOT read AND game NOT IN (SELECT round FROM parked)", account
    )


def everything(db: Connection, account: int) -> list[Item]:
    return _select(db, "account = ?", account)


def mark_read(db: Connection, ids: Sequence[int]) -> None:
    db.execute(f"UPDATE post SET read = 1 WHERE id IN ({marks(len(ids))})", ids)


def delete(db: Connection, ids: Sequence[int]) -> None:
    db.execute(f"DELETE FROM post WHERE id IN ({marks(len(ids))})", ids)


def _select(db: Connection, condition: str, *values: int) -> list[Item]:
    columns = "kind, sender, text, sent, game, seq, read, id"
    rows = db.execute(f"SELECT {columns} FROM post WHERE {condition} ORDER BY id", values)
    return [Item(*row) for row in rows]
