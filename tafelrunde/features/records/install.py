"""What records add to the server."""

from tafelrunde.features.records import (  # noqa: F401 - registers the commands
    leaderboard,
    own_profile,
    past_games,
    profiles,
    queries,
    replays,
    statistics,
)
from tafelrunde.features.records.admin import ListLock
from tafelrunde.features.records.bookmarks import Bookmarks
from tafelrunde.features.records.leaders import Leaders
from tafelrunde.features.records.public import PublicRecords
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    parts.add(Bookmarks)
    parts.add(ListLock)
    parts.add(Leaders)
    public = parts.add(PublicRecords)
    hooks.public |= {
        "leaderboard": public.leaderboard,
        "profile": public.profile,
        "replay": public.replay,
        "moves": public.moves,
    }
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete)
