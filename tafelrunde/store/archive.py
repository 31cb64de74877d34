"""Games that are over."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.game import Result
from tafelrunde.game.chance import commitment
from tafelrunde.play.edition import Edition
from tafelrunde.play.record import (
    RECORD_FORMAT,
    Ending,
    Record,
    RecordedPlayer,
    RecordedSeed,
    checksum,
)
from tafelrunde.store import careers, credits, editions, unfinished
from tafelrunde.store.accounts import made_of
from tafelrunde.store.credits import Award
from tafelrunde.store.placings import placing_of
from tafelrunde.store.ratings import Skill
from tafelrunde.store.rows import insert, marks
from tafelrunde.store.unfinished import GameSetup


class Finished(Struct, frozen=True):
    setup: GameSetup
    edition: Edition
    setup_chance: tuple[int, ...]
    log: bytes
    ended: int
    ending: Ending
    result: Result | None
    counters: Sequence[Mapping[str, int]]
    """The sums of `Rules.tally`, by seat."""
    also: Sequence[Callable[[Connection], None]] = ()
    """What features store together with the end, such as a tournament's points."""


def finish(db: Connection, game: Finished) -> dict[int, Award]:
    """Move a game to the archive, and return what it has put on the lists, by seat.

    The transaction and the id make it count exactly once.
    """
    inserted = db.execute(
        "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game.setup.id,
            editions.keep(db, game.edition),
            msgspec.json.encode(game.setup).decode(),
            game.ended,
            game.ending,
            None if game.result is None else msgspec.json.encode(game.result).decode(),
            msgspec.json.encode(game.setup_chance).decode(),
            zlib.compress(game.log),
        ),
    ).rowcount
    unfinished.delete(db, game.setup.id)
    for change in game.also:
        change(db)
    return _credit(db, game) if inserted else {}


def _credit(db: Connection, game: Finished) -> dict[int, Award]:
    seated = zip(game.setup.seats, game.setup.entrants, strict=True)
    seat_of = {entrant.account: seat for seat, entrant in seated if entrant.account is not None}
    # A guest who has made an account meanwhile keeps the game, though it counts on no list.
    guests = (e.guest_code_hash for e in game.setup.entrants if e.guest_code_hash and not e.account)
    former_guests = filter(None, (made_of(db, code_hash) for code_hash in guests))
    insert(
        db, "participations", [(account, game.ended, game.setup.id) for account in former_guests]
    )
    if not seat_of:
        return {}
    query = f"SELECT id FROM accounts WHERE id IN ({marks(len(seat_of))})"
    accounts = [account for (account,) in db.execute(query, tuple(seat_of))]  # some may be deleted
    insert(db, "participations", [(account, game.ended, game.setup.id) for account in accounts])
    if game.result is None:
        return {}
    counted = {
        account: placing_of(game.result, seat)
        for account, seat in seat_of.items()
        if seat not in game.setup.uncounted
    }
    placings = {account: counted[account] for account in accounts if account in counted}
    name = game.edition.game.name
    careers.credit(db, name, placings, {a: game.counters[seat_of[a]] for a in placings})
    erased = {e.account: Skill(*e.skill) for e in game.setup.entrants if e.account and e.skill}
    scripts = [e.account for e in game.setup.entrants if e.account and e.script]
    given = credits.award(
        db, game.setup.id, name, counted, placings.keys(), erased, game.ended, scripts
    )
    return {seat_of[account]: award for account, award in given.items()}


def record(db: Connection, game_id: int) -> Record | None:
    row = db.execute(
        "SELECT module, version, settings, round, ended, ending, result, setup_chance, log"
        " FROM games JOIN editions ON editions.id = edition WHERE games.id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    module, version, settings, setup_json, ended, ending, result, setup_chance, log = row
    setup = unfinished.decode(setup_json)
    actions = tuple(unfinished.actions_of(zlib.decompress(log)))
    return Record(
        format=1 if setup.slow is None and not setup.reseeds else RECORD_FORMAT,
        id=game_id,
        game=module,
        rules_version=version,
        settings=msgspec.json.decode(settings),
        players=tuple(
            RecordedPlayer(seat, entrant.name, entrant.role, entrant.level is not None)
            for seat, entrant in zip(setup.seats, setup.entrants, strict=True)
        ),
        started=setup.started or ended,
        ended=ended,
        commitment=commitment(setup.seed),
        seed=setup.seed.hex(),
        words=tuple(word.text for word in setup.words),
        setup_chance=tuple(msgspec.json.decode(setup_chance)),
        actions=actions,
        checksum=checksum(actions),
        ending=ending,
        result=None if result is None else msgspec.json.decode(result),
        reseeds=tuple(RecordedSeed(commitment(seed), seed.hex()) for seed in setup.reseeds),
        slow=setup.slow,
    )


def setup_of(db: Connection, game_id: int) -> GameSetup | None:
    row = db.execute("SELECT round FROM games WHERE id = ?", (game_id,)).fetchone()
    return unfinished.decode(row[0]) if row else None


class EndedGame(Struct, frozen=True):
    setup: GameSetup
    module: str
    ended: int
    result: Result | None


_ENDED = (
    "SELECT round, module, games.ended, result FROM games JOIN editions ON editions.id = edition"
)


def ended_game(db: Connection, game_id: int) -> EndedGame | None:
    row = db.execute(f"{_ENDED} WHERE games.id = ?", (game_id,)).fetchone()
    return _ended_game(*row) if row else None


def ended_since(db: Connection, account: int, since: float, most: int) -> list[EndedGame]:
    """The latest of an account's games that have ended after that Unix time."""
    rows = db.execute(
        f"{_ENDED} WHERE games.id IN (SELECT game_id FROM participations AS own"
        " WHERE account = ? AND own.ended > ? ORDER BY own.ended DESC LIMIT ?)",
        (account, since, most),
    )
    return [_ended_game(*row) for row in rows]


def _ended_game(setup: str, module: str, ended: int, result: str | None) -> EndedGame:
    decoded = msgspec.json.decode(result, type=Result) if result else None
    return EndedGame(unfinished.decode(setup), module, ended, decoded)
