"""Filling a database with a year of accounts and finished games."""

import statistics
import tempfile
import time
import zlib
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from sqlite3 import Connection

from msgspec.structs import replace
from tqdm import tqdm

from tafelrunde.game import Level, Refusal
from tafelrunde.house.people.passwords import ARGON2ID
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.play.edition import Edition, current_edition
from tafelrunde.play.selfplay import default_roles
from tafelrunde.store import accounts, archive, unfinished
from tafelrunde.store.archive import Finished
from tafelrunde.store.folder import DataFolder
from tafelrunde.store.unfinished import Entrant, GameSetup

MODULES = ("eladin", "druiden")
PASSWORD = "geheim123"
PLAYERS = 4
VETERAN = 1
"""The account that sits in every nineteenth game."""
DISTINCT_GAMES = 30
YEAR_SECONDS = 365 * 86400


def name_of(account: int) -> str:
    return f"Spieler{account}"


def play(edition: Edition, level: Level, random: Random) -> Finished:
    seats = edition.game.seating(PLAYERS)
    roles = default_roles(edition.game, seats)
    entrants = tuple(Entrant(f"Bot-{seat}", roles[seat] or "", level=level) for seat in seats)
    running = RunningGame.begin(
        GameSetup(0, "bench", random.randbytes(32), entrants, (), seats), edition
    )
    while running.turn:
        seat = running.turn[0]
        line = edition.bot(level).choose(running.view(seat), running.legal(seat), random)
        match = running.match.play(seat, line)
        assert not isinstance(match, Refusal)
        running.advance(seat, line, unfinished.log_line(seat, line, match.drawn), match)
    result, log = edition.rules.result(running.match.state), bytes(running.log)
    return Finished(
        running.setup, edition, running.setup_chance, log, 0, "finished", result, running.counters
    )


def refiled(game: Finished, game_id: int, ended: int, people: Sequence[int]) -> Finished:
    """The same moves under another number, with these accounts in the first seats."""
    entrants = list(game.setup.entrants)
    for place, account in enumerate(people):
        entrants[place] = Entrant(name_of(account), entrants[place].role, account)
    setup = replace(game.setup, id=game_id, entrants=tuple(entrants), started=ended - 1200)
    return replace(game, setup=setup, ended=ended)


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
