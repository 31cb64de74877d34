"""Getting clients into rooms and games, and out again."""

import asyncio
import re
from collections.abc import Awaitable, Iterable, Sequence
from typing import TypeVar

from bench.client import Client, Clients, Output
from bench.fault import Fault
from bench.games import GameTable
from bench.reference import WELCOME
from bench.server import PASSWORD, Server
from bench.tables import ChatTable

T = TypeVar("T")

SEATS = 4

_AT_ONCE = 50
_ROOM = re.compile(rb"""(?:'gehe |"num":\d+,"id":")(tisch\d+)['"]""")


async def all_of(jobs: Iterable[Awaitable[T]], at_once: int = _AT_ONCE) -> list[T]:
    """The results in order. A job is taken from `jobs` only when its turn has come."""
    results: dict[int, T] = {}
    numbered = enumerate(jobs)

    async def work() -> None:
        for index, job in numbered:
            results[index] = await job

    workers = [asyncio.create_task(work()) for _ in range(at_once)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    return [results[index] for index in sorted(results)]


def names(tables: int) -> list[str]:
    return [name for table in range(tables) for name in names_at(table)]


def names_at(table: int) -> list[str]:
    return [f"Spieler{table * SEATS + seat}" for seat in range(SEATS)]


def login(name: str) -> str:
    return f"verbinde {name} {PASSWORD}"


async def log_in(clients: Clients, output: Output, who: Iterable[str]) -> list[Client]:
    return [await clients.logged_in(output, login(name)) for name in who]


async def open_room(game: str, members: Sequence[Client]) -> str:
    found = _ROOM.search(await members[0].do(f"eroeffne {game}", _ROOM.pattern))
    assert found is not None
    room = found[1].decode()
    for member in members[1:]:
        await member.do(f"gehe {room}", b"'kurzregeln'")
    return room


async def start_game(game: str, members: list[Client], bots: int = 0) -> GameTable:
    room = await open_room(game, members)
    for member in members:
        await member.do("mitspielen", b"Du spielst")
    for _ in range(bots):
        await members[0].do("bot schwer", rb"Bot-\w+ spielt")
    return GameTable(game, room, members)


async def game_table(clients: Clients, number: int, game: str, output: Output) -> GameTable:
    return await start_game(game, await log_in(clients, output, names_at(number)))


async def chat_table(clients: Clients, number: int) -> ChatTable:
    members = await log_in(clients, "text", names_at(number))
    await open_room("eladin", members)
    return ChatTable(members)


async def reference_room(clients: Clients, number: int, size: int = SEATS) -> list[Client]:
    async def join() -> Client:
        client = await clients.bare()
        await client.do(f"room {number}", WELCOME.encode())
        return client

    return await all_of((join() for _ in range(size)), min(size, _AT_ONCE))


async def walk_out(client: Client) -> None:
    """Leave the game, if one is still running, and go to the hall."""
    client.listen()
    client.send("aussteigen")
    client.send("halle")
    # One whose game ended while they were logging in again is in the hall already.
    await client.expect(re.compile(b"Zum Spielen tippst du|Da bist du schon"))


def check_stored(server: Server, tables: Iterable[GameTable]) -> int:
    """Each table's stored games must hold exactly the actions that it was answered. Their sum."""
    stored, total = server.stored_actions(), 0
    for table in tables:
        if stored[table.room] != table.actions:
            raise Fault(f"{stored[table.room]} actions are stored for {table.describe()}")
        total += table.actions
    return total
