"""Waking the parked games that fall due, one at a time, so that live play goes on in between."""

import logging
import math
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.store import parking
from tafelrunde.store.database import Database, StoreError

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 300
"""How often the uptime is stored while a clock runs on it, and so the most that a crash adds."""
_SHORTEST_REST = 1
_GAMES_AT_ONCE = 100
_SECONDS_AFTER_A_FAULT = 3600


@dataclass(eq=False)
class Scheduler:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _outage: Outage
    _uptime: Uptime
    _journal: Journal
    _vacations: Vacations
    _tables: Tables

    def __post_init__(self) -> None:
        self._alarm = Alarm(self._clock)
        self._working = False
        self._needs_uptime = False
        self._journal.due.subscribe(self._plan)
        self._vacations.changed.subscribe(lambda _: self.ring())
        self._outage.ended.subscribe(lambda _: self.ring())

    def ring(self) -> None:
        """Look at what is due now."""
        if self._working:
            self._plan(0)
        elif not self._outage.halts_play:
            self._working = True
            self._tasks.spawn(self._work())

    def close(self) -> None:
        if self._needs_uptime:
            self._uptime.save()

    def _plan(self, due: float) -> None:
        self._needs_uptime = True
        seconds = max(_SHORTEST_REST, min(due - self._uptime.now(), HEARTBEAT_SECONDS))
        self._alarm.ring_by(self._clock.now() + seconds, self.ring)

    async def _work(self) -> None:
        due = self._uptime.now() + HEARTBEAT_SECONDS  # for a read that fails
        try:
            with suppress(StoreError):
                due = await self._review_all()
        finally:
            self._working = False
        if due < math.inf or self._vacations.last_end > self._uptime.now():
            self._uptime.save()
            self._plan(due)

    async def _review_all(self) -> float:
        """Review each game that is due, and give the time at which the next one is."""
        done: set[int] = set()
        while soonest := await self._database.read(parking.soonest, _GAMES_AT_ONCE):
            now = self._uptime.now()
            # One that is due again at once waits for the next pass, so that this ends.
            ids = [id_ for id_, due in soonest if due <= now and id_ not in done]
            if not ids:
                return soonest[0][1]
            for game_id in ids:
                if self._outage.halts_play:
                    return now
                await self._review(game_id)
            done.update(ids)
        return math.inf

    async def _review(self, game_id: int) -> None:
        try:
            if table := await self._tables.wake(game_id):
                await table.review()
        except Exception as fault:  # one game must not hold up the deadlines of all the others
            if self._outage.halts_play:
                return
            if not isinstance(fault, Unloadable):
                log.exception("the clocks of game %d cannot be looked at", game_id)
            later = self._uptime.now() + _SECONDS_AFTER_A_FAULT
            await self._database.write(parking.set_due, game_id, later)
