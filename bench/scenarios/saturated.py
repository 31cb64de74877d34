"""CPU time for a line at full load, against the floor. The servers take turns, slice by slice."""

from collections.abc import Sequence

from bench import drive, seating
from bench.client import Client, Clients, Output
from bench.drive import Sample
from bench.process import Process
from bench.rows import Row, cpu_us, row
from bench.seating import SEATS, all_of
from bench.server import Server
from bench.stage import Stage
from bench.tables import ChatTable, Table

Load = tuple[Process, Sequence[Table]]

TITLES = {"eladin": "Eladin", "druiden": "Merlins Erben"}
OUTPUTS = {"text": "colour text", "json": "JSON"}

_TARGETS = {"eladin": 8, "druiden": 20}
_ACTIONS_IN_A_GAME = {"eladin": 700, "druiden": 100}
"""Roughly, when four play at random."""


async def chat(stage: Stage) -> list[Row]:
    count = stage.sizes.saturated_tables
    server, clients = await _server(stage, seating.names(count))
    tables = await all_of(seating.chat_table(clients, n) for n in range(count))
    runs = await take_turns(
        stage,
        floor=await _reference(stage, "floor"),
        telnetlib3=await _reference(stage, "telnetlib3"),
        tafelrunde=(server, tables),
    )
    _check(server, clients)
    stock, floor = cpu_us(runs["telnetlib3"]), cpu_us(runs["floor"])
    compared = f"{stock:.1f} µs = {stock / floor:.2f} x {floor:.1f}"
    return [
        _against_floor("CPU for a chat line to four", _load(stage), runs, 2.5),
        row("The same in stock telnetlib3", _load(stage), compared, ratio=stock / floor),
    ]


async def actions(game: str, output: Output, stage: Stage) -> list[Row]:
    count = stage.sizes.saturated_tables
    server, clients = await _server(stage, seating.names(count))
    tables = await all_of(seating.game_table(clients, n, game, output) for n in range(count))
    await drive.head_start(tables, 0, _ACTIONS_IN_A_GAME[game] if stage.sizes.whole_games else 1)
    before = sum(table.finished for table in tables)
    runs = await take_turns(
        stage, floor=await _reference(stage, "floor"), tafelrunde=(server, tables)
    )
    _check(server, clients)
    measure = f"CPU for an action, {TITLES[game]} as {OUTPUTS[output]}"
    result = _against_floor(measure, _load(stage), runs, _TARGETS[game])
    result.figures["games_finished"] = sum(table.finished for table in tables) - before
    result.figures["openers"] = sum(table.openers for table in tables)
    result.figures["stored_actions"] = seating.check_stored(server, tables)
    return [result]


async def spectators(stage: Stage) -> list[Row]:
    count = stage.sizes.spectators
    server, clients = await _server(stage, seating.names(1))
    table = await seating.game_table(clients, 0, "eladin", "text")
    await drive.head_start([table], 100, 100)

    async def watch(number: int) -> Client:
        client = await clients.logged_in("text", f"gast Zaungast{number}")
        await client.do(f"gehe {table.room}", b"Du schaust zu")
        client.ignore()
        return client

    await all_of(watch(number) for number in range(count))
    floor, floor_clients = await stage.reference("floor")
    members = await seating.reference_room(floor_clients, 0, SEATS + count)
    for member in members[SEATS:]:
        member.ignore()
    runs = await take_turns(
        stage, floor=(floor, [ChatTable(members[:SEATS])]), tafelrunde=(server, [table])
    )
    _check(server, clients)
    seating.check_stored(server, [table])
    load = f"one Eladin table, {count:,} spectators, colour text, saturated"
    return [_against_floor("CPU for each spectator", load, runs, 2, SEATS + count)]


async def _server(stage: Stage, accounts: list[str]) -> tuple[Server, Clients]:
    server = stage.server()
    server.add_accounts(accounts)
    await server.start(stage.prefix)
    return server, stage.clients(server)


async def _reference(stage: Stage, kind: str) -> Load:
    server, clients = await stage.reference(kind)
    count = stage.sizes.saturated_tables
    rooms = await all_of((seating.reference_room(clients, n) for n in range(count)), 20)
    return server, [ChatTable(members) for members in rooms]


async def take_turns(stage: Stage, **loads: Load) -> dict[str, Sequence[Sample]]:
    runs: dict[str, list[Sample]] = {name: [] for name in loads}
    for server, tables in loads.values():
        await drive.saturate(server, tables, stage.sizes.slice_seconds / 5)  # to warm up
    for _ in range(stage.sizes.repeats):
        for name, (server, tables) in loads.items():
            runs[name].append(await drive.saturate(server, tables, stage.sizes.slice_seconds))
    return dict(runs)


def _check(server: Server, clients: Clients) -> None:
    clients.check_nobody_dropped()
    server.check_log()


def _load(stage: Stage) -> str:
    return f"{stage.sizes.saturated_tables} tables of four, saturated"


def _against_floor(
    measure: str, load: str, runs: dict[str, Sequence[Sample]], most: float, sockets: int = 1
) -> Row:
    own, floor = cpu_us(runs["tafelrunde"]) / sockets, cpu_us(runs["floor"]) / sockets
    result = f"{own:.1f} µs = {own / floor:.2f} x {floor:.1f}"
    target = f"at most {most} x floor"
    return row(measure, load, result, target, own <= most * floor, runs=runs, ratio=own / floor)
