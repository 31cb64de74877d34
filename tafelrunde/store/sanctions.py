"""Bans and mutes."""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from tafelrunde.store import tokens

SanctionKind = Literal["ban", "ban_address", "mute"]


class Sanction(Struct, frozen=True):
    kind: SanctionKind
    target: str
    """A name key, an address group, or a network."""
    until: float | None
    """When it ends, as a Unix time, or None if it never does."""
    reason: str = ""


def in_force(db: Connection, now: float) -> list[Sanction]:
    query = "SELECT kind, target, until, reason FROM sanctions WHERE until IS NULL OR until > ?"
    return [Sanction(*row) for row in db.execute(query, (now,))]


def impose(db: Connection, sanction: Sanction) -> None:
    row = (sanction.kind, sanction.target, sanction.until, sanction.reason)
    db.execute("INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?)", row)
    if sanction.kind == "ban":
        tokens.end_for_name(db, sanction.target)


def lift(db: Connection, kind: SanctionKind, target: str) -> None:
    db.execute("DELETE FROM sanctions WHERE kind = ? AND target = ?", (kind, target))
