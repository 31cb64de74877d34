"""The worker process for analyses and puzzles. It gives way to the bots', and ends when idle."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from typing import TypeVar

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock, Timer
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.house.tables.worker import Worker

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 300
"""For one job. It takes seconds of a core, but gets only the time that all else leaves over."""
IDLE_SECONDS = 600


@dataclass(eq=False)
class Analyst:
    _clock: Clock
    _tasks: Tasks
    _bots: BotPool

    def __post_init__(self) -> None:
        self._worker: Worker | None = None
        self._ending: Timer | None = None
        self._one_at_a_time = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        """What the job gives or raises. If the process is lost, that is `Refused` as busy."""
        async with self._one_at_a_time:
            if self._tasks.stopping:
                raise Refused(Code.BUSY, "Der Server fährt gerade herunter.")
            self._end_in(PATIENCE_SECONDS)
            try:
                self._worker = self._worker or self._bots.lesser_worker()
                return await self._worker.run(job, PATIENCE_SECONDS)
            except (BrokenExecutor, OSError) as error:
                log.warning("the worker process for analyses is lost: %s", error)
                self.close()
                raise Refused(
                    Code.BUSY, "Der Server kommt gerade nicht zum Rechnen. Versuch es später."
                ) from None
            finally:
                self._end_in(IDLE_SECONDS)

    def close(self) -> None:
        if self._worker:
            self._worker.end(wait=False)
            self._worker = None

    def _end_in(self, seconds: float) -> None:
        if self._ending:
            self._ending.cancel()
        self._ending = self._clock.call_later(seconds, self.close)
