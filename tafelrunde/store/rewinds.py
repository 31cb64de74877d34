"""Remembering that the data has gone back in time, so that its seeds may have been published.

The two tables exist only while they have something to say. They belong to no format: they are
written before any migration, and a release that does not know them passes over them.
"""

from collections.abc import Callable
from sqlite3 import Connection

from msgspec.structs import replace

from tafelrunde.store import unfinished


def mark(db: Connection, origin: str) -> None:
    """Mark the data as having gone back in time. Call it inside a transaction.

    `origin` completes the sentence "the data comes from".
    """
    db.execute("DROP TABLE IF EXISTS rewind")
    db.execute("CREATE TABLE rewind AS SELECT ? AS origin, 0 AS noticed", (origin,))


def notice(db: Connection, served_from: bool) -> None:
    """Keep a mark in force until `unmark`, however many starts that takes.

    A mark that nobody has noticed, in a database that has been served from, is spent: an older
    release has played on from that backup.
    """
    if not _exists(db, "rewind"):
        return
    if not served_from:
        db.execute("UPDATE rewind SET noticed = 1")
    elif db.execute("SELECT 1 FROM rewind WHERE NOT noticed").fetchone():
        db.execute("DROP TABLE rewind")


def origin(db: Connection) -> str | None:
    return db.execute("SELECT origin FROM rewind").fetchone()[0] if _exists(db, "rewind") else None


def unmark(db: Connection) -> None:
    db.execute("DROP TABLE rewind")


def distrust_seeds(db: Connection, new_seed: Callable[[], bytes]) -> None:
    """Note each running game as exposed, and give each sign-up another seed."""
    db.execute("CREATE TABLE IF NOT EXISTS exposed (round INTEGER PRIMARY KEY)")
    for (stored,) in db.execute("SELECT round FROM rounds").fetchall():
        setup = unfinished.decode(stored)
        if setup.started is None:
            # The words go too: they prove nothing about a seed that was drawn after them.
            unfinished.amend(db, replace(setup, seed=new_seed(), words=()))
        else:
            db.execute("INSERT OR IGNORE INTO exposed VALUES (?)", (setup.id,))
    unmark(db)


def exposed(db: Connection) -> set[int]:
    """The running games that must not go on under their seed."""
    if not _exists(db, "exposed"):
        return set()
    rows = db.execute("SELECT id FROM rounds WHERE id IN (SELECT round FROM exposed)")
    return {game_id for (game_id,) in rows}


def renewed(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM exposed WHERE round = ?", (game_id,))


def forget_ended(db: Connection) -> None:
    if not exposed(db):
        db.execute("DROP TABLE IF EXISTS exposed")


def _exists(db: Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())
