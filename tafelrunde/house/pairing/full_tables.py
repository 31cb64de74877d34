"""Clears a full sign-up that nobody starts, which would block a permanent room for ever."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.house.notices import TableFull
from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.runtime.clock import Clock, Timer
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.store.database import StoreError


@dataclass(eq=False)
class FullTables:
    """Warns a full table's players after `idle.kick_seconds`; signs them off after twice that."""

    _config: LiveConfig
    _clock: Clock
    _tasks: Tasks
    _locations: Locations
    _bookings: Bookings

    def __post_init__(self) -> None:
        self._timers: dict[GameRoom, Timer] = {}
        self._bookings.changed.subscribe(self._review)
        self._locations.freed.subscribe(self._review)

    def _review(self, room: GameRoom) -> None:
        full = len(room.entrants) >= room.edition.game.max_players
        if not full or room.temporary or room.running:
            if timer := self._timers.pop(room, None):
                timer.cancel()
        elif room not in self._timers:
            idle = self._config.current.idle
            wait = idle.kick_seconds + (0 if room.present else idle.grace_seconds)
            self._timers[room] = self._clock.call_later(wait, partial(self._warn, room))

    def _warn(self, room: GameRoom) -> None:
        seconds = self._config.current.idle.kick_seconds
        room.notify(TableFull(round(seconds)))
        self._timers[room] = self._clock.call_later(
            seconds, lambda: self._tasks.spawn(self._clear(room))
        )

    async def _clear(self, room: GameRoom) -> None:
        async with self._bookings.exclusive(room):
            if self._timers.pop(room, None):
                with suppress(StoreError):  # then its time begins anew
                    await self._bookings.clear(room)
                self._review(room)
