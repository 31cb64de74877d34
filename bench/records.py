"""The commands about past games on a large database: `python -m bench.records`."""

import argparse
import asyncio
import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import uvloop

from bench.filling import (
    DISTINCT_GAMES,
    MODULES,
    PASSWORD,
    PLAYERS,
    VETERAN,
    YEAR_SECONDS,
    build,
    last_ranked,
    name_of,
    people_in,
    play,
    refiled,
)
from tafelrunde.app import App
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.features.records import history
from tafelrunde.features.records.past_games import GAMES_ON_A_PAGE
from tafelrunde.house.runtime.clock import SystemClock
from tafelrunde.house.sessions.link import Client
from tafelrunde.store.database import Database
from tafelrunde.store.folder import DATABASE_FILE, DataFolder

# Scripts import these from here too.
__all__ = ["DISTINCT_GAMES", "MODULES", "PLAYERS", "YEAR_SECONDS", "people_in", "play", "refiled"]

REPEATS = 20


class Terminal:
    """A colour terminal with GMCP, so that both the text and the data are rendered."""

    address = "127.0.0.1"

    def __init__(self, app: App) -> None:
        self._answer = b""
        self._answered = asyncio.Event()
        self._session = app.connect(self)
        self._session.client_changed(Client(colour=True, charset="utf-8", gmcp=True))

    def write(self, data: bytes, prompt: bytes = b"", hide_input: bool = False) -> None:
        if b"Command.Done" in data:
            self._answer = data
            self._answered.set()

    def close(self) -> None:
        pass

    async def do(self, line: str) -> None:
        self._answered.clear()
        self._session.line_received(line)
        await self._answered.wait()
        if b'Command.Done {"ok":true}' not in self._answer:
            raise RuntimeError(f"{line!r} was refused: {self._answer!r}")


class Cost(NamedTuple):
    """Seconds. CPU time is that of all threads, and other programs do not add to it."""

    wall: float
    cpu: float


async def cost_of(work: Awaitable[None]) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    await work
    return Cost(time.perf_counter() - wall, time.process_time() - cpu)


async def _watch_loop(gaps: list[Cost]) -> None:
    """Note what passes between the rings of a one-millisecond timer."""
    while True:
        gaps.append(await cost_of(asyncio.sleep(0.001)))


async def _time(terminal: Terminal, line: str, *before: str) -> None:
    costs: list[Cost] = []
    gaps: list[Cost] = []
    watcher = asyncio.create_task(_watch_loop(gaps))
    for _ in range(REPEATS):
        for other in before:
            await terminal.do(other)
        costs.append(await cost_of(terminal.do(line)))
        await asyncio.sleep(0.003)
    watcher.cancel()
    figures = (
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.wall for cost in costs),
        max(cost.wall for cost in costs),
        max(gap.cpu for gap in gaps),
        max(gap.wall for gap in gaps),
    )
    print(f"  {line:<26}" + "".join(f"{1000 * seconds:10.1f}" for seconds in figures))


async def measure(config_file: Path, last: int, longest: dict[str, tuple[int, int]]) -> None:
    config = load_config(config_file)
    with closing(DataFolder(Path(config.data_dir))) as folder:
        app = App(config, load_editions(config, config_file), Database(folder), SystemClock())
        await app.open()
        gc.freeze()
        terminal = Terminal(app)
        await terminal.do(f"verbinde {name_of(last)} {PASSWORD}")
        columns = ("CPU", "median", "longest", "stall CPU", "stall")
        print(f"{'Milliseconds':<28}" + "".join(f"{column:>10}" for column in columns))
        print("The last-ranked player")
        for line in ("bestenliste", "bestenliste monat", "bestenliste wertung", "statistik"):
            await _time(terminal, line)
        terminal = Terminal(app)
        await terminal.do(f"verbinde {name_of(VETERAN)} {PASSWORD}")
        games = await app.database.read(history.count, VETERAN)
        print(f"A player with {games} games")
        for line in ("statistik", "partien", f"partien {max(1, games // GAMES_ON_A_PAGE)}"):
            await _time(terminal, line)
        for module, (game_id, actions) in longest.items():
            print(f"The longest game of {module}, {actions} actions")
            start, end = f"partie {game_id}", f"partie {game_id} ende"
            await _time(terminal, start)
            await _time(terminal, end, start)
            await _time(terminal, "zurueck", end)
            await _time(terminal, "vor", end, "zurueck")
            await _time(terminal, f"{start} export")
        await app.close()


def start_up(config_file: Path) -> Cost:
    """The CPU time includes the stop."""
    command = [sys.executable, "server.py", "--config", str(config_file), "--port", "0"]
    began, cpu = time.perf_counter(), _cpu_of_children()
    root = Path(__file__).parent.parent
    with subprocess.Popen(
        command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout is not None
        line, seconds = server.stdout.readline(), time.perf_counter() - began
        server.terminate()
    if not line.startswith("listening"):
        raise RuntimeError("the server did not start")
    return Cost(seconds, _cpu_of_children() - cpu)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _print_start_up(what: str, config_file: Path) -> None:
    wall, cpu = map(statistics.median, zip(*(start_up(config_file) for _ in range(5)), strict=True))
    print(f"Start to listening, {what}: {wall:.2f} s, {cpu:.2f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="accounts, and also games")
    size = parser.parse_args().size
    if size < 100:
        parser.error("--size must be at least 100")
    with tempfile.TemporaryDirectory() as path:
        data, config_file = Path(path, "data"), Path(path, "config.yaml")
        config_file.write_text("limits: {commands_per_second: 0}")
        _print_start_up("empty", config_file)
        with closing(DataFolder(data)) as folder, closing(folder.connect()) as db:
            longest, last = build(db, size), last_ranked(db)
        print(f"{size} accounts and games: {(data / DATABASE_FILE).stat().st_size / 1e6:.0f} MB")
        _print_start_up("full", config_file)
        uvloop.run(measure(config_file, last, longest))


if __name__ == "__main__":
    main()
