"""What players feel while many games are analysed at once."""

import asyncio
import re
from time import perf_counter

from bench import drive, seating
from bench.client import REFUSED, Client
from bench.crowd import Crowd, kind_of
from bench.fault import Fault
from bench.rows import Row, latency, p99_ms, row
from bench.seating import all_of
from bench.stage import Stage

_LINE = re.compile(rb".*\n")


async def analyses(stage: Stage) -> list[Row]:
    crowd = Crowd(stage, stage.sizes.awake_tables)
    await crowd.gather(stage.prefix)
    askers = await all_of(_finish_a_game(crowd, number) for number in range(stage.sizes.analyses))

    async def analyse(client: Client) -> None:
        client.listen()
        client.send("analyse")
        # Line by line, since the whole wait is longer than a client's patience.
        while b'"Game.Analysis"' not in (line := await client.expect(_LINE)):
            if REFUSED in line:
                raise Fault(f"an analysis was refused: {line!r}")

    began = perf_counter()
    rush = asyncio.create_task(all_of(map(analyse, askers), len(askers)))
    try:
        sample = await crowd.play(asyncio.wait([rush]))
        await rush
    finally:
        rush.cancel()
    crowd.check()
    result = row(
        f"Latency while {len(askers)} games are analysed",
        f"{crowd.load}, {crowd.mix}",
        latency(sample),
        "p99 at most 25 ms",
        p99_ms(sample) <= 25,
        runs={"tafelrunde": [sample]},
    )
    result.notes.append(f"games of four; the last was ready after {perf_counter() - began:.0f} s")
    return [result]


async def _finish_a_game(crowd: Crowd, number: int) -> Client:
    """Have four guests play a game to its end. Gives one of them."""
    game, _ = kind_of(number, crowd.sizes.druiden_share)
    guests = [
        await crowd.clients.logged_in("json", f"gast Gelehrter{number}x{seat}")
        for seat in range(seating.SEATS)
    ]
    table = await seating.start_game(game, guests)
    while not table.finished:
        table.allow(50)
        await drive.settle([table])
    return guests[0]
