"""What records add to the server."""

from tafelrunde.features.records import leaderboard, past_games, queries, replays, statistics  # noqa: F401 - registers the commands
from tafelrunde.features.records.admin import ListLock
from tafelrunde.features.records.bookmarks import Bookmarks
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    parts.add(Bookmarks)
    parts.add(ListLock)
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete)
