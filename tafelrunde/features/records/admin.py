"""Voiding and pruning finished games."""

import asyncio

from tafelrunde.admin.durations import parse_duration
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.records import history, voiding
from tafelrunde.game import counted, number
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store import archive
from tafelrunde.store.database import Database

_IDS_AT_ONCE = 500


class ListLock(asyncio.Lock):
    """Held while ratings are rewritten, since a plan holds only if nobody else does that."""


async def void(game: str, *, database: Database, lock: ListLock) -> Reply:
    game_id = number(game)
    if game_id is None:
        raise Failure(f"{game!r} is not the number of a game, as 'partien' shows it")
    async with lock:
        summary = await database.read(history.summary, game_id)
        if summary is None:
            raise Failure(f"there is no finished game {game_id}; 'abort' ends a running one")
        if summary.voided:
            raise Failure(f"game {game_id} is void already")
        if summary.result is None:
            raise Failure(f"game {game_id} has no result, and never counted")
        plan = await database.scan(voiding.plan, summary)
        await database.write(voiding.carry_out, plan)
    text = f"Voided game {game_id} for {counted(len(plan.credits), 'account', 'accounts')}"
    if plan.read_up_to is None and len(plan.credits) > 1:
        text += "; it is older than the history of ratings, so those stay."
    else:
        text += f", and corrected {counted(len(plan.skills), 'rating', 'ratings')}."
    return Reply(text, {"id": game_id, "accounts": len(plan.credits), "ratings": len(plan.skills)})


async def prune(age: str, *, database: Database, clock: Clock, tables: Tables) -> Reply:
    """A stretch of ids at a time, so that play is saved in between."""
    before, removed = clock.unix_time() - parse_duration(age), 0
    first = await database.read(archive.first_id)
    for start in range(first, tables.last_id + 1, _IDS_AT_ONCE):
        removed += await database.write(archive.prune, start, start + _IDS_AT_ONCE, before)
    return Reply(f"Removed {counted(removed, 'game', 'games')}.", {"removed": removed})
