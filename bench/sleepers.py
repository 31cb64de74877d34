"""Filling a database with sleeping games, as copies of a few that have really been played."""

from random import Random
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from bench.process import ROOT
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.game import Refusal
from tafelrunde.house.pairing.entrants import with_roles
from tafelrunde.house.rooms.rooms import annex_id
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.clocks import time_control
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.tables import MOST_PARKED
from tafelrunde.play.edition import Edition
from tafelrunde.store import parking, unfinished
from tafelrunde.store.parking import ParkedSeat, Parking, Wait
from tafelrunde.store.unfinished import Entrant, GameSetup, TableOptions, TimeControl

_PLAYERS = 2
_ORIGINALS = 40


class _Original(Struct):
    game: RunningGame
    checkpoint: tuple[int, bytes, bytes] | None
    since: list[tuple[int, bytes]]
    """The actions after the checkpoint, each with its `seq`."""


def names(games: int) -> list[str]:
    """Each has as many games as a player may."""
    return [f"Schlaefer{number}" for number in range(-(-games // MOST_PARKED) * _PLAYERS)]


def fill(db: Connection, games: int, druiden_share: float, actions: tuple[int, int]) -> None:
    """Their ids count from 1. The accounts of `names` must be there."""
    path, random = ROOT / "config.yaml", Random(0)
    config = load_config(path)
    editions = {edition.game.name: edition for edition in load_editions(config, path).values()}
    originals = [
        _play(
            editions["druiden" if number < druiden_share * _ORIGINALS else "eladin"],
            time_control(config),
            random.randint(*actions),
            random,
        )
        for number in range(_ORIGINALS)
    ]
    accounts = dict(db.execute("SELECT name, id FROM accounts"))
    people = [(name, accounts[name]) for name in names(games)]
    for number in range(games):
        first = number // MOST_PARKED * _PLAYERS
        _copy(db, random.choice(originals), number + 1, people[first : first + _PLAYERS])


def let_time_run_out(db: Connection, game_ids: list[int]) -> None:
    """As if the reminder had been given a day ago."""
    rows = [(game_id,) for game_id in game_ids]
    db.executemany("UPDATE parked SET due = 0 WHERE round = ?", rows)
    db.executemany("UPDATE seats SET deadline = 0, reminded = 1 WHERE round = ? AND deadline", rows)


def _play(edition: Edition, clock: TimeControl, actions: int, random: Random) -> _Original:
    """With random moves, and then on to where a person has a choice."""
    entrants = with_roles(edition, (Entrant("", account=n) for n in range(_PLAYERS)))
    seats, options = edition.game.seating(_PLAYERS), TableOptions(clock="fern")
    setup = GameSetup(0, "", random.randbytes(32), entrants, (), seats, 1, clock, options)
    game = RunningGame.begin(setup, edition)
    original = _Original(game, None, [])
    while game.turn and (game.seq <= actions or len(game.waiting) < len(game.turn)):
        if game.seq % checkpoint.ACTIONS_BETWEEN_CHECKPOINTS == 0:
            original = _Original(game, (game.seq, bytes(game.log), checkpoint.snapshot(game)), [])
        seat = game.turn[0]
        forced = game.rules.automatic(game.match.state, seat)
        line = forced or random.choice(game.legal(seat))
        match = game.match.play(seat, line, "automatik" if forced else None)
        assert not isinstance(match, Refusal)
        entry = unfinished.log_line(seat, line, match.drawn, "automatik" if forced else None)
        game.advance(seat, line, entry, match)
        original.since.append((game.seq, entry))
    return original if game.turn else _play(edition, clock, actions // 2, random)


def _copy(db: Connection, original: _Original, id_: int, people: list[tuple[str, int]]) -> None:
    game = original.game
    entrants = tuple(
        replace(entrant, name=name, account=account)
        for entrant, (name, account) in zip(game.setup.entrants, people, strict=True)
    )
    setup = replace(game.setup, id=id_, room=annex_id(id_), entrants=entrants)
    unfinished.save(db, setup, game.edition)
    if original.checkpoint:
        unfinished.checkpoint(db, id_, *original.checkpoint)
    db.executemany("INSERT INTO stragglers VALUES (?, ?, ?)", [(id_, *a) for a in original.since])
    seats = {
        seat: ParkedSeat(entrant.identity or "", game.caught_up.get(seat, 0))
        for seat, entrant in zip(setup.seats, entrants, strict=True)
    }
    waits = dict.fromkeys(game.turn, Wait(0, 3 * DAY))
    parking.save(db, id_, Parking(waits, 2 * DAY), seats, 0)
