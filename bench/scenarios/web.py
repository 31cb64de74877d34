"""The web door: what an action, a connection and the first load cost."""

import asyncio
import urllib.request
from collections.abc import Callable
from pathlib import Path

from bench import drive, seating
from bench.client import Client, Clients
from bench.games import GameTable
from bench.gmcp_clients import Browser, GmcpClient
from bench.rows import Row, cpu_us, row
from bench.scenarios.saturated import take_turns
from bench.seating import SEATS, all_of
from bench.server import Server
from bench.stage import Stage
from tafelrunde.net.web.files import PAGE, TYPES
from tafelrunde.play.builtin import builtin_games
from tafelrunde.play.edition import load_game

_SUBSCRIPTIONS = ("vorschau an", "verfolge an")
"""What the page sends once it is logged in."""
_LIKE_THE_PAGE = ("grafik aus", "breite aus", "glocke aus", "hinweise aus")
"""Gives a telnet client the text that a browser gets."""
_MOST_RATIO = 1.5
_MOST_KIB = 40
_MOST_FIRST_LOAD_BYTES = 200_000


async def actions(stage: Stage) -> list[Row]:
    """Both kinds sit at one server and get the same text and packages."""
    count = stage.sizes.saturated_tables
    server = await web_server(stage, 2 * count)
    telnet, web = stage.clients(server), stage.clients(server, "web")
    gmcp = await all_of(_table(telnet, GmcpClient, n) for n in range(count))
    browsers = await all_of(_table(web, Browser, count + n) for n in range(count))
    for tables in (gmcp, browsers):
        await drive.head_start(tables, 0, 700 if stage.sizes.whole_games else 1)
    runs = await take_turns(stage, gmcp=(server, gmcp), browsers=(server, browsers))
    for clients in (telnet, web):
        clients.check_nobody_dropped()
    server.check_log()
    seating.check_stored(server, [*gmcp, *browsers])
    own, baseline = cpu_us(runs["browsers"]), cpu_us(runs["gmcp"])
    result = row(
        "CPU for an Eladin action, four browsers",
        f"{count} tables of four, saturated",
        f"{own:.1f} µs = {own / baseline:.2f} x {baseline:.1f}",
        f"at most {_MOST_RATIO} x GMCP",
        own <= _MOST_RATIO * baseline,
        runs=runs,
        ratio=own / baseline,
    )
    return [result]


async def memory(stage: Stage) -> list[Row]:
    count = stage.sizes.browser_tables
    server = await web_server(stage, count)
    clients, empty = stage.clients(server, "web"), server.resident_bytes()
    tables = await all_of(_table(clients, Browser, number) for number in range(count))
    await drive.head_start(tables, *stage.sizes.head_start)
    clients.check_nobody_dropped()
    server.check_log()
    kib = (server.resident_bytes() - empty) / (count * SEATS) / 1024
    load, target = f"{count * SEATS:,} browsers in games", f"at most {_MOST_KIB} KiB"
    return [row("Memory for each browser", load, f"{kib:.1f} KiB", target, kib <= _MOST_KIB)]


async def first_load(stage: Stage) -> list[Row]:
    """Every file counts, with every game's drawing, so no first visit loads more."""
    server = await web_server(stage, 0)
    folders = {"page": PAGE}
    for game in map(load_game, builtin_games()):
        if game.drawing:
            folders[f"games/{game.name}"] = game.drawing
    paths = [f"{name}/{file}" for name, folder in folders.items() for file in _served(folder)]
    size = sum([await asyncio.to_thread(fetch, server, path) for path in paths])
    result = row(
        "First load, compressed",
        f"all {len(paths)} files of the page and the drawings",
        f"{size / 1000:.0f} KB",
        f"under {_MOST_FIRST_LOAD_BYTES // 1000} KB",
        size < _MOST_FIRST_LOAD_BYTES,
    )
    return [result]


def fetch(server: Server, path: str) -> int:
    """The bytes that come for it, headers included."""
    url = f"http://127.0.0.1:{server.ports['web']}/{path}"
    request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return len(answer.read()) + len(str(answer.headers))


def _served(folder: Path) -> list[Path]:
    return [file.relative_to(folder) for file in folder.rglob("*") if file.suffix in TYPES]


async def web_server(stage: Stage, tables: int) -> Server:
    server = stage.server(web={"port": 0})
    server.add_accounts(seating.names(tables))
    await server.start(stage.prefix)
    await asyncio.to_thread(fetch, server, "me")  # by then aiohttp is loaded
    return server


async def _table(clients: Clients, kind: Callable[[], Client], number: int) -> GameTable:
    members = [await clients.connect(kind) for _ in range(SEATS)]
    for member, name in zip(members, seating.names_at(number), strict=True):
        await member.do(seating.login(name), b"")
        for line in (*(_LIKE_THE_PAGE if kind is GmcpClient else ()), *_SUBSCRIPTIONS):
            await member.do(line, b"")
    return await seating.start_game("eladin", members)
