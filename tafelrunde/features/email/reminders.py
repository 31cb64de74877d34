"""Queuing mails for players whose games over days are waiting for them.

A scan reads what is stored once a minute, so no game is woken and a crash makes it miss nothing.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.features.email import queries
from tafelrunde.features.email.queries import Subscriber
from tafelrunde.features.email.sender import MailSender
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.store.database import Database, StoreError

PATIENCE_SECONDS = 30 * 60
SECONDS_BETWEEN_WARNINGS = 3600
"""A game reminds at least eight hours ahead, so its mail can wait to be sent along with others."""
_SECONDS_BETWEEN_SCANS = 60
_ACCOUNTS_AT_ONCE = 50
"""A scan reads few at a time, since logins and waking games queue for the same reader."""


@dataclass(eq=False)
class MailReminders:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _uptime: Uptime
    _vacations: Vacations
    _roster: Roster
    _sanctions: Sanctions
    _sender: MailSender

    def __post_init__(self) -> None:
        self._alarm = Alarm(self._clock)
        self._scanning = False

    def configure(self) -> None:
        if self._config.current.mail.host is None:
            self._alarm.cancel()
        else:
            self._alarm.ring_by(self._clock.now() + _SECONDS_BETWEEN_SCANS, self._start_scan)

    async def on_login(self, session: Session, player: Player) -> None:
        self.note_visit(player)

    def note_visit(self, player: Player) -> None:
        if player.account and self._config.current.mail.host is not None:
            self._database.write_behind(queries.visited, player.account, self._uptime.now())

    def close(self) -> None:
        self._alarm.cancel()
        for player in self._roster.online.values():
            self.note_visit(player)

    def _start_scan(self) -> None:
        self.configure()
        if not self._scanning:
            self._scanning = True
            self._tasks.spawn(self._scan())

    async def _scan(self) -> None:
        try:
            with suppress(StoreError):  # the next scan finds the same
                await self._scan_accounts()
        finally:
            self._scanning = False

    async def _scan_accounts(self) -> None:
        database, after = self._database, 0
        while batch := await database.read(queries.subscribers, after, _ACCOUNTS_AT_ONCE):
            after = batch[-1].account
            if writes := [write for one in batch if (write := self._queue_for(one)) is not None]:
                await asyncio.gather(*writes)
                self._sender.wake()
        if await database.read(queries.has_expired_codes, self._clock.unix_time()):
            await database.write(queries.delete_expired_codes, self._clock.unix_time())

    def _queue_for(self, one: Subscriber) -> "asyncio.Future[None] | None":
        if one.waited_since is None or self._vacations.until(one.account):
            return None
        if self._sanctions.find("ban", one.key):
            return None
        uptime, now = self._uptime.now(), self._clock.unix_time()
        if one.unwarned and (one.warned is None or uptime >= one.warned + SECONDS_BETWEEN_WARNINGS):
            return self._database.write(queries.queue_deadline, one.account, uptime, now)
        if one.seen is None or uptime < max(one.seen, one.waited_since) + PATIENCE_SECONDS:
            return None
        if one.key in self._roster.online:
            return None
        return self._database.write(queries.queue_waiting, one.account, one.seen, now)
