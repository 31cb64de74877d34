"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """Keeps each task until it is done, and logs one that ends badly.

    Unlike in an `asyncio.TaskGroup`, a task that fails does not cancel the others.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running: set[asyncio.Task[None]] = set()
        self.stopping = False
        """Set when the server shuts down. From then on nobody should begin new work."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)

    async def finish(self, seconds: float) -> None:
        """Give the work some time to end, then cancel the rest."""
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (fault := task.exception()):
            log.error("a background task failed", exc_info=fault)
