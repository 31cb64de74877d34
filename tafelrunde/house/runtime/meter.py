"""How busy and how quick the server is, for operators."""

import resource
import sys
from collections import deque
from pathlib import Path

from tafelrunde.house.runtime.clock import Clock

_WINDOW_SECONDS = 10
_SAMPLES = 2000


class Meter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.started_at = clock.unix_time()
        self.commands = 0
        self.latencies: deque[float] = deque(maxlen=_SAMPLES)
        """Seconds from the start of each of the latest commands to its answer."""
        self._second = 0
        self._totals: deque[tuple[int, int]] = deque(maxlen=_WINDOW_SECONDS + 1)
        """For each recent second that had a command, the count of commands before it."""

    def command_done(self, began: float) -> None:
        now = self._clock.now()
        if int(now) != self._second or not self._totals:
            self._second = int(now)
            self._totals.append((self._second, self.commands))
        self.commands += 1
        self.latencies.append(now - began)

    def percentiles(self) -> dict[str, float]:
        """The latencies' median, p99 and maximum in seconds. Empty before the first command."""
        ordered = sorted(self.latencies)
        places = {"p50": len(ordered) // 2, "p99": len(ordered) * 99 // 100, "max": -1}
        return {name: ordered[place] for name, place in places.items() if ordered}

    def commands_per_second(self) -> float:
        """The mean over the last ten seconds."""
        since = self._clock.now() - _WINDOW_SECONDS
        before = next((total for second, total in self._totals if second >= since), self.commands)
        return (self.commands - before) / _WINDOW_SECONDS


def resident_bytes() -> int:
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    except OSError:  # other systems tell only the peak
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
