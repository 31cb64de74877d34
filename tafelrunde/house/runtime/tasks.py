"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)

_MOST_RESTING = 256

_Work = Coroutine[Any, Any, None]


class Tasks:
    """Runs work in tasks, and logs what ends badly.

    Every action is such work, and a new task costs several times as much as waking an old one.
    So a task that is done rests until there is more.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running: set[asyncio.Task[None]] = set()
        self._resting: list[asyncio.Future[_Work | None]] = []
        self._finishing = False

    def spawn(self, work: _Work) -> None:
        if not self._wake(work):
            task = self._loop.create_task(self._serve(work))
            self._running.add(task)
            task.add_done_callback(self._running.discard)

    async def finish(self, seconds: float) -> None:
        """Give the work some time to end, then cancel the rest."""
        self._finishing = True
        while self._resting:
            self._wake(None)
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _wake(self, work: _Work | None) -> bool:
        while self._resting:
            if not (resting := self._resting.pop()).cancelled():
                resting.set_result(work)
                return True
        return False

    async def _serve(self, work: _Work | None) -> None:
        while work is not None:
            try:
                await work
            except Exception:
                log.exception("a background task failed")
            if self._finishing or len(self._resting) >= _MOST_RESTING:
                return
            self._resting.append(self._loop.create_future())
            work = await self._resting[-1]
