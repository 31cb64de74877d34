"""One worker process: starting it, handing it jobs, and ending it in whatever state it is."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    def __init__(
        self, now: Callable[[], float], executor: Executor | None = None, niceness: int = 10
    ) -> None:
        """The process starts with the first job. Tests hand in an `executor` in its place."""
        self._now = now
        self.started_at = self.heard_at = now()
        """`heard_at` is its last answer or, if later, the moment at which it ceased to be idle."""
        self.has_answered = False
        self.frozen = False
        self._patience: deque[float] = deque()
        """For each job that it owes, oldest first, the seconds that the job may take."""
        self._processes: set[BaseProcess] | None = None if executor is None else set()
        with _signals_blocked():
            context = multiprocessing.get_context("spawn")
            self._executor = executor or ProcessPoolExecutor(
                1, context, _become_worker, (niceness,)
            )

    @property
    def idle(self) -> bool:
        return not self._patience

    @property
    def silent_seconds(self) -> float:
        return self._now() - self.heard_at

    @property
    def overdue(self) -> bool:
        """Whether the job in hand has taken too long. A long queue behind it is no fault."""
        return not self.idle and self.silent_seconds > self._patience[0]

    def run(self, job: Callable[[], T], patience: float) -> "asyncio.Future[T]":
        """Hand over a job. Raises `OSError` or `BrokenExecutor`, as the future may too."""
        others = multiprocessing.active_children() if self._processes is None else ()
        with _signals_blocked():
            answer = asyncio.get_running_loop().run_in_executor(self._executor, job)
        if self._processes is None:  # a pool does not name its processes
            self._processes = set(multiprocessing.active_children()).difference(others)
        if self.idle:
            self.heard_at = self._now()
        self._patience.append(patience)
        answer.add_done_callback(self._answered)
        # Before Python 3.12, a pool that loses its process trips over a cancelled job.
        return asyncio.shield(answer)

    def end(self, wait: bool) -> None:
        """Kill the process, with SIGKILL, since a stopped one obeys no other signal."""
        for process in self._processes or ():
            process.kill()
        self._executor.shutdown(wait)

    def _answered(self, answer: "asyncio.Future[Any]") -> None:
        self._patience.popleft()
        self.heard_at = self._now()
        self.has_answered |= not answer.cancelled() and answer.exception() is None


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Processes started in here stay deaf to the terminal: its signals are for the server."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker(niceness: int) -> None:
    os.nice(niceness)
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
