"""The scenarios by name, and running them."""

import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from functools import partial

from msgspec import Struct

from bench.fault import Fault
from bench.rows import Row
from bench.scenarios import saturated
from bench.stage import Stage

_ALONE: dict[str, Callable[[Stage], Awaitable[list[Row]]]] = {
    "chat": saturated.chat,
    "eladin-text": partial(saturated.actions, "eladin", "text"),
    "eladin-json": partial(saturated.actions, "eladin", "json"),
    "druiden-text": partial(saturated.actions, "druiden", "text"),
    "druiden-json": partial(saturated.actions, "druiden", "json"),
    "spectators": saturated.spectators,
}
NAMES = (*_ALONE,)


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


async def _attempt(name: str, scenario: Awaitable[list[Row]]) -> Outcome:
    print(f"{name} ...", file=sys.stderr, flush=True)
    began = time.perf_counter()
    try:
        rows, fault = await scenario, None
    except (Fault, OSError) as error:
        rows, fault = [], str(error)
    return Outcome(name, time.perf_counter() - began, rows, fault)
