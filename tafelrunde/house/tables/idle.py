"""The clocks of the players who are to act: first a warning, then the removal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from tafelrunde.house.runtime.clock import Alarm
from tafelrunde.house.tables.audience import Bulletin
from tafelrunde.house.tables.events import IdleWarning
from tafelrunde.house.tables.narration import duration

if TYPE_CHECKING:
    from tafelrunde.house.tables.table import Table

LONE_PLAYER_FACTOR = 5


class _Wait(Struct, gc=False):
    since: float
    removal_at: float | None = None
    """Set by the warning, so that its promise holds."""


class IdleWatch:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._services = table.services
        self._waits: dict[int, _Wait] = {}
        self._factor = 1
        self._alarm = Alarm(self._services.clock, self.check)

    def restart(self, seats: Iterable[int]) -> None:
        """These seats were asked just now. The clocks of others who are to act run on."""
        sitting = self._table.running
        if sitting is None:
            self.stop()
            return
        asked, earlier, self._waits = tuple(seats), self._waits, {}
        for seat in sitting.turn:
            if seat in asked and (player := sitting.humans.get(seat)):
                wait = _Wait(max(self._services.clock.now(), player.grace_until))
                self._waits[seat] = wait
                self._alarm.ring_by(self._warning_at(wait))
            elif seat in earlier:
                self._waits[seat] = earlier[seat]

    def review_patience(self) -> None:
        """A table's only human has more time, unless others wait for the next round."""
        sitting = self._table.running
        if sitting is None:
            return
        awaited = any(player not in sitting.seats for player in self._table.signup.players())
        factor = LONE_PLAYER_FACTOR if len(sitting.humans) == 1 and not awaited else 1
        if factor == self._factor:
            return
        self._factor = factor
        time = duration(self._services.config.idle.kick_seconds * factor)
        cause = "Andere warten auf den Tisch" if awaited else "Du bist der einzige Mensch im Spiel"
        for player in sitting.seats:
            player.tell(f"{cause}: Du hast für jeden Zug {time} Zeit.")
        for wait in self._waits.values():
            wait.removal_at = None
        self.check()

    def overdue(self, seat: int) -> bool:
        wait = self._waits.get(seat)
        if wait is None or wait.removal_at is None or self._services.paused:
            return False
        return self._services.clock.now() >= wait.removal_at

    def check(self) -> None:
        sitting = self._table.running
        if sitting is None or self._services.paused:
            return
        now, idle = self._services.clock.now(), self._services.config.idle
        for seat, wait in self._waits.items():
            if wait.removal_at is None and now >= self._warning_at(wait):
                left = (idle.kick_seconds - idle.warn_seconds) * self._factor
                wait.removal_at = now + left
                bulletin = Bulletin(self._table.room, sitting, [IdleWarning(seat, left)], [seat])
                bulletin.with_state = False
                self._table.publish(bulletin)
            if self.overdue(seat):
                self._services.tasks.spawn(self._table.remove_idler(seat))
            else:
                self._alarm.ring_by(wait.removal_at or self._warning_at(wait))

    def stop(self) -> None:
        self._waits = {}
        self._factor = 1
        self._alarm.cancel()

    def _warning_at(self, wait: _Wait) -> float:
        return wait.since + self._services.config.idle.warn_seconds * self._factor
