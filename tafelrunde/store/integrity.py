"""Looking through a whole database for damage."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from sqlite3 import Connection

import msgspec

from tafelrunde.store import parking, unfinished

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(Exception):
    """The database is damaged. The message names the first damage that was found."""


@contextmanager
def naming_damage() -> Iterator[None]:
    """Raise `Damaged` for those of SQLite's errors that the file's contents are to blame for."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES:
            raise Damaged(str(error)) from error
        raise


def check_structure(db: Connection, with_indexes: bool) -> None:
    check = "integrity_check" if with_indexes else "quick_check"
    (verdict,) = db.execute(f"PRAGMA {check}(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def check_games(db: Connection) -> None:
    """Decode every stored game. SQLite's own check does not look into long values."""
    where = "a game that is not over"
    try:
        sleeping = (unfinished.load_parked(db, game_id) for game_id in parking.all_ids(db))
        for stored in chain(unfinished.load(db), sleeping):
            where = f"game {stored.setup.id}"
            unfinished.actions_of(stored.log + stored.journal)
            msgspec.json.decode(stored.edition.settings_json)
        query = "SELECT id, CAST(round AS BLOB), CAST(ifnull(result, 0) AS BLOB), log FROM games"
        for game_id, setup, result, log in db.execute(query):
            where = f"game {game_id}"
            msgspec.json.decode(setup)
            msgspec.json.decode(result)
            zlib.decompress(log)
    except (msgspec.DecodeError, zlib.error, KeyError, TypeError, UnicodeError) as error:
        raise Damaged(f"{where} cannot be read") from error
