"""Bots' games to measure with. Their seeds are of a form that no training uses."""

import hashlib
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import msgspec

from tafelrunde.game.chance import commitment
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.record import RECORD_FORMAT, Record, RecordedPlayer, checksum
from tafelrunde.play.selfplay import bots_of, default_roles, play_on


class Played(NamedTuple):
    record: Record
    """Its players are named after their bots."""
    states: list[Any]
    """The set-up, and the state after each action."""
    wins: dict[int, float]
    """By seat, the share of the win."""


def play(edition: Edition, bots: Sequence[str], seed: int, number: int) -> Played:
    """One game of these bots, which take their seats in order."""
    name = f"targets {seed} {number} {' '.join(bots)}"
    seats = dict(zip(edition.game.seating(len(bots)), bots, strict=True))
    roles, dice = default_roles(edition.game, list(seats)), hashlib.sha256(name.encode()).digest()
    first = Match.begin(edition, roles, dice)
    players = {seat: bots_of(edition)[bot] for seat, bot in seats.items()}
    actions, matches = zip(*play_on(first, players, Random(name)), strict=True)
    result = edition.rules.result(matches[-1].state)
    assert result is not None
    record = Record(
        format=RECORD_FORMAT,
        id=number,
        game=edition.module,
        rules_version=edition.version,
        settings=msgspec.json.decode(edition.settings_json),
        players=tuple(RecordedPlayer(s, bot, roles[s] or "", True) for s, bot in seats.items()),
        started=0,
        ended=0,
        commitment=commitment(dice),
        seed=dice.hex(),
        words=(),
        setup_chance=first.drawn,
        actions=actions,
        checksum=checksum(actions),
        ending="finished",
        result=msgspec.to_builtins(result),
    )
    wins = {seat: (seat in result.winners) / len(result.winners) for seat in seats}
    return Played(record, [match.state for match in (first, *matches)], wins)
