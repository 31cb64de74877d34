"""The worst that one address can do within the default limits, as others feel it."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from time import perf_counter

from bench import drive, seating
from bench.client import Clients
from bench.fault import Fault
from bench.probe import probing
from bench.rows import Row, percentile, row
from bench.server import Server
from bench.stage import Stage
from tafelrunde.config.schema import Limits

_ADDRESS = "127.0.0.2"
_CONNECTIONS = Limits().connections_per_address
_LINE_SECONDS = 1 / Limits().commands_per_second
_PROBES = 4
_TARGET_MS = 25
_NEIGHBOUR_TARGET_MS = 250

Lines = Callable[[int], Iterable[str]]
"""What the connection with this number sends, over and over."""


def _chinese(number: int) -> Iterable[str]:
    """Each line differs, so that no cache helps."""
    for first in itertools.count(number * 1000):
        yield (
            "rufe " * (first % 21 == 0)
            + "'"
            + "".join(chr(0x4E00 + (first + place) % 20000) for place in range(1000))
        )


def _game_loop(number: int) -> Iterable[str]:
    words = f"mische {'ü' * 200}"
    return ("gehe druiden", "mitspielen", words, "bot 2", "starten", "aussteigen", "halle")


_LOADS: dict[str, Lines] = {
    "1,000 Chinese characters": _chinese,
    "long texts and typos": lambda n: (
        "regeln druiden",
        "kommandos",
        "x" * 1000,
        f"breite {21 + n}",
    ),
    "lists, replays and exports": lambda _: (
        "partie 1 ende",
        "partie 1 export",
        "best",
        "partie 1",
    ),
    "starting and leaving games": _game_loop,
    "games of strong bots": lambda _: (
        "spiele merlin 4 schwer",
        "tempo sofort",
        *["1", "tipp"] * 9,
    ),
}
_WINDOW = b"\xff\xfa\x1f\0%b\0\x18\xff\xf0"
_BYTES = {
    "piles of accents": ("x" + "\u0301" * 1000 + "\r\n").encode(),
    "window changes and empty lines": _WINDOW % b"P" + _WINDOW % b"Q" + b"\n" * 10,
}
"""What each connection sends in place of a line."""


async def abuse(stage: Stage) -> list[Row]:
    loads = {name: partial(_type, lines) for name, lines in _LOADS.items()}
    loads |= {name: partial(_pour, data) for name, data in _BYTES.items()}
    rows = [await _beside(stage, name, act) for name, act in loads.items()]
    return [*rows, await _beside(stage, "logging in again and again", _reconnect)]


async def neighbour(stage: Stage) -> list[Row]:
    """A player shares the address with the guests, as in a club behind one router."""
    server = stage.server(limits={})
    await server.start(stage.prefix)
    clients = Clients(server.port, _ADDRESS)
    stage.callback(clients.drop_all)
    player = await clients.logged_in("json", "gast")
    for line in ("gehe eladin", "mitspielen", "bot", "starten"):
        await player.do(line, b"")
    guests = asyncio.gather(*(_type(_chinese, clients, n) for n in range(_CONNECTIONS - 1)))
    waits, end = [], perf_counter() + stage.sizes.abuse_seconds
    try:
        while (sent := perf_counter()) < end:
            await player.do("stand", b"")
            waits.append((perf_counter() - sent) * 1e3)
            await asyncio.sleep(5 * _LINE_SECONDS)
    finally:
        guests.cancel()
        with suppress(asyncio.CancelledError):
            await guests
    server.check_log()
    result = row(
        "Latency at a hostile address",
        f"a player's `stand` beside {_CONNECTIONS - 1} guests, 1,000 Chinese characters",
        f"worst {max(waits):.0f} ms (median {percentile(waits, 0.5):.1f})",
        f"under {_NEIGHBOUR_TARGET_MS} ms",
        max(waits) < _NEIGHBOUR_TARGET_MS,
        probes=len(waits),
    )
    return [result]


async def _beside(stage: Stage, load: str, act: Callable[[Clients, int], Awaitable[None]]) -> Row:
    server = await _server_with_a_finished_game(stage)
    clients = Clients(server.port, _ADDRESS)
    async with AsyncExitStack() as stack:
        probes = [
            await stack.enter_async_context(probing(server.port, 1.1 * _LINE_SECONDS))
            for _ in range(_PROBES)
        ]
        before = server.cpu_seconds()
        with suppress(TimeoutError):
            async with asyncio.timeout(stage.sizes.abuse_seconds):
                await asyncio.gather(*(act(clients, n) for n in range(_CONNECTIONS)))
        busy = (server.cpu_seconds() - before) / stage.sizes.abuse_seconds
    clients.drop_all()
    server.check_log()
    server.stop()
    return _judged(load, [wait.ms for waits in probes for wait in waits], busy)


def _judged(load: str, waits: Sequence[float], busy: float) -> Row:
    p99, middle = percentile(waits, 0.99), percentile(waits, 0.5)
    return row(
        "Latency beside one hostile address",
        f"{_CONNECTIONS} guests, {load}",
        f"p99 {p99:.1f} ms (median {middle:.1f}, worst {max(waits):.0f}), core {busy:.0%} busy",
        f"p99 under {_TARGET_MS} ms",
        p99 < _TARGET_MS,
        probes=len(waits),
    )


async def _server_with_a_finished_game(stage: Stage) -> Server:
    """It is played with raised limits, and the server then starts anew with the default ones."""
    server = stage.server()
    server.add_accounts(seating.names(1))
    await server.start()
    table = await seating.game_table(stage.clients(server), 0, "eladin", "json")
    while not table.finished:
        await drive.head_start([table], 100, 100)
    server.stop()
    server.configure(limits={})
    await server.start(stage.prefix)
    return server


async def _type(lines: Lines, clients: Clients, number: int) -> None:
    """As fast as the limit on commands allows, and with a width of its own."""
    client = await clients.logged_in("text", "gast")
    await client.do(f"breite {20 + number}", b"Zeilen")
    client.ignore()
    for line in itertools.cycle(lines(number)):
        if not client.lost:
            client.send(line)
        await asyncio.sleep(_LINE_SECONDS)


async def _pour(data: bytes, clients: Clients, number: int) -> None:
    client = await clients.logged_in("text", "gast")
    client.ignore()
    while True:
        if not client.lost:
            client.write(data)
        await asyncio.sleep(_LINE_SECONDS)


async def _reconnect(clients: Clients, number: int) -> None:
    while True:
        client = await clients.bare()
        with suppress(Fault):  # the server has turned it away
            await client.do("gast", b"Willkommen")
        clients.drop(client)
