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
import zlib
from collections.abc import Awaitable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from sqlite3 import Connection
from typing import NamedTuple

import uvloop
from msgspec.structs import replace
from tqdm import tqdm

from tafelrunde.commands.interpreter import Interpreter
from tafelrunde.commands.records.past_games import GAMES_ON_A_PAGE
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.game import Level, Refusal
from tafelrunde.house.house import House
from tafelrunde.house.people.passwords import ARGON2ID
from tafelrunde.house.runtime.clock import SystemClock
from tafelrunde.house.services import Services
from tafelrunde.house.sessions.link import Client
from tafelrunde.house.tables.sitting import Sitting
from tafelrunde.play.edition import Edition, current_edition
from tafelrunde.play.selfplay import default_roles
from tafelrunde.store import accounts, archive, history, rounds
from tafelrunde.store.archive import Finished
from tafelrunde.store.database import Database
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tafelrunde.store.rounds import Entrant, Round

MODULES = ("eladin", "druiden")
PASSWORD = "geheim123"
PLAYERS = 4
VETERAN = 1
"""The account that sits in every nineteenth game."""
DISTINCT_GAMES = 30
YEAR_SECONDS = 365 * 86400
REPEATS = 20


def name_of(account: int) -> str:
    return f"Spieler{account}"


def play(edition: Edition, level: Level, random: Random) -> Finished:
    seats = edition.game.seating(PLAYERS)
    roles = default_roles(edition.game, seats)
    entrants = tuple(Entrant(f"Bot-{seat}", roles[seat] or "", level=level) for seat in seats)
    sitting = Sitting.begin(Round(0, "bench", random.randbytes(32), entrants, (), seats), edition)
    while sitting.turn:
        seat = sitting.turn[0]
        line = edition.bot(level).choose(sitting.view(seat), sitting.legal(seat), random)
        match = sitting.match.play(seat, line)
        assert not isinstance(match, Refusal)
        sitting.advance(seat, line, rounds.log_line(seat, line, match.drawn), match)
    result, log = edition.rules.result(sitting.match.state), bytes(sitting.log)
    return Finished(
        sitting.round, edition, sitting.setup_chance, log, 0, "finished", result, sitting.counters
    )


def refiled(game: Finished, game_id: int, ended: int, people: Sequence[int]) -> Finished:
    """The same moves under another number, with these accounts in the first seats."""
    entrants = list(game.round.entrants)
    for place, account in enumerate(people):
        entrants[place] = Entrant(name_of(account), entrants[place].role, account)
    round_ = replace(game.round, id=game_id, entrants=tuple(entrants), started=ended - 1200)
    return replace(game, round=round_, ended=ended)


def people_in(game_id: int, size: int, random: Random) -> list[int]:
    """One account in a fifth of the games, and four in the rest."""
    people = random.sample(range(VETERAN + 1, size + 1), 1 if game_id % 5 == 0 else PLAYERS)
    if game_id % 19 == 0:
        people[0] = VETERAN
    return people


def build(db: Connection, size: int) -> dict[str, tuple[int, int]]:
    """Store the accounts and games, and give each kind's longest game as number and actions."""
    random, now, password_hash = Random(1), int(time.time()), ARGON2ID.hash(PASSWORD)
    editions = [current_edition(module, {}, Path()) for module in MODULES]
    pools = [[play(e, "mittel", random) for _ in range(DISTINCT_GAMES)] for e in editions]
    db.execute("BEGIN")
    for account in range(1, size + 1):
        accounts.create(db, name_of(account).lower(), name_of(account), password_hash, now)
    for game_id in tqdm(range(1, size + 1), unit=" games", disable=None):
        ended = now - YEAR_SECONDS * (size - game_id) // size
        game = random.choice(pools[game_id % len(pools)])
        archive.finish(db, refiled(game, game_id, ended, people_in(game_id, size, random)))
    longest = {}
    for game_id, (edition, pool) in enumerate(zip(editions, pools, strict=True), size + 1):
        aimless = [play(edition, "zufall", random) for _ in range(200)]
        game = max(pool + aimless, key=lambda game: game.log.count(b"\n"))
        archive.finish(db, refiled(game, game_id, now, [VETERAN]))
        longest[edition.module] = game_id, game.log.count(b"\n")
    db.execute("COMMIT")
    for pool in pools:
        _print_size(pool)
    return longest


def _print_size(pool: Sequence[Finished]) -> None:
    """How much a database of its own grows for each game, with indexes, slack and standings."""
    count = 2000
    with tempfile.TemporaryDirectory() as path, closing(DataFolder(Path(path))) as folder:
        with closing(folder.connect()) as db:
            db.execute("BEGIN")
            for account in range(1, PLAYERS + 1):
                accounts.create(db, str(account), name_of(account), "", 0)
            empty = _bytes_used(db)
            for game_id in range(1, count + 1):
                game = pool[game_id % len(pool)]
                archive.finish(db, refiled(game, game_id, int(time.time()), range(1, PLAYERS + 1)))
            stored = (_bytes_used(db) - empty) / count
        actions = statistics.mean(game.log.count(b"\n") for game in pool)
        packed = statistics.mean(len(zlib.compress(game.log)) for game in pool)
        print(
            f"{pool[0].edition.module}: {stored:.0f} bytes for a game, "
            f"{packed:.0f} of them for its {actions:.0f} actions"
        )


def _bytes_used(db: Connection) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(db.execute(query).fetchone()[0])


def last_ranked(db: Connection) -> int:
    query = (
        "SELECT account FROM standings WHERE list = 'main' GROUP BY account"
        " ORDER BY count(*) DESC, sum(score) LIMIT 1"
    )
    return int(db.execute(query).fetchone()[0])


class Terminal:
    """A colour terminal with GMCP, so that both the text and the data are rendered."""

    address = "127.0.0.1"

    def __init__(self, house: House) -> None:
        self._answer = b""
        self._answered = asyncio.Event()
        self._session = house.connect(self)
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
        services = Services(config, Database(folder), SystemClock())
        house = House(services, load_editions(config, config_file), Interpreter())
        await house.open()
        gc.freeze()
        terminal = Terminal(house)
        await terminal.do(f"verbinde {name_of(last)} {PASSWORD}")
        columns = ("CPU", "median", "longest", "stall CPU", "stall")
        print(f"{'Milliseconds':<28}" + "".join(f"{column:>10}" for column in columns))
        print("The last-ranked player")
        for line in ("bestenliste", "bestenliste monat", "bestenliste wertung", "statistik"):
            await _time(terminal, line)
        terminal = Terminal(house)
        await terminal.do(f"verbinde {name_of(VETERAN)} {PASSWORD}")
        games = await services.database.read(history.count, VETERAN)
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
        await house.close()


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
    sys.setswitchinterval(0.001)  # as in the server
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
