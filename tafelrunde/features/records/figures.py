"""Leaderboards and statistics, each gathered in one visit to the database."""

from collections.abc import Sequence
from sqlite3 import Connection

from tafelrunde.features.records.messages import (
    Figures,
    GameLeaderboard,
    GameStatistics,
    Order,
    Standing,
)
from tafelrunde.features.tournaments import queries as tournaments
from tafelrunde.store import accounts, careers, standings
from tafelrunde.store.careers import Career
from tafelrunde.store.standings import MAIN, RATING, SOLO

TOP = 10


def leaderboards(
    db: Connection, games: Sequence[str], order: Order, month: str | None, account: int | None
) -> list[GameLeaderboard]:
    def top(game: str, list_: str) -> list[Standing]:
        return standings.top(db, game, standings.monthly(list_, month), TOP, account)

    if order == "rating":
        return [GameLeaderboard(game, order, month, top(game, RATING), ()) for game in games]
    return [GameLeaderboard(game, order, month, top(game, MAIN), top(game, SOLO)) for game in games]


def statistics_of(db: Connection, key: str) -> GameStatistics | None:
    account = accounts.find(db, key)
    if account is None:
        return None
    played = sorted(careers.of(db, account.id).items(), key=lambda item: -item[1].games)
    figures = [_figures(db, account.id, *item) for item in played]
    return GameStatistics(account.name, figures, tournaments.titles(db, account.id))


def _figures(db: Connection, account: int, game: str, career: Career) -> Figures:
    main = standings.standing(db, game, MAIN, account)
    return Figures(
        game=game,
        games=career.games,
        wins=career.wins,
        left=career.left,
        streak=career.streak,
        best_streak=career.best_streak,
        rating=main.rating if main else None,
        main=main,
        solo=standings.standing(db, game, SOLO, account),
        counters=career.counters,
    )
