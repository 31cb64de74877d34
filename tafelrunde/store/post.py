"""What waits for an account: letters, the server's notices, invitations, and its games' chat."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from tafelrunde.store.rows import marks

ItemKind = Literal["letter", "notice", "invitation", "say", "emote"]

_KEPT: dict[ItemKind, int] = {"letter": 20, "notice": 100, "invitation": 10, "say": 50, "emote": 20}
"""How many of the latest items are kept: read letters, and each other kind for each game."""


class Item(Struct, frozen=True):
    kind: ItemKind
    sender: str
    """The sender's name, or empty for the server."""
    text: str
    """For an invitation, the room's id."""
    sent: int
    game: int = 0
    seq: int = 0
    """For chat, the game in which it was said and that game's state."""
    read: bool = False
    id: int = 0


def keep(db: Connection, accounts: Collection[int], item: Item) -> None:
    """Store an item for each account that still exists, and drop the oldest beyond the limit."""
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


def chat(db: Connection, account: int, game: int) -> list[Item]:
    return select(db, "account = ? AND kind IN ('say', 'emote') AND game = ?", account, game)


def news(db: Connection, account: int) -> list[Item]:
    """What a login shows: all but letters, and the chat of games that can still be visited."""
    condition = "account = ? AND kind != 'letter' AND game NOT IN (SELECT round FROM parked)"
    return select(db, condition, account)


def invitations(db: Connection) -> list[tuple[str, Item]]:
    """All invitations, each with the name of the account for which it waits."""
    rows = db.execute(
        "SELECT name, sender, text, sent FROM post JOIN accounts ON accounts.id = account"
        " WHERE kind = 'invitation' ORDER BY post.id"
    )
    return [(name, Item("invitation", *item)) for name, *item in rows]


def delete_invitations(db: Connection, accounts: Collection[int | None], room_id: str) -> None:
    change = "DELETE FROM post WHERE account = ? AND kind = 'invitation' AND text = ?"
    db.executemany(change, [(account, room_id) for account in accounts])


def everything(db: Connection, account: int) -> list[Item]:
    return select(db, "account = ?", account)


def delete(db: Connection, ids: Sequence[int]) -> None:
    db.execute(f"DELETE FROM post WHERE id IN ({marks(len(ids))})", ids)


def select(db: Connection, condition: str, *values: int) -> list[Item]:
    """The items that meet an SQL condition, the oldest first."""
    columns = "kind, sender, text, sent, game, seq, read, id"
    rows = db.execute(f"SELECT {columns} FROM post WHERE {condition} ORDER BY id", values)
    return [Item(*row) for row in rows]
