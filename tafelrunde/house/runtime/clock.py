"""Time, handed in so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

_CPU_TIME_SECONDS = 0.001
"""Reading the CPU time takes a system call, so it is read at most this often."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that never run backwards, for deadlines."""

    def unix_time(self) -> float: ...

    def worked_since(self, began: float) -> float:
        """The seconds since a recent `now`, less those in which the system ran something else."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


class SystemClock:
    now = staticmethod(time.monotonic)
    unix_time = staticmethod(time.time)

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._asked_at, self._cpu_time = time.monotonic(), time.thread_time()

    def worked_since(self, began: float) -> float:
        now = time.monotonic()
        if now - self._asked_at < _CPU_TIME_SECONDS:
            return now - began
        before, self._asked_at, self._cpu_time = self._cpu_time, now, time.thread_time()
        return min(now - began, self._cpu_time - before)

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return self._loop.call_later(seconds, callback)


@dataclass(eq=False, slots=True)
class Alarm:
    """One timer for a deadline that mostly moves away.

    Setting a later time costs nothing: the alarm rings early, and its owner sets it again.
    The callback is held only while the alarm is set, so `cancel` lets go of the owner.
    """

    _clock: Clock
    _timer: Timer | None = None
    _due: float = 0

    def ring_by(self, due: float, ring: Callable[[], object]) -> None:
        if self._timer is None or due < self._due:
            self.cancel()
            self._due = due
            seconds = max(0.0, due - self._clock.now())
            self._timer = self._clock.call_later(seconds, partial(self._fire, ring))

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _fire(self, ring: Callable[[], object]) -> None:
        self._timer = None
        ring()


async def sleep(clock: Clock, seconds: float) -> None:
    woken = asyncio.Event()
    timer = clock.call_later(seconds, woken.set)
    try:
        await woken.wait()
    finally:
        timer.cancel()
