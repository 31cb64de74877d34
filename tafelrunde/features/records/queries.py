"""Reading leaderboards and an account's figures, and exporting and deleting those."""

from collections.abc import Sequence
from sqlite3 import Connection

from tafelrunde.features.records.messages import (
    Analysed,
    CharProfile,
    Earned,
    Figures,
    GameLeaderboard,
    GameLeaders,
    GameStatistics,
    ListEntry,
    Order,
    RatingPoint,
    RecordsExport,
    Standing,
)
from tafelrunde.features.tournaments import queries as tournaments
from tafelrunde.store import accounts, careers, credits, standings
from tafelrunde.store.accounts import Account
from tafelrunde.store.careers import Career
from tafelrunde.store.ratings import Skill
from tafelrunde.store.standings import MAIN, RATING, SCRIPTS, SOLO

TOP = 10
GAMES_IN_A_COURSE = 300
"""How many of an account's latest games are read for the course of its ratings."""

_COURSE = """
SELECT credits.game, ended, credits FROM (
    SELECT ended, game_id FROM participations WHERE account = ?
    ORDER BY ended DESC, game_id DESC LIMIT ?
) CROSS JOIN credits USING (game_id)
ORDER BY credits.id
"""

_BEST = """
SELECT
    1 + (SELECT coalesce(sum(holders), 0) FROM scores
         WHERE game = :game AND list = :list AND score > own.score),
    (SELECT name FROM accounts WHERE id = own.account),
    coalesce((SELECT score FROM standings
              WHERE account = own.account AND game = :game AND list = :points), 0),
    games,
    wins,
    (SELECT score FROM standings WHERE account = own.account AND game = :game AND list = :rating)
FROM (
    SELECT * FROM (SELECT account FROM standings WHERE game = :game AND list = :list
                   ORDER BY score DESC, account LIMIT :count)
    UNION SELECT :account
) AS chosen
CROSS JOIN standings AS own ON own.account = chosen.account AND game = :game AND list = :list
ORDER BY own.score DESC, own.account
"""


def leaderboards(
    db: Connection, games: Sequence[str], order: Order, month: str | None, account: int | None
) -> list[GameLeaderboard]:
    def best(game: str, list_: str) -> list[Standing]:
        return top(db, game, standings.monthly(list_, month), TOP, account)

    if order == "rating":
        return [GameLeaderboard(game, order, month, best(game, RATING), ()) for game in games]
    return [
        GameLeaderboard(game, order, month, best(game, MAIN), best(game, SOLO), best(game, SCRIPTS))
        for game in games
    ]


def statistics_of(db: Connection, key: str) -> GameStatistics | None:
    account = accounts.find(db, key)
    if account is None:
        return None
    played = sorted(careers.of(db, account.id).items(), key=lambda item: -item[1].games)
    figures = [_figures(db, account.id, *item) for item in played]
    return GameStatistics(account.name, figures, tournaments.titles(db, account.id))


def profile_of(db: Connection, key: str) -> CharProfile | None:
    account, found = accounts.find(db, key), statistics_of(db, key)
    if account is None or found is None:
        return None
    courses = _rating_courses(db, account.id)
    return CharProfile(
        found.name,
        False,
        False,
        found.games,
        found.titles,
        courses,
        account.moderator,
        account.script,
    )


def _rating_courses(db: Connection, account: int) -> dict[str, list[RatingPoint]]:
    """By game, the course of an account's rating. A game's row holds the rating before it."""
    rated: dict[str, list[tuple[int, Skill]]] = {}
    for game, ended, given in db.execute(_COURSE, (account, GAMES_IN_A_COURSE)):
        for credit in credits.decode(given):
            if credit.account == account and credit.rated_against:
                rated.setdefault(game, []).append((ended, credit.skill or Skill()))
    courses = {}
    for game, games in rated.items():
        times, before = zip(*games, strict=True)
        skills = (*before, standings.skills(db, game, [account]).get(account, Skill()))
        points = zip((times[0], *times), skills, strict=True)
        courses[game] = [RatingPoint(at, skill.rating) for at, skill in points]
    return courses


def leaders(db: Connection, games: Sequence[str], count: int) -> GameLeaders:
    return GameLeaders({game: top(db, game, MAIN, count, None) for game in games})


def _figures(db: Connection, account: int, game: str, career: Career) -> Figures:
    main = standing(db, game, MAIN, account)
    return Figures(
        game=game,
        games=career.games,
        wins=career.wins,
        left=career.left,
        streak=career.streak,
        best_streak=career.best_streak,
        rating=main.rating if main else None,
        main=main,
        solo=standing(db, game, SOLO, account),
        counters=career.counters,
        analysed=_analysed(db, account, game),
        scripts=standing(db, game, SCRIPTS, account),
    )


def _analysed(db: Connection, account: int, game: str) -> Analysed | None:
    sums = db.execute(
        "SELECT count(*), round(total(luck), 4), round(total(lost), 4), sum(choices)"
        " FROM analysed_seats WHERE identity = ? AND game = ?",
        (accounts.identity(db, account), game),
    ).fetchone()
    return Analysed(*sums) if sums[0] else None


def top(db: Connection, game: str, list_: str, count: int, account: int | None) -> list[Standing]:
    """The first `count` of a list, and the account's own entry wherever it stands."""
    values = {"game": game, "list": list_, "count": count, "account": account}
    lists = {"points": MAIN if list_ == RATING else list_, "rating": RATING}
    return [Standing(*row) for row in db.execute(_BEST, values | lists)]


def standing(db: Connection, game: str, list_: str, account: int) -> Standing | None:
    return next(iter(top(db, game, list_, 0, account)), None)


def export(db: Connection, account: Account) -> RecordsExport:
    own = (account.id,)
    query = "SELECT game, list, score, games, wins FROM standings WHERE account = ?"
    lists = [ListEntry(*row) for row in db.execute(query, own)]
    games = db.execute(
        "SELECT game_id, credits FROM participations CROSS JOIN games ON games.id = game_id"
        " LEFT JOIN credits USING (game_id) WHERE account = ? ORDER BY participations.ended",
        own,
    ).fetchall()
    earned = [
        Earned(game_id, c.list, c.placing.points, c.skill.rating if c.skill else None)
        for game_id, given in games
        for c in credits.decode(given or "[]")
        if c.account == account.id
    ]
    met = db.execute("SELECT DISTINCT game_id FROM meetings WHERE account = ?", own)
    played = [game_id for game_id, _ in games]
    return RecordsExport(careers.of(db, account.id), lists, played, earned, [g for (g,) in met])


def delete(db: Connection, account: int) -> None:
    """Take an account off all lists. The records of its games stay whole."""
    for table in ("standings", "careers", "participations", "meetings"):
        db.execute(f"DELETE FROM {table} WHERE account = ?", (account,))
