"""A sign-up expires if its player stays away, or if it has only bots and nobody joins them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.store.database import StoreError

_Deadlines = dict[Player | None, float]
"""When each absent player's sign-up expires. The key None is for bots that are left alone."""


@dataclass(eq=False)
class SignupExpiry:
    _config: LiveConfig
    _clock: Clock
    _tasks: Tasks
    _outage: Outage
    _roster: Roster
    _locations: Locations
    _bookings: Bookings

    def __post_init__(self) -> None:
        self._watched: dict[GameRoom, tuple[_Deadlines, Alarm]] = {}
        self._bookings.changed.subscribe(self.review)
        self._outage.ended.subscribe(lambda _: self._review_all())

    def review(self, room: GameRoom) -> None:
        """Update the room's deadlines. Call it when an entrant may have come or gone."""
        now, patience = self._clock.now(), self._config.current.idle.kick_seconds
        players = [player for e in room.entrants if (player := self._roster.of(e))]
        since: _Deadlines = {
            p: max(now, p.grace_until) for p in players if not self._roster.is_online(p)
        }
        if room.next_game and not players:
            since[None] = now
        known, alarm = self._watched.pop(room, ({}, Alarm(self._clock)))
        if deadlines := {who: known.get(who, at + patience) for who, at in since.items()}:
            self._watched[room] = deadlines, alarm
            alarm.ring_by(min(deadlines.values()), partial(self._ring, room))
        else:
            alarm.cancel()

    async def player_left(self, room: GameRoom, player: Player) -> None:
        """Start the deadline of a player who has gone, once any pending sign-up is saved."""
        async with self._bookings.exclusive(room):
            self.review(room)
            self._locations.release(player)

    def _review_all(self) -> None:
        for room in list(self._watched):
            self.review(room)

    def _ring(self, room: GameRoom) -> None:
        if not self._outage.halts_play:
            self._tasks.spawn(self._expire(room))

    async def _expire(self, room: GameRoom) -> None:
        async with self._bookings.exclusive(room):
            deadlines = self._watched[room][0] if room in self._watched else {}
            with suppress(StoreError):  # tried again when the outage ends
                for player, due in deadlines.items():
                    if self._clock.now() < due:
                        continue
                    if player is None:
                        await self._bookings.keep(room, [])
                    elif not self._roster.is_online(player):
                        await self._bookings.withdraw(room, player)
                        self._locations.release(player)
                self.review(room)
