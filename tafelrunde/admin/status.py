"""How the server is doing, and who and what is in it."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any, TypeVar

from tafelrunde import __version__
from tafelrunde.admin.countdown import Countdown
from tafelrunde.admin.durations import format_duration
from tafelrunde.admin.health import Health
from tafelrunde.admin.protocol import Reply
from tafelrunde.game import counted, fold
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.meter import Meter, resident_bytes
from tafelrunde.house.sessions.hooks import Hooks, StatusLine
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.net.gateway import Gateway
from tafelrunde.store import parking
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.name_keys import name_key

T = TypeVar("T")
Row = dict[str, Any]

MOST_ROWS = 100
_ROWS_AT_ONCE = 250


async def status(
    *,
    config: LiveConfig,
    database: Database,
    clock: Clock,
    meter: Meter,
    health: Health,
    bots: BotPool,
    rooms: Rooms,
    sessions: Sessions,
    countdown: Countdown,
    roster: Roster,
    hooks: Hooks,
    gateway: Gateway,
) -> Reply:
    parked = None
    with suppress(StoreError):  # the status is needed most when the database fails
        parked = await database.read(parking.count)
    of_features = [await status_line() for status_line in hooks.status]
    game_rooms = rooms.game_rooms()
    latency = {name: round(seconds * 1000, 2) for name, seconds in meter.percentiles().items()}
    data: Row = {
        "name": config.current.name,
        "version": __version__,
        "pid": os.getpid(),
        "uptime_seconds": round(clock.unix_time() - meter.started_at),
        "players": len(roster.online),
        "connections": len(sessions.all),
        "games": list(rooms.editions),
        "tables": len(game_rooms),
        "running_games": sum(room.live is not None for room in game_rooms),
        "parked_games": parked,
        "sign_ups": sum(room.next_game is not None for room in game_rooms),
        "commands": meter.commands,
        "commands_per_second": meter.commands_per_second(),
        "latency_ms": latency or None,
        "memory_bytes": resident_bytes(),
        "saving": not health.saving_problem(),
        "bot_worker": bots.state,
        "bot_workers_lost": bots.workers_lost,
        "backup_age_seconds": health.backup_age_seconds(),
        **{line.key: line.data for line in of_features},
        "problems": health.problems(),
        "shutdown_in_seconds": countdown.seconds_left,
        "ssh_host_key": gateway.ssh_fingerprint,
    }
    return Reply(_status_text(data, of_features), data)


def _status_text(data: Row, of_features: Sequence[StatusLine]) -> str:
    latency, age = data["latency_ms"], data["backup_age_seconds"]
    lines = {
        "server": "{name}, process {pid}, up " + format_duration(data["uptime_seconds"]),
        "version": "{version}",
        "players": "{players} on " + counted(data["connections"], "connection", "connections"),
        "tables": "{tables}: {running_games} playing, {sign_ups} signing up",
        "parked": "{parked_games} paused or played over days",
        "commands": "{commands_per_second:.1f} a second, {commands} since the start",
        "latency": ", ".join(f"{k} {ms:.1f} ms" for k, ms in latency.items()) if latency else "-",
        "memory": f"{data['memory_bytes'] / 2**20:.0f} MiB",
        "saving": "works" if data["saving"] else "FAILS, so play is paused; see the log",
        "bots": "worker {bot_worker}, {bot_workers_lost} lost since the start",
        "backup": "none known" if age is None else f"{format_duration(age)} ago",
    }
    if data["ssh_host_key"]:
        lines["ssh"] = "host key {ssh_host_key}"
    if data["shutdown_in_seconds"] is not None:
        lines["shutdown"] = f"in {format_duration(data['shutdown_in_seconds'])}"
    rows = [(label, line.format_map(data)) for label, line in lines.items()]
    rows += [(line.key, line.text) for line in of_features if line.text]
    rows += [("PROBLEM", problem) for problem in data["problems"]]
    return "\n".join(f"{label:<10}{line}" for label, line in rows)


async def who(
    beginning: str = "", *, with_all: bool = False, clock: Clock, roster: Roster, sessions: Sessions
) -> Reply:
    key = name_key(beginning)
    found = {  # for a player with several connections, the last used that fits
        player: session
        for player in roster.online.values()
        for session in sorted(sessions.of(player), key=attrgetter("deadlines.last_line_at"))
        if player.key.startswith(key) or session.address.startswith(key)
    }

    def row(session: Session) -> Row | None:
        player, feed, now = session.player, session.feed, clock.now()
        if player is None or feed is None:
            return None
        return {
            "name": player.name,
            "guest": player.account is None,
            "address": session.address,
            "room": feed.room.id,
            "playing": feed.room.seat_of(player) is not None,
            "online_seconds": round(now - session.deadlines.connected_at),
            "idle_seconds": round(now - session.deadlines.last_line_at),
        }

    return await _listing(list(found.values()), row, with_all, "player")


async def tables(beginning: str = "", *, with_all: bool = False, rooms: Rooms) -> Reply:
    found = rooms.game_rooms()
    if key := fold(beginning):
        found = [
            room
            for room in found
            if fold(room.id).startswith(key)
            or room.edition.game.name.startswith(key)
            or _state(room).startswith(key)
        ]
    return await _listing(found, table_row, with_all, "table")


def table_row(room: GameRoom) -> Row:
    game = table.game if (table := room.running) else None
    return {
        "table": room.id,
        "game": room.edition.game.name,
        "state": _state(room),
        "id": game.id if game else None,
        "present": len(room.present),
        "turn": [game.names[seat] for seat in game.turn] if game else [],
        "players": [player.name for player in (game.players if game else room.entrants)],
    }


def _state(room: GameRoom) -> str:
    if room.running and not room.live:
        return "parked"
    return "running" if room.running else "sign-up" if room.next_game else "free"


async def _listing(
    items: Sequence[T], row: Callable[[T], Row | None], with_all: bool, noun: str
) -> Reply:
    """List items a few rows at a time, so that games go on. Who leaves meanwhile has no row."""
    shown = items if with_all else items[:MOST_ROWS]
    rows: list[Row] = []
    for start in range(0, len(shown), _ROWS_AT_ONCE):
        rows += filter(None, map(row, shown[start : start + _ROWS_AT_ONCE]))
        await asyncio.sleep(0)
    return table_reply(rows, len(items), noun, was_cut=len(shown) < len(items))


def table_reply(rows: Sequence[Row], total: int, noun: str, was_cut: bool) -> Reply:
    text = counted(total, noun, f"{noun}s")
    if was_cut:
        text = f"The first {MOST_ROWS} of {text}; give a filter, or --all"
    return Reply(f"{text}.", {"total": total, "rows": rows})
