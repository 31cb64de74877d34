"""The clocks of a live game's people who are to act: first a warning, then the removal."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from tafelrunde.config.schema import Config
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.tables.events import IdleWarning
from tafelrunde.output.packages import GameClock
from tafelrunde.store.unfinished import ClockKind, TimeControl

PRESETS = {"schnell": (15, 30), "gemuetlich": (480, 600)}
"""The seconds until the warning, and until the removal."""


def time_control(config: Config, kind: ClockKind = "standard") -> TimeControl:
    warn, kick = PRESETS.get(kind, (config.idle.warn_seconds, config.idle.kick_seconds))
    return TimeControl(warn, kick, config.limits.actions_per_game)


class _LiveWait(Struct, gc=False):
    since: float
    removal_at: float | None = None
    """Set by the warning, so that its promise holds."""


@dataclass(eq=False, slots=True)
class SeatClocks:
    """Works out when each seat's warning and removal are due. It sets no timer."""

    control: TimeControl
    _factor: int = 1
    _waits: dict[int, _LiveWait] = field(default_factory=dict)
    _excused: dict[int, float] = field(default_factory=dict)

    @property
    def seconds_for_a_move(self) -> float:
        return self.control.kick_seconds * self._factor

    @property
    def seconds_until_warning(self) -> float:
        return self.control.warn_seconds * self._factor

    def restart(self, asked: Collection[int], people: Iterable[int], now: float) -> None:
        """Of these people, the `asked` begin anew and the others run on. All other clocks stop."""
        before, self._waits = self._waits, {}
        for seat in people:
            if seat in asked:
                excused = self._excused.get(seat, now)
                self._waits[seat] = _LiveWait(excused if excused > now else now)
            elif seat in before:
                self._waits[seat] = before[seat]

    def excuse(self, seat: int, until: float, now: float) -> None:
        """Let the seat's clock begin no sooner than `until`, in place of any earlier excuse."""
        was_excused = self._excused.pop(seat, now) > now
        if until > now:
            self._excused[seat] = until
        if seat in self._waits and (was_excused or until > now):
            self._waits[seat] = _LiveWait(max(now, until))

    def stretch(self, factor: int) -> bool:
        """Multiply all times, and say whether that is a change. A change voids the warnings."""
        if factor == self._factor:
            return False
        self._factor = factor
        for wait in self._waits.values():
            wait.removal_at = None
        return True

    def take_warnings(self, now: float, stand_in: bool) -> list[IdleWarning]:
        """The warnings that are due. Each is given once, and starts the time that it names."""
        left = (self.control.kick_seconds - self.control.warn_seconds) * self._factor
        warnings = []
        for seat, wait in self._waits.items():
            if wait.removal_at is None and now >= self._due(wait):
                wait.removal_at = now + left
                warnings.append(IdleWarning(seat, left, stand_in))
        return warnings

    def overdue(self, now: float) -> list[int]:
        return [seat for seat, wait in self._waits.items() if self._is_overdue(wait, now)]

    def next_due(self, now: float) -> float:
        """When the next warning or removal falls due. Infinite if no clock runs."""
        running = (wait for wait in self._waits.values() if not self._is_overdue(wait, now))
        return min(map(self._due, running), default=math.inf)

    def reading(self, kind: ClockKind, seats: int, clock: Clock) -> GameClock:
        """By seat, the Unix time of the removal."""
        deadlines: list[float | None] = [None] * seats
        shift = clock.unix_time() - clock.now()
        for seat, wait in self._waits.items():
            if wait.since < math.inf:
                deadline = wait.removal_at or wait.since + self.seconds_for_a_move
                deadlines[seat] = round(10 * (deadline + shift)) / 10  # quicker than `ndigits`
        return GameClock(kind, deadlines)

    def _is_overdue(self, wait: _LiveWait, now: float) -> bool:
        return wait.removal_at is not None and now >= wait.removal_at

    def _due(self, wait: _LiveWait) -> float:
        return wait.removal_at or wait.since + self.seconds_until_warning
