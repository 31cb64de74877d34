"""The scenarios by name, and running them."""

import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from functools import partial

from msgspec import Struct

from bench.crowd import Crowd
from bench.fault import Fault
from bench.rows import Row
from bench.scenarios import (
    abuse,
    analysing,
    beside,
    crowded,
    page_load,
    saturated,
    sleeping,
    soak,
    starting,
    web,
)
from bench.stage import Stage

_ALONE: dict[str, Callable[[Stage], Awaitable[list[Row]]]] = {
    "chat": saturated.chat,
    "eladin-text": partial(saturated.actions, "eladin", "text"),
    "eladin-json": partial(saturated.actions, "eladin", "json"),
    "druiden-text": partial(saturated.actions, "druiden", "text"),
    "druiden-json": partial(saturated.actions, "druiden", "json"),
    "spectators": saturated.spectators,
    "web-action": web.actions,
    "web-memory": web.memory,
    "web-load": web.first_load,
    "web-entrance": page_load.entrance,
    "start-empty": starting.empty,
    "sleeping": sleeping.sleeping,
    "analyses": analysing.analyses,
    "abuse": abuse.abuse,
    "neighbour": abuse.neighbour,
    "soak": soak.soak,
}
_WITH_CROWD: dict[str, Callable[[Crowd], Awaitable[list[Row]]]] = {
    "crowd": crowded.latency_of_play,
    "memory": crowded.memory,
    "scaling": crowded.scaling,
    "idle": crowded.idle,
    "logins": beside.logins,
    "ssh-logins": beside.ssh_logins,
    "bots": beside.bots,
    "listings": beside.listings,
    "durability": starting.durability,
    "start-full": starting.full,
}
"""They share one crowd, in this order. The last two kill its server."""

NAMES = (*_ALONE, *_WITH_CROWD)


class Outcome(Struct):
    scenario: str
    seconds: float
    rows: list[Row]
    fault: str | None


async def run(wanted: Collection[str], new_stage: Callable[[], Stage]) -> AsyncIterator[Outcome]:
    for name, alone in _ALONE.items():
        if name in wanted:
            with new_stage() as stage:
                yield await _attempt(name, alone(stage))
    if "crowd" in wanted:
        wanted = {*wanted, "durability"}  # the other half of its target
    with new_stage() as stage:
        crowd = Crowd(stage, stage.sizes.crowd_tables)
        for name, scenario in _WITH_CROWD.items():
            if name in wanted:
                yield (outcome := await _attempt(name, _with_crowd(scenario, crowd)))
                if not crowd.gathered:
                    return  # it would fail in the same way for each of the rest
                if outcome.fault is not None:
                    stage.close()  # the next scenario gets a sound crowd
                    crowd = Crowd(stage, stage.sizes.crowd_tables)


async def _with_crowd(scenario: Callable[[Crowd], Awaitable[list[Row]]], crowd: Crowd) -> list[Row]:
    if not crowd.gathered:
        await crowd.gather(crowd.stage.prefix)
    rows = await scenario(crowd)
    crowd.check()
    return rows


async def _attempt(name: str, scenario: Awaitable[list[Row]]) -> Outcome:
    print(f"{name} ...", file=sys.stderr, flush=True)
    began = time.perf_counter()
    try:
        rows, fault = await scenario, None
    except (Fault, OSError) as error:
        rows, fault = [], str(error)
    return Outcome(name, time.perf_counter() - began, rows, fault)
