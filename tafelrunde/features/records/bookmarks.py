"""Winding a finished game to one of its steps, and keeping each connection's place in it."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from tafelrunde.game import Refusal
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.session import Session
from tafelrunde.play.match import Match
from tafelrunde.play.record import Record
from tafelrunde.play.replay import Mismatch, name_action, replay

ACTIONS_AT_ONCE = 16

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
"""Lets one replay play one stretch in each turn of the loop, however many people wind."""


class Bookmark(Struct, frozen=True):
    """Where a viewer stands in a replay. It is all that is kept between two steps."""

    game_id: int
    step: int
    anchor: Match
    anchor_step: int
    """A position shortly before `step`, from which its neighbours are quick to reach."""


class _Open(NamedTuple):
    bookmark: Bookmark
    own_game: int | None
    """The viewer's own game in their room, when they last looked at the replay."""


@dataclass(eq=False)
class Bookmarks:
    """Each connection's open replay.

    Coming to a game of one's own closes it, since one could mistake the replay for that game.
    """

    _rooms: Rooms

    def __post_init__(self) -> None:
        self._open: WeakKeyDictionary[Session, _Open] = WeakKeyDictionary()
        self._rooms.changed.subscribe(self._close_outdated)

    def of(self, session: Session) -> Bookmark | None:
        return found.bookmark if (found := self._open.get(session)) else None

    def keep(self, session: Session, bookmark: Bookmark) -> None:
        self._open[session] = _Open(bookmark, _own_game(session))

    def _close_outdated(self, room: Room) -> None:
        for session, (_, own_game) in list(self._open.items()) if room.table else ():
            in_room = session.feed is not None and session.feed.room is room
            if in_room and _own_game(session) not in (None, own_game):
                del self._open[session]


def _own_game(session: Session) -> int | None:
    player, table = session.player, session.feed.room.table if session.feed else None
    if player and table and any(map(player.entered_as, table.game.setup.entrants)):
        return table.game.id
    return None


async def wait_for_turn() -> None:
    """Wait until this replay may play its next `ACTIONS_AT_ONCE` actions."""
    async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        await asyncio.sleep(0)


async def wind(record: Record, step: int, last: Bookmark | None) -> tuple[Match, Bookmark]:
    """The game after `step` actions. Raises `UnknownGame` or `Mismatch`."""
    if last and last.game_id == record.id and last.anchor_step <= step:
        anchor, anchor_step = last.anchor, last.anchor_step
    else:
        anchor, anchor_step = next(replay(record)), 0
    while step - anchor_step >= ACTIONS_AT_ONCE:
        await wait_for_turn()
        anchor = _play(record, anchor, anchor_step, anchor_step + ACTIONS_AT_ONCE)
        anchor_step += ACTIONS_AT_ONCE
    return _play(record, anchor, anchor_step, step), Bookmark(record.id, step, anchor, anchor_step)


def _play(record: Record, match: Match, start: int, stop: int) -> Match:
    for index, action in enumerate(record.actions[start:stop], start):
        outcome = match.play(action.seat, action.line, action.by)
        if isinstance(outcome, Refusal) or outcome.drawn != action.chance:
            raise Mismatch(f"{name_action(record, index)} does not replay as it was stored")
        match = outcome
    return match
