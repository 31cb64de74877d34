"""Winding a finished game to one of its steps, a little at a time."""

import asyncio
from weakref import WeakKeyDictionary

from msgspec import Struct

from tafelrunde.game import Refusal
from tafelrunde.play.match import Match
from tafelrunde.play.record import Record
from tafelrunde.play.replay import Mismatch, name_action, replay

ACTIONS_AT_ONCE = 16

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
"""However many people wind, each turn of the loop plays one stretch for one of them."""


class Bookmark(Struct, frozen=True):
    """Where a viewer stands in a replay. It is all that is kept between two steps."""

    game_id: int
    step: int
    anchor: Match
    anchor_step: int
    """A position shortly before `step`, from which its neighbours are quick to reach."""


async def wind(record: Record, step: int, last: Bookmark | None) -> tuple[Match, Bookmark]:
    """The game after `step` actions. Raises `UnknownGame` or `Mismatch`."""
    if last and last.game_id == record.id and last.anchor_step <= step:
        anchor, anchor_step = last.anchor, last.anchor_step
    else:
        anchor, anchor_step = next(replay(record)), 0
    while step - anchor_step >= ACTIONS_AT_ONCE:
        async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            anchor = _play(record, anchor, anchor_step, anchor_step + ACTIONS_AT_ONCE)
            anchor_step += ACTIONS_AT_ONCE
            await asyncio.sleep(0)
    return _play(record, anchor, anchor_step, step), Bookmark(record.id, step, anchor, anchor_step)


def _play(record: Record, match: Match, start: int, stop: int) -> Match:
    for index, action in enumerate(record.actions[start:stop], start):
        outcome = match.play(action.seat, action.line, action.by)
        if isinstance(outcome, Refusal) or outcome.drawn != action.chance:
            raise Mismatch(f"{name_action(record, index)} does not replay as it was stored")
        match = outcome
    return match
