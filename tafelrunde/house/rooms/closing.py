"""Closing temporary rooms that have stood empty and unused for a while."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig

_SECONDS_FOR_A_PARKED_GAME = 5
"""A parked game's room closes this soon, since anyone can have one made by asking to see it."""


@dataclass(eq=False)
class RoomCloser:
    _config: LiveConfig
    _clock: Clock
    _close: Callable[[GameRoom], None]

    def __post_init__(self) -> None:
        self._unused: dict[Room, tuple[float, Alarm]] = {}
        """Since when each room has been unused, and the alarm that closes it."""

    def review(self, room: Room, extra_seconds: float = 0) -> None:
        """Start or stop the room's countdown. Call it whenever its use may have changed."""
        if not isinstance(room, GameRoom) or not room.temporary or room.in_use:
            self._forget(room)
            return
        now = self._clock.now()
        since, alarm = self._unused.setdefault(room, (now + extra_seconds, Alarm(self._clock)))
        seconds = self._config.current.idle.room_seconds
        if room.running and not room.opened:
            seconds = min(seconds, _SECONDS_FOR_A_PARKED_GAME)
        due = since + seconds
        if now < due or not self.close_if_unused(room):
            alarm.ring_by(due if now < due else now + 1, partial(self.review, room))

    def close_if_unused(self, room: GameRoom) -> bool:
        """Close a temporary room at once if it is unused, and return whether it was closed."""
        if not room.temporary or room.in_use or room.pending_changes:
            return False
        room.temporary = False  # so that it is not closed twice
        self._forget(room)
        self._close(room)
        return True

    def _forget(self, room: Room) -> None:
        if unused := self._unused.pop(room, None):
            unused[1].cancel()
