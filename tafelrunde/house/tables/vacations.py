"""Vacations, which stop all of an account's clocks in games over days."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.uptime import DAY, Uptime
from tafelrunde.store import vacations
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.vacations import Vacation

DAYS_A_YEAR = 30
_NONE = Vacation()


@dataclass(eq=False)
class Vacations:
    """Keeps the vacations, and each account's own time: the uptime less its vacations.

    Deadlines are stored in that time, so one write moves them in all its games, asleep or not.
    """

    _database: Database
    _uptime: Uptime

    def __post_init__(self) -> None:
        self._of: dict[int | None, Vacation] = {}
        self.last_end = 0.0
        self.changed: Publisher[int] = Publisher()
        """Accounts."""

    async def load(self) -> None:
        self._of.update((await self._database.read(vacations.load)).items())
        self.last_end = max((vacation.until for vacation in self._of.values()), default=0)

    def own_time(self, account: int | None) -> float:
        vacation = self._of.get(account, _NONE)
        return max(self._uptime.now(), vacation.until) - vacation.total

    def uptime_at(self, account: int | None, own_time: float) -> float:
        """The uptime at which the account's own time will reach that value."""
        return own_time + self._of.get(account, _NONE).total

    def until(self, account: int | None) -> int | None:
        """The Unix time at which their vacation ends, if they are on one."""
        until = self._of.get(account, _NONE).until
        return self._uptime.unix_time(until) if until > self._uptime.now() else None

    def days_left(self, account: int) -> int:
        """The days left this calendar year, as if a present vacation ended now."""
        return DAYS_A_YEAR - self._ended(account).days

    async def take(self, account: int, days: int) -> None:
        """Begin a vacation now, in place of any present one. With 0 days, that just ends."""
        ended, now = self._ended(account), self._uptime.now()
        new = Vacation(now + days * DAY, ended.total + days * DAY, ended.year, ended.days + days)
        await self._database.write(vacations.save, account, new, now)
        self._of[account] = new
        self.last_end = max(self.last_end, new.until)
        with suppress(StoreError):  # again, for a game that was saved meanwhile with the old times
            await self._database.write(vacations.make_due, account, now)
        self.changed.publish(account)

    def _ended(self, account: int) -> Vacation:
        """The account's vacation as if it ended now. A day that has begun is used up."""
        old, now = self._of.get(account, _NONE), self._uptime.now()
        rest, year = max(0, old.until - now), time.localtime(self._uptime.unix_time(now)).tm_year
        days = old.days - math.floor(rest / DAY) if old.year == year else 0
        return Vacation(now, old.total - rest, year, days)
