"""Putting load on tables, and measuring it from rest to rest."""

import asyncio
import gc
import math
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from time import perf_counter, process_time

from msgspec import Struct

from bench.fault import PATIENCE_SECONDS, Fault
from bench.process import Process
from bench.tables import Table

_TICK_SECONDS = 0.001


class Sample(Struct):
    seconds: float = 0
    lines: int = 0
    received_bytes: int = 0
    server_cpu: float = 0
    generator_cpu: float = 0
    latencies: list[float] = []
    """From when each line was due until its sender had the answer."""
    lateness: list[float] = []
    """From when each line was due until the generator saw that it was."""

    @property
    def cpu_per_line(self) -> float:
        return self.server_cpu / self.lines


@contextmanager
def measured(
    server: Process, tables: Sequence[Table] = (), collect: bool = False
) -> Iterator[Sample]:
    """The generator's own garbage collection would pass for latency, so it is off by default."""
    sample = Sample()
    lines = sum(table.done for table in tables)
    received = sum(table.received_bytes for table in tables)
    for table in tables:
        table.latencies = sample.latencies
    if not collect:
        gc.disable()
    began, cpu, own_cpu = perf_counter(), server.cpu_seconds(), process_time()
    try:
        yield sample
    finally:
        gc.enable()
    sample.seconds = perf_counter() - began
    sample.server_cpu = server.cpu_seconds() - cpu
    sample.generator_cpu = process_time() - own_cpu
    sample.lines = sum(table.done for table in tables) - lines
    sample.received_bytes = sum(table.received_bytes for table in tables) - received


async def saturate(server: Process, tables: Sequence[Table], seconds: float) -> Sample:
    """A closed loop: each table sends its next line as soon as it can."""
    with measured(server, tables) as sample:
        for table in tables:
            table.allow(math.inf)
        await asyncio.sleep(seconds)
        for table in tables:
            table.allow(0)
        await settle(tables)
    return sample


async def pace(
    server: Process, tables: Sequence[Table], rate: float, during: Awaitable[object]
) -> Sample:
    """An open loop: `rate` lines a second fall due, at the tables in turn, however late it gets."""
    with measured(server, tables) as sample:
        ticker = asyncio.create_task(_tick(tables, rate, sample.lateness))
        try:
            await during
        finally:
            ticker.cancel()
        await settle(tables)
    return sample


async def head_start(tables: Sequence[Table], fewest: int, most: int) -> None:
    """Play ahead by different amounts, so that games neither end nor are saved in step."""
    random = Random(0)
    for table in tables:
        table.allow(random.randint(fewest, most))
    await settle(tables)


async def settle(tables: Sequence[Table]) -> None:
    """Wait until every line is answered and each table could go on."""
    busy = list(tables)
    progress, since = -1, perf_counter()
    while busy := [table for table in busy if not table.at_rest]:
        for table in busy:
            if table.complaint:
                raise Fault(table.complaint)
        if (done := sum(table.done for table in busy)) != progress:
            progress, since = done, perf_counter()
        elif perf_counter() - since > PATIENCE_SECONDS:
            raise Fault(f"{len(busy)} tables are stuck, such as {busy[0].describe()}")
        await asyncio.sleep(0.005 if len(busy) < 200 else 0.05)


async def _tick(tables: Sequence[Table], rate: float, lateness: list[float]) -> None:
    began, count = perf_counter(), 0
    while True:
        while (due := began + count / rate) <= (now := perf_counter()):
            lateness.append(now - due)
            tables[count % len(tables)].due(due)
            count += 1
        await asyncio.sleep(_TICK_SECONDS)
