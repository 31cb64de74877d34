"""Playing a recorded game again, step by step."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from tafelrunde.game import Refusal
from tafelrunde.play.edition import edition_of
from tafelrunde.play.match import Match
from tafelrunde.play.record import Record


class Mismatch(Exception):
    """The record is not what its seed and its rules give. The message names the difference."""


def replay(record: Record) -> Iterator[Match]:
    """The match after set-up, then after each action. Raises `UnknownGame` or `Mismatch`."""
    edition = edition_of(record.game, record.rules_version, msgspec.json.encode(record.settings))
    role_of = {player.seat: player.role for player in record.players}
    roles = [role_of.get(seat) for seat in range(edition.game.max_players)]
    match = Match.begin(edition, roles, bytes.fromhex(record.seed), record.words)
    match = replace(match, next_seeds=tuple(bytes.fromhex(each.seed) for each in record.reseeds))
    yield match
    for index, action in enumerate(record.actions):
        outcome = match.play(action.seat, action.line, action.by)
        if isinstance(outcome, Refusal):
            raise Mismatch(f"{name_action(record, index)}: the rules refuse it ({outcome.code})")
        match = outcome
        yield match


def name_action(record: Record, index: int) -> str:
    action = record.actions[index]
    return f"action {index + 1} (seat {action.seat}, {action.line[:60]!r})"
