"""What the crowd feels while something costly goes on beside it."""

import asyncio
import math
from statistics import median
from time import perf_counter

from bench import drive, seating, ssh_rush
from bench.client import Client
from bench.crowd import Crowd, kind_of
from bench.drive import Sample
from bench.games import SHOUT, GameTable
from bench.rows import Row, latency, p99_ms, row
from bench.seating import all_of

_BOTS_AT_A_TABLE = _PEOPLE_AT_A_TABLE = 2
_LISTINGS = {"wer": b"Personen sind da", "raeume": b"machst du einen neuen"}
_ASKED_EACH_SECOND = 10
_SECONDS_BETWEEN_SHOUTS = 5


async def logins(crowd: Crowd) -> list[Row]:
    names, clients = crowd.latecomers, crowd.clients
    arrived: list[Client] = []
    waits: list[float] = []

    async def arrive(name: str) -> None:
        began = perf_counter()
        arrived.append(await clients.logged_in("text", seating.login(name)))
        waits.append(perf_counter() - began)

    # Hashes get only the time that play leaves over, so a busy crowd must stop for them to end.
    rush = asyncio.create_task(all_of(map(arrive, names), len(names)))
    try:
        sample = await crowd.play(asyncio.wait([rush], timeout=crowd.sizes.side_seconds))
        during_play = len(arrived)
        await rush
    finally:
        rush.cancel()
    for client in arrived:
        clients.drop(client)
    result = _others(f"{len(names)} log in at once", crowd, sample)
    result.notes.append(
        f"{during_play} got in while the crowd played, the last of all after {max(waits):.1f} s; "
        "the CPU time includes the hashes"
    )
    result.figures |= {"logins_during_play": during_play, "slowest_login_seconds": max(waits)}
    return [result]


async def ssh_logins(crowd: Crowd) -> list[Row]:
    """By password, and with a terminal."""
    names = crowd.latecomers[: crowd.sizes.ssh_logins]
    async with ssh_rush.ready(crowd.server.ports["ssh"], names) as let_go:
        rush = asyncio.ensure_future(let_go())
        try:
            sample = await crowd.play(asyncio.wait([rush], timeout=crowd.sizes.side_seconds))
            slowest = await rush
        finally:
            rush.cancel()
    result = _others(f"{len(names)} log in at once by SSH", crowd, sample)
    result.notes.append(f"the last got in after {slowest:.1f} s")
    result.figures["slowest_login_seconds"] = slowest
    return [result]


async def bots(crowd: Crowd) -> list[Row]:
    """The people at the bots' tables answer at once, so that the bots play as much as they can."""
    sizes, clients, server = crowd.sizes, crowd.clients, crowd.server

    async def mixed_table(number: int) -> GameTable:
        game, output = kind_of(2 * number + number // 2 % 2, 0.5)
        people = [
            await clients.logged_in(output, f"gast Mensch{number}x{seat}")
            for seat in range(_PEOPLE_AT_A_TABLE)
        ]
        table = await seating.start_game(game, people, _BOTS_AT_A_TABLE)
        table.allow(math.inf)
        return table

    tables = await all_of(map(mixed_table, range(sizes.bots // _BOTS_AT_A_TABLE)))
    await asyncio.sleep(3 * sizes.bot_delay_seconds)  # the worker starts
    workers = server.workers_cpu_seconds()
    sample = await crowd.play(asyncio.sleep(sizes.side_seconds))
    workers = (server.workers_cpu_seconds() - workers) / sample.seconds
    for table in tables:
        table.allow(0)
    await drive.settle(tables)
    stored = server.stored_actions()
    moves = sum(stored[table.room] - table.actions for table in tables)
    for table in tables:
        for seat in table.seats:
            await seating.walk_out(seat.client)
            clients.drop(seat.client)
    result = _others(f"{sizes.bots} 'schwer' bots play", crowd, sample)
    result.notes.append(
        f"{len(tables)} tables of both games, pause {sizes.bot_delay_seconds:g} s; the bots made "
        f"{moves:,} moves in all, and their worker used {workers:.1%} of the server's core"
    )
    result.figures |= {"bot_actions": moves, "workers_busy": workers}
    return [result]


async def listings(crowd: Crowd) -> list[Row]:
    sizes = crowd.sizes
    asker = await crowd.clients.logged_in("text", "gast Neugier")
    shouter = await crowd.clients.logged_in("json", "gast Herold")  # only JSON tells of the end
    shout = f"rufe {SHOUT}"
    rows = [await _cost(crowd, asker, *listing, sizes.listings) for listing in _LISTINGS.items()]
    rows.append(await _cost(crowd, shouter, shout, b"", sizes.shouts))

    async def keep_asking(client: Client, line: str, sign: bytes, pause: float) -> None:
        until = perf_counter() + sizes.side_seconds
        while (left := until - perf_counter()) > 0:
            await asyncio.gather(client.do(line, sign), asyncio.sleep(min(pause, left)))

    second = await crowd.clients.logged_in("text", "gast Wissensdurst")
    jobs = [keep_asking(shouter, shout, b"", _SECONDS_BETWEEN_SHOUTS)]
    for client, listing in zip((asker, second), _LISTINGS.items(), strict=True):
        jobs.append(keep_asking(client, *listing, 2 / _ASKED_EACH_SECOND))
    sample = await crowd.play(all_of(jobs))
    for client in (asker, second, shouter):
        crowd.clients.drop(client)
    load = f"{crowd.load}, {_ASKED_EACH_SECOND} lists/s, a shout every {_SECONDS_BETWEEN_SHOUTS} s"
    measure = "Latency of an action beside these three"
    return [*rows, row(measure, load, latency(sample), runs={"tafelrunde": [sample]})]


async def _cost(crowd: Crowd, client: Client, line: str, sign: bytes, count: int) -> Row:
    waits = []
    with drive.measured(crowd.server) as sample:
        for _ in range(count):
            began = perf_counter()
            await client.do(line, sign)
            waits.append(perf_counter() - began)
    cpu_ms, wait_ms = sample.server_cpu / count * 1e3, median(waits) * 1e3
    return row(
        f"CPU for '{line.split()[0]}'",
        f"{crowd.players:,} players at rest in {len(crowd.tables):,} rooms",
        f"{cpu_ms:.2f} ms, answered in {wait_ms:.2f} ms",
        cpu_ms=cpu_ms,
        answer_ms=wait_ms,
    )


def _others(what: str, crowd: Crowd, sample: Sample) -> Row:
    return row(
        f"Latency while {what}",
        f"{crowd.load} for {sample.seconds:.0f} s",
        latency(sample),
        "p99 at most 50 ms",
        p99_ms(sample) <= 50,
        runs={"tafelrunde": [sample]},
    )
