"""Each IP address may use only a share of the server's time, which its connections split fairly.

The time is that of the loop, for reading input and for running commands alike. Once an address has
used up its share, its connections wait, and the one that has used the least goes first.
"""

import asyncio
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from tafelrunde.config.schema import Limits
from tafelrunde.house.runtime.clock import Clock

T = TypeVar("T")
R = TypeVar("R")

BURST_SECONDS = 0.003
"""The work that an address may cause in one go before it has to wait."""
_CREDIT_SECONDS = 0.01
"""The work that a quiet connection may do ahead of the busy ones at its address."""
_LEAST_CHARGED_SECONDS = 0.0003
"""Less work than this is added up first, so that most lines need no accounting."""
_MOST_CHARGED_SECONDS = 0.05
"""Anything longer is a library being loaded or the like, and no client's doing."""
_MOST_SHARES = 10_000


@dataclass(eq=False, slots=True)
class WorkMeter:
    """Times the work of one connection, and charges it to the share of its address."""

    _share: "WorkShare"
    used: float
    """In seconds. Only the difference to the other meters of the share matters."""
    _uncharged: float = 0

    @property
    def ready(self) -> bool:
        """Whether more work may run at once. If not, `when_ready` says when."""
        share = self._share
        if share.running_since is not None:
            return share.clock.now() - share.running_since < BURST_SECONDS or not share.percent()
        return not share.used_up and share.ready_at <= share.clock.now()

    def run(self, work: Callable[[T], R], argument: T) -> R:
        """Do the work now, and charge for it. Work within other work is charged once."""
        share = self._share
        if share.running_since is not None:
            return work(argument)
        share.running_since = began = share.clock.now()
        try:
            return work(argument)
        finally:
            share.running_since = None
            seconds = self._uncharged + share.clock.now() - began
            if seconds < _LEAST_CHARGED_SECONDS:
                self._uncharged = seconds
            elif percent := share.percent():
                self._charge(self._uncharged + share.clock.worked_since(began), 100 / percent)

    def _charge(self, seconds: float, stretch: float) -> None:
        """Take work from the share, which earns one second of it in `stretch` seconds."""
        share, seconds, self._uncharged = self._share, min(seconds, _MOST_CHARGED_SECONDS), 0
        rested = max(share.ready_at, share.clock.now() - BURST_SECONDS * stretch)
        share.ready_at = rested + seconds * stretch
        share.level = max(share.level, self.used)
        self.used = max(self.used, share.level - _CREDIT_SECONDS) + seconds

    def when_ready(self, work: Callable[[], object]) -> None:
        """Run the work in a later turn of the loop, once the address has time for it."""
        self._share.waiting.append((self, work))
        self._share.wake_later()


@dataclass(eq=False, slots=True)
class WorkShare:
    """The time that some connections may take together, and the work that waits for it."""

    clock: Clock
    percent: Callable[[], int]
    """Of the loop's time. 0 is no limit."""
    ready_at: float = float("-inf")
    running_since: float | None = None
    level: float = 0
    """How far the busy meters have got."""
    waiting: list[tuple[WorkMeter, Callable[[], object]]] = field(default_factory=list)
    used_up: bool = False
    """Whether work waits for the share to be earned, so that nobody may go ahead of it."""
    _will_wake: bool = False

    def meter(self) -> WorkMeter:
        """A new meter. It starts behind the others, so that reconnecting gains nothing."""
        return WorkMeter(self, self.level + _CREDIT_SECONDS)

    def wake_later(self) -> None:
        if self.waiting and not self._will_wake:
            self._will_wake = True
            if (seconds := self.ready_at - self.clock.now()) > 0:
                self.used_up = True
                self.clock.call_later(seconds, self._wake)
            else:
                asyncio.get_running_loop().call_soon(self._wake)

    def _wake(self) -> None:
        self.waiting.sort(key=lambda entry: entry[0].used)
        try:
            for _ in range(len(self.waiting)):
                if self.ready_at > self.clock.now():
                    break
                meter, work = self.waiting.pop(0)
                meter.run(operator.call, work)
        finally:
            self._will_wake = self.used_up = False
            self.wake_later()


class Workload:
    """The addresses' shares. Each outlasts its connections, or reconnecting would renew it."""

    def __init__(self, clock: Clock, limits: Limits) -> None:
        self.clock = clock
        self.apply(limits)
        self._shares = lru_cache(_MOST_SHARES)(lambda _: WorkShare(clock, lambda: self._percent))

    def apply(self, limits: Limits) -> None:
        self._percent: int = limits.for_address(limits.rate(limits.work_percent))

    def meter(self, address_group: str) -> WorkMeter:
        return self._shares(address_group).meter()
