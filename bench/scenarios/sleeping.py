"""A server with very many games over days, at which nobody is looking."""

import asyncio
from random import Random
from statistics import median
from time import perf_counter

from bench import drive, seating, sleepers
from bench.client import Clients
from bench.crowd import kind_of
from bench.fault import PATIENCE_SECONDS, Fault
from bench.rows import Row, latency, p99_ms, percentile, row
from bench.server import Server
from bench.sizes import Sizes
from bench.stage import Stage
from tafelrunde.store import integrity

_MOST_STARTS = 3
_TRAVELLER = "Urlauber"


async def sleeping(stage: Stage) -> list[Row]:
    sizes, empty = stage.sizes, stage.server()
    server = stage.server(backups={"every_hours": 0})  # or only a slow run would meet the first
    live = seating.names(sizes.awake_tables)
    server.add_accounts([*sleepers.names(sizes.sleepers), *live, _TRAVELLER])
    with server.database() as db:
        sleepers.fill(db, sizes.sleepers, sizes.druiden_share, sizes.head_start)
    load = f"{sizes.sleepers:,} sleeping games"
    rows = [await _start(empty, server, sizes, load)]
    await empty.start()
    await server.start(stage.prefix)
    await stage.clients(empty).logged_in("json", "gast")
    clients = stage.clients(server)
    woken = await _wake(clients, sizes, load)
    more = (server.resident_bytes() - empty.resident_bytes()) / 2**20
    empty.stop()
    measure = "Memory beyond an empty server's"
    rows += row(measure, load, f"{more:.1f} MiB", "at most 20 MiB", more <= 20, mib=more), woken
    rows.append(await _deadlines(server, clients, sizes))
    clients.check_nobody_dropped()
    server.check_log()
    return rows


async def _start(empty: Server, full: Server, sizes: Sizes, load: str) -> Row:
    times: dict[Server, list[float]] = {empty: [], full: []}
    checks = []
    for _ in range(min(sizes.repeats, _MOST_STARTS)):
        for server, seconds in times.items():
            seconds.append(await server.start())
            server.stop()
        with full.database() as db:
            began = perf_counter()
            integrity.check_structure(db, with_indexes=False)
            checks.append(perf_counter() - began)
    bare, filled, check = median(times[empty]), median(times[full]), median(checks)
    return row(
        "Start to listening",
        load,
        f"{filled:.2f} s",
        f"at most 1.5 times {bare:.2f} s, plus {check:.2f} s for the check",
        filled <= 1.5 * bare + check,
        seconds=times[full],
        empty_seconds=times[empty],
        check_seconds=checks,
    )


async def _wake(clients: Clients, sizes: Sizes, load: str) -> Row:
    visitor, waits = await clients.logged_in("json", "gast"), []
    for game_id in Random(1).sample(range(1, sizes.sleepers + 1), sizes.wakings):
        began = perf_counter()
        await visitor.do(f"wechsle {game_id}", b"")
        waits.append((perf_counter() - began) * 1e3)
    await visitor.do("halle", b"")
    p99 = percentile(waits, 0.99)
    result = f"p99 {p99:.1f} ms (median {median(waits):.1f}, worst {max(waits):.0f})"
    return row(
        "Waking a game and showing it", load, result, "p99 at most 20 ms", p99 <= 20, p99=p99
    )


async def _deadlines(server: Server, clients: Clients, sizes: Sizes) -> Row:
    tables = await seating.all_of(
        seating.game_table(clients, number, *kind_of(number, sizes.druiden_share))
        for number in range(sizes.awake_tables)
    )
    await drive.head_start(tables, *sizes.head_start)
    rate = sizes.awake_tables * sizes.table_rate
    before = await drive.pace(server, tables, rate, asyncio.sleep(sizes.side_seconds))
    traveller = await clients.logged_in("json", seating.login(_TRAVELLER))
    with server.database() as db:
        sleepers.let_time_run_out(db, Random(2).sample(range(1, sizes.sleepers + 1), sizes.overdue))

    async def all_fall_due() -> None:
        await traveller.do("urlaub 1", b"")  # which makes the server look at what is due
        await asyncio.gather(_until_ended(server, sizes), asyncio.sleep(sizes.slice_seconds))

    sample = await drive.pace(server, tables, rate, all_fall_due())
    seating.check_stored(server, tables)
    players = len(tables) * seating.SEATS
    return row(
        f"Latency while {sizes.overdue:,} deadlines pass at once",
        f"{players:,} players, {rate:,.0f} actions/s for {sample.seconds:.0f} s",
        f"{latency(sample)}; before, {p99_ms(before):.1f} ms",
        "p99 at most 50 ms",
        p99_ms(sample) <= 50,
        runs={"tafelrunde": [sample], "before": [before]},
    )


async def _until_ended(server: Server, sizes: Sizes) -> None:
    """Exactly the overdue games must end."""
    ended, since = 0, perf_counter()
    while ended != sizes.overdue:
        await asyncio.sleep(0.25)
        with server.database() as db:
            query = "SELECT count(*) FROM credits WHERE game_id <= ?"
            (count,) = db.execute(query, (sizes.sleepers,)).fetchone()
        if count != ended:
            ended, since = count, perf_counter()
        elif perf_counter() - since > PATIENCE_SECONDS:
            raise Fault(f"{ended:,} games have ended, and {sizes.overdue:,} were overdue")
