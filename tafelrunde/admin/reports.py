"""How the server is doing, and who and what is in it."""

import asyncio
import os
import resource
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tafelrunde.admin.controls import Controls
from tafelrunde.admin.durations import format_duration
from tafelrunde.admin.protocol import Reply
from tafelrunde.game import counted, fold
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.player import Player
from tafelrunde.house.tables.table import Table

T = TypeVar("T")
Row = dict[str, Any]

MOST_ROWS = 100
_ROWS_AT_ONCE = 250


async def status(controls: Controls) -> Reply:
    house, services = controls.house, controls.services
    all_tables = [room.table for room in house.rooms if room.table]
    data: Row = {
        "name": services.config.name,
        "pid": os.getpid(),
        "uptime_seconds": round(services.clock.unix_time() - house.opened_at),
        "players": len(services.roster.online),
        "connections": len(house.sessions),
        "games": list(house.rooms.editions),
        "tables": len(all_tables),
        "running_games": sum(table.running is not None for table in all_tables),
        "sign_ups": sum(table.signup.round is not None for table in all_tables),
        "commands": services.meter.commands,
        "commands_per_second": services.meter.commands_per_second(),
        "latency_ms": _percentiles(sorted(services.meter.latencies)),
        "memory_bytes": _resident_bytes(),
        "saving": not services.outage.active,
        "shutdown_in_seconds": controls.countdown.seconds_left,
    }
    return Reply(_status_text(data), data)


def _status_text(data: Row) -> str:
    latency = data["latency_ms"]
    lines = {
        "server": "{name}, process {pid}, up " + format_duration(data["uptime_seconds"]),
        "players": "{players} on " + counted(data["connections"], "connection", "connections"),
        "tables": "{tables}: {running_games} playing, {sign_ups} signing up",
        "commands": "{commands_per_second:.1f} a second, {commands} since the start",
        "latency": ", ".join(f"{k} {ms:.1f} ms" for k, ms in latency.items()) if latency else "-",
        "memory": f"{data['memory_bytes'] / 2**20:.0f} MiB",
        "saving": "works" if data["saving"] else "FAILS, so play is paused; see the log",
    }
    if data["shutdown_in_seconds"] is not None:
        lines["shutdown"] = f"in {format_duration(data['shutdown_in_seconds'])}"
    return "\n".join(f"{label:<10}{line.format_map(data)}" for label, line in lines.items())


def _percentiles(ordered: Sequence[float]) -> dict[str, float] | None:
    if not ordered:
        return None
    places = {"p50": len(ordered) // 2, "p99": len(ordered) * 99 // 100, "max": -1}
    return {name: round(ordered[place] * 1000, 2) for name, place in places.items()}


def _resident_bytes() -> int:
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    except OSError:  # other systems tell only the peak
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024


async def who(controls: Controls, beginning: str = "", *, with_all: bool = False) -> Reply:
    services, key = controls.services, name_key(beginning)
    players = list(services.roster.online.values())
    if key:
        players = [
            player
            for player in players
            if player.key.startswith(key)
            or (player.session and player.session.address.startswith(key))
        ]

    def row(player: Player) -> Row | None:
        session, room, now = player.session, player.room, services.clock.now()
        if session is None or room is None:
            return None
        return {
            "name": player.name,
            "guest": player.account is None,
            "address": session.address,
            "room": room.id,
            "playing": player.playing,
            "online_seconds": round(now - session.connected_at),
            "idle_seconds": round(now - session.last_line_at),
        }

    return await _listing(players, row, with_all, "player")


async def tables(controls: Controls, beginning: str = "", *, with_all: bool = False) -> Reply:
    found = [room.table for room in controls.house.rooms if room.table]
    if key := fold(beginning):
        found = [
            table
            for table in found
            if fold(table.room.id).startswith(key)
            or table.edition.game.name.startswith(key)
            or _state(table).startswith(key)
        ]
    return await _listing(found, table_row, with_all, "table")


def table_row(table: Table) -> Row:
    sitting = table.running
    entrants = sitting.entrants.values() if sitting else table.signup.entrants
    return {
        "table": table.room.id,
        "game": table.edition.game.name,
        "state": _state(table),
        "id": sitting.id if sitting else None,
        "present": len(table.room.present),
        "turn": [sitting.names[seat] for seat in sitting.turn] if sitting else [],
        "players": [entrant.name for entrant in entrants],
    }


def _state(table: Table) -> str:
    return "running" if table.running else "sign-up" if table.signup.round else "free"


async def _listing(
    items: Sequence[T], row: Callable[[T], Row | None], with_all: bool, noun: str
) -> Reply:
    """A few rows at a time, so that games go on in between. Who leaves meanwhile has no row."""
    shown = items if with_all else items[:MOST_ROWS]
    rows: list[Row] = []
    for start in range(0, len(shown), _ROWS_AT_ONCE):
        rows += filter(None, map(row, shown[start : start + _ROWS_AT_ONCE]))
        await asyncio.sleep(0)
    text = counted(len(items), noun, f"{noun}s")
    if len(shown) < len(items):
        text = f"The first {len(shown)} of {text}; give a filter, or --all"
    return Reply(f"{text}.", {"total": len(items), "rows": rows})
