"""What a crowd costs: latency, memory, and CPU time at play and at rest."""

import asyncio

from bench import drive
from bench.crowd import Crowd
from bench.drive import Sample
from bench.rows import Row, cpu_us, latency, p99_ms, row

_SCALING_RATE = 0.4
"""Of the crowd's rate. Near saturation the larger batches would hide a difference."""


async def latency_of_play(crowd: Crowd) -> list[Row]:
    seconds = crowd.sizes.crowd_seconds
    before = sum(table.finished for table in crowd.tables)
    sample = await crowd.play(asyncio.sleep(seconds))
    return [
        row(
            "Latency of an action",
            f"{crowd.load} for {seconds:g} s, {crowd.mix}",
            latency(sample),
            "p99 at most 25 ms",
            p99_ms(sample) <= 25,
            runs={"tafelrunde": [sample]},
            games_finished=sum(table.finished for table in crowd.tables) - before,
        )
    ]


async def memory(crowd: Crowd) -> list[Row]:
    empty, full = crowd.empty_bytes, crowd.server.resident_bytes()
    each = (full - empty) / crowd.players / 1024
    played = sum(table.done for table in crowd.tables) / len(crowd.tables)
    return [
        row(
            "Memory for each seated player",
            f"{crowd.players:,} players, after {played:.0f} actions a table",
            f"{each:.1f} KiB ({empty >> 20} to {full >> 20} MiB resident)",
            "at most 40 KiB",
            each <= 40,
            kib=each,
            empty_bytes=empty,
            full_bytes=full,
        )
    ]


async def scaling(crowd: Crowd) -> list[Row]:
    sizes, rate = crowd.sizes, crowd.rate * _SCALING_RATE
    tenth = Crowd(crowd.stage, len(crowd.tables) // 10)
    await tenth.gather()
    few: list[Sample] = []
    many: list[Sample] = []
    for _ in range(sizes.repeats):
        few.append(await tenth.play(asyncio.sleep(sizes.scaling_seconds), rate))
        many.append(await crowd.play(asyncio.sleep(sizes.scaling_seconds), rate))
    tenth.check()
    tenth.server.stop()
    ratio = cpu_us(many) / cpu_us(few)
    return [
        row(
            "CPU for an action, many players against few",
            f"{crowd.players:,} against {tenth.players:,} players, {rate:,.0f} actions/s",
            f"{cpu_us(many):.0f} µs = {ratio:.2f} x {cpu_us(few):.0f}",
            "at most 1.3 x",
            ratio <= 1.3,
            runs={"few": few, "many": many},
            ratio=ratio,
        )
    ]


async def idle(crowd: Crowd) -> list[Row]:
    with drive.measured(crowd.server) as sample:
        await asyncio.sleep(crowd.sizes.side_seconds)
    share = sample.server_cpu / sample.seconds
    return [
        row(
            "CPU for idle connections",
            f"{crowd.players:,} seated players, silent for {sample.seconds:.0f} s",
            f"{share * 100:.3f} % of a core",
            "under 1 %",
            share < 0.01,
            share=share,
        )
    ]
