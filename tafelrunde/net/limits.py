"""Rates for one connection, and the file limit for all of them."""

import resource
from contextlib import suppress


class Bucket:
    """A token bucket that starts full."""

    __slots__ = ("_checked", "_level", "_rate", "_size")

    def __init__(self, rate: float, size: float, now: float) -> None:
        self._rate = rate
        self._size = self._level = size
        self._checked = now

    def spend(self, amount: float, now: float) -> bool:
        """Whether the bucket held that much."""
        level = self._level + (now - self._checked) * self._rate
        self._level = level = (level if level < self._size else self._size) - amount
        self._checked = now
        return level >= 0


def raise_file_limit(wanted: int) -> int:
    """Allow this process `wanted` open files, or as many as it may have. Returns the new limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    target = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    while target > soft:
        # The kernel may have a lower ceiling than the hard limit shows.
        with suppress(ValueError, OverflowError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (target, hard))
            return target
        target //= 2
    return soft
