"""The operator's corrections: voiding and pruning finished games, and changing the lists."""

import asyncio
import re

from tafelrunde.admin.arguments import account_named
from tafelrunde.admin.durations import parse_duration
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.records import history, voiding
from tafelrunde.features.records.leaders import Leaders
from tafelrunde.game import counted, fold, number
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store import standings
from tafelrunde.store.database import Database

_IDS_AT_ONCE = 500
_POINTS = re.compile(r"[+-]?[0-9]{1,9}")


class ListLock(asyncio.Lock):
    """Held while ratings are rewritten, since a `voiding.Plan` holds only if nobody else does."""


async def void(game: str, *, database: Database, lock: ListLock, following: Following) -> Reply:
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
    following.refresh()
    text = f"Voided game {game_id} for {counted(len(plan.credits), 'account', 'accounts')}"
    if plan.read_up_to is None and len(plan.credits) > 1:
        text += "; it is older than the history of ratings, so those stay."
    else:
        text += f", and corrected {counted(len(plan.skills), 'rating', 'ratings')}."
    return Reply(text, {"id": game_id, "accounts": len(plan.credits), "ratings": len(plan.skills)})


async def prune(age: str, *, database: Database, clock: Clock, tables: Tables) -> Reply:
    """Remove old games without accounts, a range of ids at a time so that play is saved between."""
    before, removed = clock.unix_time() - parse_duration(age), 0
    first = await database.read(history.first_id)
    for start in range(first, tables.last_id + 1, _IDS_AT_ONCE):
        removed += await database.write(history.prune, start, start + _IDS_AT_ONCE, before)
    return Reply(f"Removed {counted(removed, 'game', 'games')}.", {"removed": removed})


async def points(
    game: str,
    name: str,
    amount: str,
    *,
    with_solo: bool = False,
    database: Database,
    rooms: Rooms,
    leaders: Leaders,
) -> Reply:
    game = _game(rooms, game)
    if not _POINTS.fullmatch(amount):
        raise Failure(f"{amount!r} is not a number of points like 5, +5 or -5")
    account = await account_named(database, name)
    total = await database.write(
        standings.adjust_points,
        game,
        account.id,
        int(amount),
        relative=amount[0] in "+-",
        solo=with_solo,
    )
    leaders.changed()
    return Reply(
        f"The {'solo ' if with_solo else ''}points of {account.name} in {game} are now {total}.",
        {"game": game, "name": account.name, "points": total, "solo": with_solo},
    )


async def reset(
    game: str, *, database: Database, rooms: Rooms, lock: ListLock, leaders: Leaders
) -> Reply:
    game = _game(rooms, game)
    async with lock:
        await database.write(standings.reset, game)
    leaders.changed()
    return Reply(f"The Bestenliste of {game} is empty.", {"game": game})


def _game(rooms: Rooms, name: str) -> str:
    if fold(name) not in rooms.editions:
        raise Failure(f"there is no game {name!r}; this server has {', '.join(rooms.editions)}")
    return fold(name)
