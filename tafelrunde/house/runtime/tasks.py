"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from tafelrunde.house.runtime.workload import WorkMeter

log = logging.getLogger(__name__)

_Work = Coroutine[Any, Any, None]


class Tasks:
    """Keeps each task until it is done, and logs one that ends badly.

    Unlike in an `asyncio.TaskGroup`, a task that fails does not cancel the others.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running: set[asyncio.Future[Any]] = set()
        """The tasks, and the futures that commands wait for."""
        self.stopping = False
        """Set when the server shuts down. From then on nobody should begin new work."""

    def spawn(self, work: _Work) -> asyncio.Task[None]:
        task = self._loop.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    def run_command(self, work: _Work, meter: WorkMeter, then: Callable[[], None]) -> bool:
        """Run a command up to its first wait, and say whether it waits. If so, `then` follows it.

        The meter is charged for its later steps, and not for the waits between them. It runs in no
        `asyncio.Task`, which would cost more than the rules of a move, so `asyncio.timeout` does
        not work in it.
        """
        try:
            future = work.send(None)
        except (StopIteration, asyncio.CancelledError):
            return False
        if future is None:  # `asyncio.sleep(0)`
            future = self._loop.create_future()
            future.set_result(None)
        future._asyncio_future_blocking = False  # asyncio's sign that the wait has been noted
        self._running.add(future)
        future.add_done_callback(partial(self._go_on, work, meter, then))
        return True

    def _go_on(
        self, work: _Work, meter: WorkMeter, then: Callable[[], None], future: asyncio.Future[Any]
    ) -> None:
        self._running.discard(future)
        if not meter.run(partial(self.run_command, work, meter), then):
            then()

    async def finish(self, seconds: float) -> None:
        """Give the work some time to end, then cancel the rest."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._running:
                    await asyncio.wait(self._running)
        while self._running:
            for future in self._running:
                future.cancel()
            await asyncio.wait(self._running)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (fault := task.exception()):
            log.error("a background task failed", exc_info=fault)
