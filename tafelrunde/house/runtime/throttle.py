"""Rate limits for bytes, commands, chat, new accounts and wrong passwords."""

from collections import OrderedDict
from dataclasses import dataclass

_MOST_REMEMBERED = 10_000
_ROUNDING_SECONDS = 1e-6
"""The shares of a full bucket may add up to a little more than the whole."""


@dataclass(eq=False, slots=True)
class Allowance:
    """A token bucket that holds `count` uses, starts full and refills in `seconds`.

    A count of 0 is no limit. The count comes with each call, so that a reloaded limit applies at
    once. In place of a level, the bucket keeps the time at which it will be full again.
    """

    seconds: float
    _full_at: float = float("-inf")

    def take(self, count: int, now: float, cost: int = 1) -> float:
        """Take `cost` uses and return 0, or take none and return the seconds until they refill."""
        if not count:
            return 0.0
        full_at = (self._full_at if self._full_at > now else now) + self.seconds * cost / count
        wait = full_at - now - self.seconds
        if wait > _ROUNDING_SECONDS:
            return wait
        self._full_at = full_at
        return 0.0


class Allowances:
    """An allowance for each address or account, of which only the most recent are remembered."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._allowances: OrderedDict[str, Allowance] = OrderedDict()

    def take(self, owner: str, count: int, now: float, cost: int = 1) -> float:
        if not count:
            return 0.0
        allowance = self._allowances.pop(owner, None) or Allowance(self._seconds)
        self._allowances[owner] = allowance
        if len(self._allowances) > _MOST_REMEMBERED:
            self._allowances.popitem(last=False)
        return allowance.take(count, now, cost)


class GuessBrake:
    """Makes an address wait before each login once it has given wrong passwords.

    The wait has a ceiling and belongs to the address, so no guesser can lock an owner out.
    """

    LONGEST_WAIT = 8.0
    MEMORY_SECONDS = 900.0

    def __init__(self) -> None:
        self._misses: OrderedDict[str, tuple[int, float]] = OrderedDict()

    def wait(self, address: str, free_misses: int, now: float) -> float:
        excess = self._count(address, now) - free_misses
        if not free_misses or excess < 0:
            return 0.0
        return min(2.0 ** min(excess - 1, 10), self.LONGEST_WAIT)

    def missed(self, address: str, now: float) -> None:
        self._misses[address] = (self._count(address, now) + 1, now)
        self._misses.move_to_end(address)
        if len(self._misses) > _MOST_REMEMBERED:
            self._misses.popitem(last=False)

    def _count(self, address: str, now: float) -> int:
        count, last = self._misses.get(address, (0, now))
        return count if now - last < self.MEMORY_SECONDS else 0
