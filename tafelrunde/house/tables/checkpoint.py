"""Snapshots that spare a restart from replaying whole games.

A snapshot is only a shortcut. One that does not fit today's types is ignored, and the game is
replayed from its seed and actions, which are the truth.
"""

import hashlib
import operator
from collections.abc import Mapping
from functools import cache, reduce
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.game import AnyGame, Refusal
from tafelrunde.game.chance import salt_of
from tafelrunde.house.tables.running import RECENT_EVENTS, Counters, RunningGame
from tafelrunde.play.edition import edition_of
from tafelrunde.play.match import Match, Removed, Reseeded, StandInBegan, StandInEnded
from tafelrunde.play.record import Removal
from tafelrunde.store.unfinished import StoredGame, actions_of, log_line

ACTIONS_BETWEEN_CHECKPOINTS = 32


class _Snapshot(Struct):
    fingerprint: bytes
    seq: int
    position: int
    setup_chance: tuple[int, ...]
    seated: list[int]
    caught_up: dict[int, int]
    counters: Counters
    state_and_recent: msgspec.Raw
    typed: tuple[int, ...]
    absent: Mapping[int, Removal] = {}


class _Layout(Struct):
    fingerprint: bytes
    decoder: msgspec.msgpack.Decoder[Any]


def snapshot(game: RunningGame) -> bytes:
    recent = list(game.recent)
    if len(recent) > RECENT_EVENTS:  # the older ones are only for someone who has missed them
        heard = min((game.caught_up.get(s.number, 0) for s in game.people.values()), default=0)
        recent[:-RECENT_EVENTS] = [told for told in recent[:-RECENT_EVENTS] if told[0] > heard]
    own_types = msgspec.msgpack.encode((game.match.state, recent))
    return msgspec.msgpack.encode(
        _Snapshot(
            _layout(game.edition.game).fingerprint,
            game.seq,
            game.match.position,
            game.setup_chance,
            list(game.seats),
            game.caught_up,
            game.counters,
            msgspec.Raw(own_types),
            game.match.typed,
            game.match.absent,
        )
    )


def restore(stored: StoredGame) -> RunningGame:
    """The game after its last saved action."""
    game = _from_snapshot(stored)
    unplayed = stored.journal
    if game is None:
        game = RunningGame.begin(stored.setup, edition_of(*stored.edition))
        unplayed = stored.log + stored.journal
    for action in actions_of(unplayed):
        match = game.match.play(action.seat, action.line, action.by)
        if isinstance(match, Refusal) or match.drawn != action.chance:
            raise ValueError(f"action {game.seq} does not replay as it was stored")
        line = log_line(action.seat, action.line, action.chance, action.by)
        game.advance(action.seat, action.line, line, match)
    for seat in game.seats.values():
        seat.question.predate()
    return game


def _from_snapshot(stored: StoredGame) -> RunningGame | None:
    edition = edition_of(*stored.edition)
    layout = _layout(edition.game)
    try:
        saved = msgspec.msgpack.decode(stored.checkpoint or b"", type=_Snapshot)
        if saved.fingerprint != layout.fingerprint:
            return None
        state, recent = layout.decoder.decode(saved.state_and_recent)
    except msgspec.DecodeError:
        return None
    salt = salt_of(word.text for word in stored.setup.words)
    match = Match(edition, stored.setup.seeds[-1], salt, state, saved.position, saved.typed)
    game = RunningGame(stored.setup, replace(match, drawn=saved.setup_chance, absent=saved.absent))
    for seat in game.seats.keys() - saved.seated:
        game.unseat(seat)
    game.skip_to(saved.seq)
    game.log += stored.log
    game.recent.extend(recent)
    game.caught_up = saved.caught_up
    game.counters = saved.counters
    return game


@cache
def _layout(game: AnyGame) -> _Layout:
    any_event = reduce(operator.or_, (*game.event_types, StandInBegan, StandInEnded), Removed)
    # `Reseeded` is no part of the fingerprint, or all snapshots of 1.1.0 would be ignored.
    schema = msgspec.json.encode(msgspec.json.schema(_shape(game, any_event)))
    decoder = msgspec.msgpack.Decoder(_shape(game, any_event | Reseeded))
    return _Layout(hashlib.sha256(schema).digest()[:8], decoder)


def _shape(game: AnyGame, any_event: Any) -> Any:
    return tuple[game.state_type, list[tuple[int, any_event]]]  # type: ignore[name-defined]
