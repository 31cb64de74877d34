"""Bots think in a worker process, so that no search holds up the loop or its interpreter lock."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import partial
from random import Random
from typing import Literal, TypeVar

from tafelrunde.game import Level
from tafelrunde.house.tables.worker import Worker
from tafelrunde.play.edition import Edition

log = logging.getLogger(__name__)

T = TypeVar("T")

WorkerState = Literal["unused", "working", "stalled", "down"]

PATIENCE_SECONDS = 10
"""For one move. It doubles each time that the move outlasts a worker, since a bot may be slow."""
_MOST_PATIENCE_SECONDS = 160
_STALLED_SECONDS = 5
_PING_SECONDS = 2
LONGEST_PAUSE_SECONDS = 60
"""Between two workers. One that has lived for this long was no part of a series of failures."""


class BotPool:
    def __init__(
        self, executor: Executor | None = None, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._now = now
        self._executor = executor
        self._worker = Worker(now, executor) if executor else None
        self._pause = 0.0
        self._next_start = 0.0
        self.workers_lost = 0

    @property
    def state(self) -> WorkerState:
        worker = self._worker
        if self.workers_lost and not (worker and worker.has_answered):
            return "down"
        if worker is None:
            return "unused"
        stalled = not worker.idle and worker.silent_seconds > _STALLED_SECONDS
        return "stalled" if stalled else "working"

    async def choose(
        self, edition: Edition, level: Level, view: object, legal: Sequence[str], seed: bytes
    ) -> str:
        if len(legal) == 1:
            return legal[0]
        return await self.think(partial(_choose, edition, level, view, legal, seed))

    async def advise(
        self, edition: Edition, view: object, legal: Sequence[str], seed: bytes
    ) -> tuple[str, str]:
        """The strongest bot's line, and its reason."""
        return await self.think(partial(_advise, edition, view, legal, seed))

    def lesser_worker(self) -> Worker:
        """A new worker that gives way to the bots', for long jobs. Its caller ends it."""
        return Worker(self._now, self._executor, niceness=19)

    def supervise(self) -> None:
        """Find a frozen or dead worker, also while no bot thinks. Call it every second."""
        worker = self._worker
        if worker is None:
            if self.workers_lost:
                self._ping()
        elif worker.overdue:
            worker.frozen = True
            self._lose(worker, f"it has not answered for {worker.silent_seconds:.0f} seconds")
        elif worker.idle and worker.silent_seconds > _PING_SECONDS:
            self._ping()

    def close(self) -> None:
        if self._worker is not None:
            self._worker.end(wait=True)

    def _ping(self) -> None:
        """Give the worker an empty job. If it dies of that, the next job or ping finds out."""
        with suppress(BrokenExecutor):
            _, answer = self._hand_over(os.getpid, PATIENCE_SECONDS)
            answer.add_done_callback(asyncio.Future.exception)

    async def think(self, job: Callable[[], T]) -> T:
        """Run a job in the worker, in a new one if that is lost, and at last on a thread."""
        patience = PATIENCE_SECONDS
        with suppress(BrokenExecutor):
            while True:
                worker, answer = self._hand_over(job, patience)
                try:
                    return await answer
                except BrokenExecutor as error:
                    error.__traceback__ = None  # the future holds it, and this frame the future
                    self._lose(worker, "it has ended")
                if worker.frozen:
                    patience = min(2 * patience, _MOST_PATIENCE_SECONDS)
        if patience > PATIENCE_SECONDS:  # the job may never end, and a thread cannot be killed
            raise TimeoutError("the bots' worker process is down")
        return await asyncio.get_running_loop().run_in_executor(None, job)

    def _hand_over(
        self, job: Callable[[], T], patience: float
    ) -> tuple[Worker, "asyncio.Future[T]"]:
        if self._worker is None and self._now() < self._next_start:
            raise BrokenExecutor
        try:
            self._worker = self._worker or Worker(self._now)
            return self._worker, self._worker.run(job, patience)
        except (BrokenExecutor, OSError) as error:
            self._lose(self._worker, str(error) if isinstance(error, OSError) else "it has ended")
            raise BrokenExecutor from error

    def _lose(self, worker: Worker | None, cause: str) -> None:
        """Give up a worker, and plan the next. `worker` is None if it could not be set up."""
        if worker is not self._worker:
            return
        now, self._worker = self._now(), None
        self.workers_lost += 1
        if worker:
            worker.end(wait=False)
        if worker and (worker.frozen or now - worker.started_at >= LONGEST_PAUSE_SECONDS):
            self._pause = 0
        if not (worker and worker.frozen):  # for which the games have waited already
            self._pause = min(2 * self._pause or 1, LONGEST_PAUSE_SECONDS)
        self._next_start = now + self._pause
        log.warning(
            "the bots' worker process is lost and will be replaced in %d s: %s", self._pause, cause
        )


def _choose(edition: Edition, level: Level, view: object, legal: Sequence[str], seed: bytes) -> str:
    return edition.bot(level).choose(view, legal, Random(seed))


def _advise(edition: Edition, view: object, legal: Sequence[str], seed: bytes) -> tuple[str, str]:
    line = _choose(edition, "schwer", view, legal, seed)
    return line, edition.bot("schwer").reason(view, line)
