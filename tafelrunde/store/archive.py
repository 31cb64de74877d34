"""Games that are over."""

import zlib
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from tafelrunde.game import Result
from tafelrunde.game.chance import commitment
from tafelrunde.play.edition import Edition
from tafelrunde.play.record import RECORD_FORMAT, Ending, Record, RecordedPlayer, checksum
from tafelrunde.store import careers, editions, rounds, standings
from tafelrunde.store.placings import placing_of
from tafelrunde.store.rounds import Round
from tafelrunde.store.rows import insert, marks


class Finished(Struct, frozen=True):
    round: Round
    edition: Edition
    setup_chance: tuple[int, ...]
    log: bytes
    ended: int
    ending: Ending
    result: Result | None
    counters: Sequence[Mapping[str, int]]
    """The sums of `Rules.tally`, by seat."""


def finish(db: Connection, game: Finished) -> None:
    """Move a round to the archive. The transaction and the id make it count exactly once."""
    inserted = db.execute(
        "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game.round.id,
            editions.keep(db, game.edition),
            msgspec.json.encode(game.round).decode(),
            game.ended,
            game.ending,
            None if game.result is None else msgspec.json.encode(game.result).decode(),
            msgspec.json.encode(game.setup_chance).decode(),
            zlib.compress(game.log),
        ),
    ).rowcount
    rounds.delete(db, game.round.id)
    if inserted:
        _credit(db, game)


def _credit(db: Connection, game: Finished) -> None:
    seated = zip(game.round.seats, game.round.entrants, strict=True)
    seat_of = {entrant.account: seat for seat, entrant in seated if entrant.account is not None}
    if not seat_of:
        return
    query = f"SELECT id FROM accounts WHERE id IN ({marks(len(seat_of))})"
    accounts = [account for (account,) in db.execute(query, tuple(seat_of))]  # some may be deleted
    insert(db, "participations", [(account, game.ended, game.round.id) for account in accounts])
    if game.result is None or not accounts:
        return
    name = game.edition.game.name
    placings = {account: placing_of(game.result, seat_of[account]) for account in accounts}
    counters = {account: game.counters[seat_of[account]] for account in accounts}
    careers.credit(db, name, placings, counters)
    standings.credit(db, name, placings, game.ended, solo=len(seat_of) == 1)


def record(db: Connection, game_id: int) -> Record | None:
    row = db.execute(
        "SELECT module, version, settings, round, ended, ending, result, setup_chance, log"
        " FROM games JOIN editions ON editions.id = edition WHERE games.id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    module, version, settings, stored_round, ended, ending, result, setup_chance, log = row
    round_ = msgspec.json.decode(stored_round, type=Round)
    actions = tuple(rounds.actions_of(zlib.decompress(log)))
    return Record(
        format=RECORD_FORMAT,
        id=game_id,
        game=module,
        rules_version=version,
        settings=msgspec.json.decode(settings),
        players=tuple(
            RecordedPlayer(seat, entrant.name, entrant.role, entrant.level is not None)
            for seat, entrant in zip(round_.seats, round_.entrants, strict=True)
        ),
        started=round_.started or ended,
        ended=ended,
        commitment=commitment(round_.seed),
        seed=round_.seed.hex(),
        words=tuple(word.text for word in round_.words),
        setup_chance=tuple(msgspec.json.decode(setup_chance)),
        actions=actions,
        checksum=checksum(actions),
        ending=ending,
        result=None if result is None else msgspec.json.decode(result),
    )
