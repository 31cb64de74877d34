"""When Python's garbage collection runs. Its own timing suits a full server badly.

A full collection takes some tenths of a second with 10,000 players, and Python would start one
every few seconds, because play keeps replacing long-lived objects. Play leaves hardly any cycles
behind, though. Ended sessions and closed rooms do, so a full collection waits for enough of those.

A young collection waits for more objects to be made than freed. In steady play that takes seconds,
and the young pile up until it costs 30 ms. So they are dealt with after every few actions instead.
Looking at them all would take a twentieth of a busy server's time and find next to nothing, so most
are set aside unseen until the next full collection, for as long as spot checks find little garbage.
"""

import gc

from tafelrunde.house.runtime.clock import Clock

_ACTIONS_BETWEEN_YOUNG = 50
_UNSEEN_BETWEEN_CHECKS = 15
_LITTLE_GARBAGE = 50
_MOST_GARBAGE_SET_ASIDE = 200_000
_FEWEST_DISCARDED = 200
_LONGEST_WAIT_SECONDS = 24 * 3600
_THRESHOLDS = (20_000, 1, 2**31 - 1)


def take_over_collections() -> None:
    gc.freeze()  # what the start has built stays, and no young collection need look at it
    gc.set_threshold(*_THRESHOLDS)


class Collector:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._in_charge = gc.get_threshold()[0] == _THRESHOLDS[0]
        self._actions = 0
        self._unseen_left = 0
        self._garbage_set_aside = 0
        """Objects, as estimated from the spot checks."""
        self._discarded = 0
        self._collected_at = clock.now()

    def played(self) -> None:
        self._actions += 1
        if self._actions % _ACTIONS_BETWEEN_YOUNG:
            return
        if self._unseen_left:
            self._unseen_left -= 1
            gc.freeze()
        else:
            self._check_young()
        if self._overdue():
            self._plan_full()

    def discarded(self, still_connected: int) -> None:
        """Count a session or room. The garbage stays in proportion to what is in use."""
        self._discarded += 1
        if self._overdue() or self._discarded >= max(_FEWEST_DISCARDED, still_connected):
            self._plan_full()

    def _check_young(self) -> None:
        found = gc.collect(1)
        if self._in_charge and found <= _LITTLE_GARBAGE:
            self._unseen_left = _UNSEEN_BETWEEN_CHECKS
            self._garbage_set_aside += found * _UNSEEN_BETWEEN_CHECKS

    def _overdue(self) -> bool:
        waited = self._clock.now() - self._collected_at
        return waited > _LONGEST_WAIT_SECONDS or self._garbage_set_aside > _MOST_GARBAGE_SET_ASIDE

    def _plan_full(self) -> None:
        self._discarded = self._garbage_set_aside = 0
        self._collected_at = self._clock.now()
        self._clock.call_later(0, self._collect_all)

    def _collect_all(self) -> None:
        if self._in_charge:
            gc.unfreeze()
        gc.collect()
