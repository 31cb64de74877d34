"""The leaderboards. Each game has several lists, and an account has one score on each."""

import time
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from tafelrunde.store.placings import Placing
from tafelrunde.store.ratings import Skill
from tafelrunde.store.rows import insert, marks

MAIN = "main"
"""Points from games with at least two accounts."""
SOLO = "solo"
"""Points from games with one account, and those beyond the daily limit in `credits`."""
SCRIPTS = "scripts"
"""The points of accounts that are marked as scripts. They have no rating."""
RATING = "rating"
"""The list whose score is the rating. Only here are `mu` and `sigma` set."""

_ON_CONFLICT = (
    "ON CONFLICT (account, game, list) DO UPDATE SET"
    " games = games + excluded.games, wins = wins + excluded.wins,"
    " mu = excluded.mu, sigma = excluded.sigma"
)
_ADD_SCORE = f"{_ON_CONFLICT}, score = score + excluded.score"
_SET_SCORE = f"{_ON_CONFLICT}, score = excluded.score"


def month_of(unix_time: float) -> str:
    """Such as '2027-01', in the server's time zone."""
    return time.strftime("%Y-%m", time.localtime(unix_time))


def monthly(list_: str, month: str | None) -> str:
    """The list that holds one month's share of a list of points."""
    return f"{list_} {month}" if month else list_


def add_points(
    db: Connection, game: str, ended: int, gains: Sequence[tuple[int, str, Placing]]
) -> None:
    """Add one game's points. Each gain is an account, its list and its placing."""
    rows = [
        (account, game, name, placing.points, 1, placing.won, None, None)
        for account, list_, placing in gains
        for name in (list_, monthly(list_, month_of(ended)))
    ]
    insert(db, "standings", rows, _ADD_SCORE)


def skills(db: Connection, game: str, accounts: Sequence[int]) -> dict[int, Skill]:
    found = db.execute(
        "SELECT account, mu, sigma FROM standings"
        f" WHERE game = ? AND list = ? AND account IN ({marks(len(accounts))})",
        (game, RATING, *accounts),
    )
    return {account: Skill(mu, sigma) for account, mu, sigma in found}


def add_ratings(db: Connection, game: str, rated: Sequence[tuple[int, bool, Skill]]) -> None:
    """Store one game's ratings. Each entry is an account, whether it won, and its new skill."""
    rows = [(account, game, RATING, skill.rating, 1, won, *skill) for account, won, skill in rated]
    insert(db, "standings", rows, _SET_SCORE)


def set_skills(db: Connection, game: str, corrected: Mapping[int, Skill]) -> None:
    db.executemany(
        "UPDATE standings SET score = ?, mu = ?, sigma = ?"
        " WHERE account = ? AND game = ? AND list = ?",
        [(skill.rating, *skill, account, game, RATING) for account, skill in corrected.items()],
    )


def take_back(
    db: Connection, game: str, ended: int, account: int, list_: str, placing: Placing, rated: bool
) -> None:
    """Undo `add_points` for one account, and the count of `add_ratings`. Empty rows go."""
    points = dict.fromkeys((list_, monthly(list_, month_of(ended))), placing.points)
    own = "account = ? AND game = ? AND list = ?"
    for name, amount in (points | ({RATING: 0} if rated else {})).items():
        db.execute(
            "UPDATE standings SET score = score - ?, games = games - 1, wins = max(wins - ?, 0)"
            f" WHERE {own} AND games > 0",
            (amount, placing.won, account, game, name),
        )
        db.execute(
            f"DELETE FROM standings WHERE {own} AND games = 0 AND (score <= 0 OR list = ?)",
            (account, game, name, RATING),
        )


def adjust_points(
    db: Connection, game: str, account: int, points: int, *, relative: bool, solo: bool
) -> int:
    """Set or add to an account's all-time points, and give the new total. Months stay as played."""
    if not db.execute("SELECT 1 FROM accounts WHERE id = ?", (account,)).fetchone():
        raise LookupError(f"there is no account {account}")
    key = (account, game, SOLO if solo else MAIN)
    upsert = _ADD_SCORE if relative else _SET_SCORE
    insert(db, "standings", [(*key, points, 0, 0, None, None)], upsert)
    query = "SELECT score FROM standings WHERE account = ? AND game = ? AND list = ?"
    total: int = db.execute(query, key).fetchone()[0]
    return total


def reset(db: Connection, game: str) -> None:
    """Empty all of a game's lists, ratings included. Records and careers stay."""
    db.execute("DELETE FROM scores WHERE game = ?", (game,))  # first, to spare the triggers work
    db.execute("DELETE FROM standings WHERE game = ?", (game,))
    db.execute("UPDATE credits SET credits = '[]' WHERE game = ?", (game,))  # nothing to take back
