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
from tafelrunde.store import editions, rounds
from tafelrunde.store.rounds import Round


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
    db.execute(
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
    )
    rounds.delete(db, game.round.id)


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
