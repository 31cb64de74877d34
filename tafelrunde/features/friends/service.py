"""Telling people that a friend of theirs has come."""

from dataclasses import dataclass

from tafelrunde.features.friends import queries
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store.database import Database

_SECONDS_BETWEEN_ARRIVALS = 600
"""A shaky connection is announced only once."""


@dataclass(eq=False)
class Arrivals:
    _database: Database
    _clock: Clock
    _roster: Roster
    _sessions: Sessions

    def __post_init__(self) -> None:
        self._announced = Allowances(_SECONDS_BETWEEN_ARRIVALS)

    async def greet(self, player: Player) -> None:
        if player.account is None:
            return
        for key in await self._database.read(queries.followers, player.account):
            other = self._roster.online.get(key)
            if other is None or other.ignores(player.name) or player.ignores(other.name):
                continue
            if not self._announced.take(f"{player.key} {key}", 1, self._clock.now()):
                self._sessions.tell(other, f"{player.name} aus deiner Freundesliste ist jetzt da.")
