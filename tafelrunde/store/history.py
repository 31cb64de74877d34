"""Looking up games that are over. Nothing here reads the seed or the moves of a running one."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.game import Result
from tafelrunde.play.edition import UnknownGame, load_game
from tafelrunde.play.match import Match
from tafelrunde.play.record import Ending
from tafelrunde.store.rounds import Round

_SUMMARY = "SELECT module, round, games.ended, ending, result FROM"
_PAGE = f"""
{_SUMMARY} (
    SELECT ended, game_id FROM participations WHERE account = ?
    ORDER BY ended DESC, game_id DESC LIMIT ? OFFSET ?
) AS page
CROSS JOIN games ON games.id = game_id
CROSS JOIN editions ON editions.id = edition
ORDER BY page.ended DESC, game_id DESC
"""


class Summary(Struct, frozen=True):
    game: str
    title: str
    round: Round
    ended: int
    ending: Ending
    result: Result | None


class Bookmark(Struct, frozen=True):
    """Where a viewer stands in a replay. It is all that is kept between two steps."""

    game_id: int
    step: int
    anchor: Match
    anchor_step: int
    """A position shortly before `step`, from which its neighbours are quick to reach."""


def summary(db: Connection, game_id: int) -> Summary | None:
    query = f"{_SUMMARY} games JOIN editions ON editions.id = edition WHERE games.id = ?"
    row = db.execute(query, (game_id,)).fetchone()
    return None if row is None else _summary(*row)


def is_unfinished(db: Connection, game_id: int) -> bool:
    return db.execute("SELECT 1 FROM rounds WHERE id = ?", (game_id,)).fetchone() is not None


def count(db: Connection, account: int) -> int:
    query = "SELECT count(*) FROM participations WHERE account = ?"
    games: int = db.execute(query, (account,)).fetchone()[0]
    return games


def latest(db: Connection, account: int, most: int, skip: int) -> list[Summary]:
    """An account's games, the one that ended last first."""
    return [_summary(*row) for row in db.execute(_PAGE, (account, most, skip))]


def _summary(module: str, round_: str, ended: int, ending: Ending, result: str | None) -> Summary:
    try:
        game = load_game(module)
        name, title = game.name, game.title
    except UnknownGame:  # its records outlive a game that is no longer installed
        name = title = module
    decoded = None if result is None else msgspec.json.decode(result, type=Result)
    return Summary(name, title, msgspec.json.decode(round_, type=Round), ended, ending, decoded)
