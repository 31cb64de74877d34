"""Memory and the loop's longest pause, while parties come, play and go in every way there is.

The pause is the longest that a guest in the hall waits for the answer to an empty line. That guest
is a process of its own, so the load generator's work and garbage collections are not in the figure
(`bench.probe` has the details).
"""

import asyncio
from collections.abc import Sequence
from heapq import nlargest
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from bench import drive, probe, seating
from bench.client import Client, Clients
from bench.crowd import kind_of
from bench.games import GameTable
from bench.rows import Row, percentile, row
from bench.server import Server
from bench.stage import Stage

_READINGS = 60
_WARM_UP_READINGS = 20
_COMPARED_READINGS = 10
_LEVEL = 0.02
_LONGEST_PAUSE_MS = 50
_ACTIONS_A_SECOND = 5
_MEMBERS_WITH_ACCOUNT = 2
# Short, so that what people leave behind is cleared away many times in a run.
_IDLE = {"warn_seconds": 15, "kick_seconds": 30, "room_seconds": 5}


class Parties:
    """Two regulars with accounts, and two guests whose names never come again."""

    def __init__(self, stage: Stage, clients: Clients) -> None:
        self._sizes = stage.sizes
        self._clients = clients
        self._guests = count()
        self.visits = self.actions = self.finished = 0
        self.closing = False

    async def keep_visiting(self, number: int) -> None:
        random = Random(number)
        await asyncio.sleep(random.uniform(0, self._sizes.visit_seconds / 2))
        while not self.closing:
            await self._visit(number, random)

    async def _visit(self, number: int, random: Random) -> None:
        clients = self._clients
        game, output = kind_of(random.randrange(4), 0.5)
        regulars = seating.names_at(number)[:_MEMBERS_WITH_ACCOUNT]
        members = await seating.log_in(clients, output, regulars)
        while len(members) < seating.SEATS:
            members.append(await clients.logged_in(output, f"gast Besuch{next(self._guests)}"))
        await members[-1].do("sage Guten Abend!", b"Du sagst")
        await members[0].do(f"teile {regulars[1]} mit Spielen wir?", b"Du teilst")
        table = await seating.start_game(game, members)
        await self._play(table, random)
        clients.drop(members[1])
        members[1] = await clients.at_first_prompt(output)
        table.come_back(1, members[1], seating.login(regulars[1]))
        await self._play(table, random)
        await self._part(members, random)
        self.visits += 1
        self.actions += table.actions
        self.finished += table.finished

    async def _play(self, table: GameTable, random: Random) -> None:
        until = perf_counter() + random.uniform(0, self._sizes.visit_seconds)
        while perf_counter() < until and not self.closing:
            table.allow(1)
            await asyncio.sleep(1 / _ACTIONS_A_SECOND)
        await drive.settle([table])

    async def _part(self, members: list[Client], random: Random) -> None:
        """A guest may just vanish, and leave seat and room to the server's clocks."""
        for member in members:
            member.ignore()
        for index, member in enumerate(members):
            if index < _MEMBERS_WITH_ACCOUNT or random.random() < 0.5:
                await seating.walk_out(member)
                if random.random() < 0.5:
                    await member.do("ende", b"Bis bald")
            self._clients.drop(member)


async def soak(stage: Stage) -> list[Row]:
    sizes = stage.sizes
    server = stage.server(idle=_IDLE)
    server.add_accounts(seating.names(sizes.soak_tables))
    await server.start(stage.prefix)
    parties = Parties(stage, stage.clients(server))
    readings: list[dict[str, float]] = []
    jobs = [
        _watch(server, parties, sizes.soak_seconds, readings),
        *map(parties.keep_visiting, range(sizes.soak_tables)),
    ]
    async with probe.probing(server.port) as waits:
        with drive.measured(server, collect=True) as sample:
            await seating.all_of(jobs, len(jobs))
    server.check_log()

    mib = [reading["mib"] for reading in readings]
    warm = median(mib[_WARM_UP_READINGS:][:_COMPARED_READINGS])
    last = median(mib[-_COMPARED_READINGS:])
    load = f"{sizes.soak_tables * seating.SEATS:,} players come and go for {sizes.soak_seconds:g} s"
    result = row(
        "Memory after warm-up, and at the end",
        load,
        f"{warm:.1f} to {last:.1f} MiB ({last / warm - 1:+.1%})",
        f"level (at most {_LEVEL:+.0%})",
        last <= warm * (1 + _LEVEL),
        readings=readings,
        visits=parties.visits,
        actions=parties.actions,
        games_finished=parties.finished,
    )
    result.notes += (
        f"{parties.visits:,} visits of four, {parties.actions:,} actions, "
        f"server {sample.server_cpu / sample.seconds:.0%} busy, "
        f"generator {sample.generator_cpu / sample.seconds:.0%}",
        "MiB after each tenth: " + " ".join(f"{value:.1f}" for value in mib[5::6]),
    )
    return [result, _longest_pause(load, waits)]


def _longest_pause(load: str, waits: Sequence[probe.Wait]) -> Row:
    longest = nlargest(5, waits, key=lambda wait: wait.ms)
    result = row(
        "Longest pause of the loop",
        load,
        f"{longest[0].ms:.1f} ms",
        f"at most {_LONGEST_PAUSE_MS} ms",
        longest[0].ms <= _LONGEST_PAUSE_MS,
        probes=len(waits),
        longest=longest,
    )
    times = [wait.ms for wait in waits]
    result.notes += (
        f"{len(waits):,} probes, median {median(times):.2f} ms, "
        f"p99.9 {percentile(times, 0.999):.1f} ms",
        "the longest: " + ", ".join(f"{w.ms:.1f} ms after {w.at_seconds:.0f} s" for w in longest),
    )
    return result


async def _watch(
    server: Server, parties: Parties, seconds: float, readings: list[dict[str, float]]
) -> None:
    began = perf_counter()
    for step in range(1, _READINGS + 1):
        await asyncio.sleep(began + seconds * step / _READINGS - perf_counter())
        readings.append(
            {
                "seconds": round(perf_counter() - began, 1),
                "mib": server.resident_bytes() / 2**20,
                "open_files": server.open_files(),
                "visits": parties.visits,
            }
        )
    parties.closing = True
