"""The time in which games over days are measured."""

from dataclasses import dataclass

from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.store import parking
from tafelrunde.store.database import Database

DAY = 86400


@dataclass(eq=False)
class Uptime:
    """The seconds in which the server could take moves, summed over all its starts.

    It stands still while the server is down or cannot save, and setting the machine's clock does
    not move it. After a crash it goes on from its last stored value, which gives everyone a little
    more time and never less.
    """

    _database: Database
    _clock: Clock
    _outage: Outage

    def __post_init__(self) -> None:
        self._before = 0.0
        self._running_since: float | None = None
        self._outage.began.subscribe(self._stop)
        self._outage.ended.subscribe(self._run)

    async def load(self) -> None:
        self._before = await self._database.read(parking.uptime)
        self._run(None)

    def now(self) -> float:
        since = self._running_since
        return self._before if since is None else self._before + self._clock.now() - since

    def unix_time(self, moment: float) -> int:
        """The Unix time at which that moment comes, unless the server is down in between."""
        return round(self._clock.unix_time() + moment - self.now())

    def save(self) -> None:
        if self._running_since is not None:
            self._database.write_behind(parking.set_uptime, self.now())

    def _stop(self, _: None) -> None:
        self._before, self._running_since = self.now(), None

    def _run(self, _: None) -> None:
        self._running_since = self._clock.now()
