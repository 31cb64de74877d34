"""Noticing that nothing can be saved, and waiting until that works again."""

import logging
from dataclasses import dataclass

from tafelrunde.house.runtime.clock import Clock, sleep
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.store.database import Database, StoreError

log = logging.getLogger(__name__)

PROBE_SECONDS = 1.0


@dataclass(eq=False)
class Outage:
    _database: Database
    _clock: Clock
    _tasks: Tasks

    def __post_init__(self) -> None:
        self.active = False
        self.cause: str | None = None
        self.began: Publisher[None] = Publisher()
        self.ended: Publisher[None] = Publisher()
        self._database.on_failure = self.begin

    @property
    def halts_play(self) -> bool:
        """Whether bots, `automatik` and clocks must wait. A shutdown halts them too."""
        return self.active or self._tasks.stopping

    def begin(self, cause: Exception) -> None:
        if not self.active:
            self.active, self.cause = True, str(cause)
            log.error("writing to the database fails, so play is paused: %s", cause)
            self._tasks.spawn(self._await_end())
            self.began.publish(None)

    async def _await_end(self) -> None:
        while self.active:
            await sleep(self._clock, PROBE_SECONDS)
            try:
                await self._database.probe()
            except StoreError:
                continue
            self.active, self.cause = False, None
        log.info("writing to the database works again, so play resumes")
        self.ended.publish(None)
