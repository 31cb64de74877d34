"""Looking up games that are over. Nothing here reads the seed or the moves of a running one."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.game import Result
from tafelrunde.play.record import Ending, Record
from tafelrunde.store import archive
from tafelrunde.store.editions import name_and_title
from tafelrunde.store.unfinished import GameSetup

_SUMMARY = "SELECT module, round, games.ended, ending, result, games.id IN voided FROM"
_PAGE = f"""
{_SUMMARY} (
    SELECT ended, game_id FROM participations WHERE account = ?
    ORDER BY ended DESC, game_id DESC LIMIT ? OFFSET ?
) AS page
CROSS JOIN games ON games.id = game_id
CROSS JOIN editions ON editions.id = edition
ORDER BY page.ended DESC, game_id DESC
"""
_SHARED = f"""
{_SUMMARY} participations AS own
CROSS JOIN participations AS other USING (ended, game_id)
CROSS JOIN games ON games.id = game_id
CROSS JOIN editions ON editions.id = edition
WHERE own.account = ? AND other.account = ?
ORDER BY own.ended DESC, game_id DESC LIMIT ?
"""
MOST_SHARED = 1000


class GameSummary(Struct, frozen=True):
    game: str
    title: str
    setup: GameSetup
    ended: int
    ending: Ending
    result: Result | None
    voided: bool


def summary(db: Connection, game_id: int) -> GameSummary | None:
    query = f"{_SUMMARY} games JOIN editions ON editions.id = edition WHERE games.id = ?"
    row = db.execute(query, (game_id,)).fetchone()
    return _summary(*row) if row else None


def load(db: Connection, game_id: int) -> tuple[GameSummary, Record] | None:
    found, record = summary(db, game_id), archive.record(db, game_id)
    return (found, record) if found and record else None


def mark_voided(db: Connection, game_id: int) -> bool:
    """Mark a game as void. False if it was void already."""
    return bool(db.execute("INSERT OR IGNORE INTO voided VALUES (?)", (game_id,)).rowcount)


def is_unfinished(db: Connection, game_id: int) -> bool:
    return db.execute("SELECT 1 FROM rounds WHERE id = ?", (game_id,)).fetchone() is not None


def count(db: Connection, account: int) -> int:
    query = "SELECT count(*) FROM participations WHERE account = ?"
    games: int = db.execute(query, (account,)).fetchone()[0]
    return games


def page(db: Connection, account: int, number: int, size: int) -> tuple[int, list[GameSummary]]:
    """How many games an account has, and one page of them. Page 1 has those that ended last."""
    rows = db.execute(_PAGE, (account, size, (number - 1) * size))
    return count(db, account), [_summary(*row) for row in rows]


def shared(db: Connection, account: int, other: int) -> list[GameSummary]:
    """The latest games that two accounts have played together, the newest first."""
    return [_summary(*row) for row in db.execute(_SHARED, (account, other, MOST_SHARED))]


def _summary(
    module: str, stored: str, ended: int, ending: Ending, result: str | None, voided: int
) -> GameSummary:
    name, title = name_and_title(module)
    setup = msgspec.json.decode(stored, type=GameSetup)
    decoded = None if result is None else msgspec.json.decode(result, type=Result)
    return GameSummary(name, title, setup, ended, ending, decoded, bool(voided))


def first_id(db: Connection) -> int:
    first: int = db.execute("SELECT coalesce(min(id), 1) FROM games").fetchone()[0]
    return first


def prune(db: Connection, start: int, stop: int, before: float) -> int:
    """Delete the games in a range of ids that had no account or tournament and ended `before`."""
    return db.execute(
        "DELETE FROM games WHERE id >= ? AND id < ? AND ended < ?"
        " AND json_extract(round, '$.tournament') IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM json_each(round, '$.entrants') WHERE json_extract(value, '$.account') OR"
        "  EXISTS (SELECT 1 FROM accounts"
        "   WHERE guest_code_hash = json_extract(value, '$.guest_code_hash')))",
        (start, stop, before),
    ).rowcount
