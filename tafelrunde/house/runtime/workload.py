"""Charging each address for the time that its commands take on the loop."""

import types
from collections.abc import Awaitable, Generator
from typing import Any
from weakref import WeakValueDictionary

from tafelrunde.config.schema import Limits
from tafelrunde.house.runtime.clock import Clock

_CREDIT_SECONDS = 0.025
"""An address may run this far ahead of its share. At a fifth, that is 5 ms of work at once."""
_DEPOSIT_SECONDS = 0.001
"""Held for a command that has yet to do its work, so that not all of them begin together."""
_MOST_CHARGED_SECONDS = 0.05
"""Anything longer is the machine stalling, and no client's doing."""


class Budget:
    """Shared by all connections of one address."""

    __slots__ = ("__weakref__", "_clock", "_paid_at", "share")

    def __init__(self, clock: Clock, share: float) -> None:
        self._clock = clock
        self.share = share
        """Of the loop's time. 0 is no limit."""
        self._paid_at = 0.0

    def wait(self, now: float) -> float:
        """The seconds until the address may run its next command."""
        return self._paid_at - now if self._paid_at - now > _CREDIT_SECONDS else 0.0

    def charge(self, seconds: float, now: float) -> None:
        if self.share:
            counted = seconds if seconds < _MOST_CHARGED_SECONDS else _MOST_CHARGED_SECONDS
            self._paid_at = (self._paid_at if self._paid_at > now else now) + counted / self.share

    def charged(self, work: Awaitable[None]) -> Awaitable[None]:
        """The same work, charged while it runs and not while it waits."""
        if not self.share:
            return work
        self.charge(_DEPOSIT_SECONDS, self._clock.now())
        return self._drive(work.__await__())

    @types.coroutine
    def _drive(self, steps: Generator[Any, None, None]) -> Generator[Any, None, None]:
        credit = _DEPOSIT_SECONDS
        thrown: BaseException | None = None
        while True:
            began = self._clock.now()
            try:
                awaited = steps.throw(thrown) if thrown else next(steps)
            except StopIteration:
                return
            finally:
                now = self._clock.now()
                self.charge(now - began - credit, now)
                credit, thrown = 0, None
            try:
                yield awaited
            except BaseException as error:  # how a task reports a failed future or its cancelling
                thrown = error
            del awaited  # a failed future would form a cycle with this frame


class Workload:
    def __init__(self, clock: Clock, limits: Limits) -> None:
        self._clock = clock
        self._budgets: WeakValueDictionary[str, Budget] = WeakValueDictionary()
        self.apply(limits)

    def apply(self, limits: Limits) -> None:
        self._share = limits.for_address(limits.rate(limits.work_percent)) / 100
        for budget in self._budgets.values():
            budget.share = self._share

    def budget(self, address_group: str) -> Budget:
        return self._budgets.setdefault(address_group, Budget(self._clock, self._share))
