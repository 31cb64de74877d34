"""Starting the server: empty, and after a crash with the crowd's games."""

import asyncio
import json
from statistics import median
from time import perf_counter

from bench import seating
from bench.crowd import Crowd
from bench.fault import Fault
from bench.games import GameTable
from bench.rows import Row, row
from bench.scenarios.web import fetch
from bench.stage import Stage

_MOST_RESTARTS = 3


async def empty(stage: Stage) -> list[Row]:
    times, until_served = [], []
    for _ in range(stage.sizes.repeats):
        server = stage.server(web={"port": 0})
        began = perf_counter()
        times.append(await server.start(stage.prefix))
        await asyncio.to_thread(fetch, server, "")
        until_served.append(perf_counter() - began)
        server.stop()
        server.check_log()
    load = "a new data folder"
    page = row(
        "Start to the first page", load, f"{median(until_served):.2f} s", seconds=until_served
    )
    return [_start(load, times, 1), page]


async def full(crowd: Crowd) -> list[Row]:
    restarts = min(crowd.sizes.repeats, _MOST_RESTARTS)
    times = [await crowd.crash_and_restart() for _ in range(restarts)]
    await _check_resumed(crowd)
    played = sum(map(_actions_in_this_game, crowd.tables)) / len(crowd.tables)
    load = f"{len(crowd.tables):,} running games of {played:.0f} actions on average"
    return [_start(load, times, 5)]


async def durability(crowd: Crowd) -> list[Row]:
    """A dropped player or a lost action is a fault, so this row is met whenever there is one."""
    how = "a stop" if crowd.server.profiled else "SIGKILL"
    await crowd.crash_and_restart()
    stored = seating.check_stored(crowd.server, crowd.tables)
    await _check_resumed(crowd)
    return [
        row(
            "Players dropped, actions lost",
            f"{crowd.players:,} players, {stored:,} actions, then {how} and a restart",
            "0, 0",
            "none",
            True,
            stored_actions=stored,
        )
    ]


async def _check_resumed(crowd: Crowd) -> None:
    """One player of each table comes back, and must find the game where it was."""

    async def check(number: int, table: GameTable) -> None:
        client = await crowd.clients.at_first_prompt("json")
        answer = await client.do(seating.login(seating.names_at(number)[0]), b"")
        crowd.clients.drop(client)
        states = [json.loads(ln)["data"] for ln in answer.splitlines() if b'"Game.State"' in ln]
        found = [(state["room"], state["phase"], state["seq"]) for state in states]
        seq = 1 + _actions_in_this_game(table)  # the start is the first step
        if found != [(table.room, "running", seq)]:
            raise Fault(f"a restart gave {found} for {table.describe()}")

    await seating.all_of(check(number, table) for number, table in enumerate(crowd.tables))


def _actions_in_this_game(table: GameTable) -> int:
    return table.actions - table.actions_before_this_game


def _start(load: str, times: list[float], most: float) -> Row:
    seconds = median(times)
    target = f"at most {most} s"
    return row(
        "Start to listening", load, f"{seconds:.2f} s", target, seconds <= most, seconds=times
    )
