"""Time, handed in so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that never run backwards, for deadlines."""

    def unix_time(self) -> float: ...

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


class SystemClock:
    now = staticmethod(time.monotonic)
    unix_time = staticmethod(time.time)

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return self._loop.call_later(seconds, callback)


class Alarm:
    """One timer for a deadline that mostly moves away.

    Setting a later time costs nothing: the alarm rings early, and its owner sets it again.
    The callback is held only while the alarm is set, so `cancel` lets go of the owner.
    """

    __slots__ = ("_clock", "_due", "_timer")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Timer | None = None
        self._due = 0.0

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
