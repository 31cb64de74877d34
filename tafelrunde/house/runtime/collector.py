"""When Python's full garbage collection runs.

With 10,000 players one takes some tenths of a second, and left to itself Python starts one every
few seconds, because play keeps replacing long-lived objects. Play leaves no cycles behind, though.
Ended sessions and closed rooms do, so a full collection waits until there are enough of those.
"""

import gc

from tafelrunde.house.runtime.clock import Clock

_FEWEST_DISCARDED = 200
_LONGEST_WAIT_SECONDS = 24 * 3600
_NEVER = 2**31 - 1


def take_over_full_collections() -> None:
    gc.freeze()  # what the start has built stays, and no collection need look at it again
    gc.set_threshold(700, 2, _NEVER)


class Collector:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._discarded = 0
        self._collected_at = clock.now()

    def discarded(self, still_connected: int) -> None:
        """Count a session or room. The garbage stays in proportion to what is in use."""
        self._discarded += 1
        overdue = self._clock.now() - self._collected_at > _LONGEST_WAIT_SECONDS
        if overdue or self._discarded >= max(_FEWEST_DISCARDED, still_connected):
            self._discarded, self._collected_at = 0, self._clock.now()
            self._clock.call_later(0, gc.collect)
