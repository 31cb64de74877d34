"""Delivering alerts by mail. A mail is slow and stays, so it waits a while and gathers several."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.features.email import queries
from tafelrunde.features.email.queries import MailKind, Subscriber
from tafelrunde.features.email.sender import MailSender
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.alerts import Alerts, Review
from tafelrunde.house.sessions.attention import look_of
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.alert import Alert
from tafelrunde.store.alerts import MAIL
from tafelrunde.store.database import Database, StoreError

PATIENCE_SECONDS = 30 * 60
SECONDS_BETWEEN_WARNINGS = 3600
"""A game reminds at least eight hours ahead, so its mail can wait to be sent along with others."""
_SECONDS_BETWEEN_SWEEPS = 60


@dataclass(eq=False)
class MailReminders:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _uptime: Uptime
    _sessions: Sessions
    _alerts: Alerts
    _sender: MailSender

    def __post_init__(self) -> None:
        self._alarm = Alarm(self._clock)
        self._noted: dict[int, float] = {}
        """By account, the last touch that is stored as a visit."""
        self._alerts.deliveries.append(self)

    def configure(self) -> None:
        self._alarm.cancel()
        if self._config.current.mail.host is not None:
            self._tasks.spawn(self._subscribe())
            self._sweep_later()

    def close(self) -> None:
        self._alarm.cancel()
        for session in self._sessions.all:
            player, touched_at = session.player, look_of(session).touched_at
            if player and player.account and player.identity in self._alerts.subscribers:
                self._note_visit(player.account, touched_at)

    async def review(self, review: Review) -> float | None:
        if self._config.current.mail.host is None:
            return None
        touched_at = max((look.touched_at for look in review.looks), default=-math.inf)
        if self._note_visit(review.account, touched_at):
            await self._database.settled()
        one = await self._database.read(queries.subscriber, review.account)
        if one is None:
            return None
        kinds = review.player.settings.mailed
        unsent = [a for a in await self._alerts.unsent(review, MAIL, kinds) if not a.live]
        turns = [a for a in review.alerts if a.kind == "turn" and a.kind in kinds and not a.live]
        deadlines = [alert for alert in unsent if alert.kind == "deadline"]
        news = [alert for alert in unsent if alert.kind not in ("turn", "deadline")]
        return min(
            await self._queue_when_due(one, "deadline", deadlines, self._until_warning(one)),
            await self._queue_when_due(one, "waiting", turns, self._until_waiting(one, turns)),
            await self._queue_when_due(one, "news", news, _until_news(news)),
        )

    def _note_visit(self, account: int, touched_at: float) -> bool:
        if touched_at <= self._noted.get(account, -math.inf):
            return False
        self._noted[account] = touched_at
        uptime = self._uptime.now() - (self._clock.now() - touched_at)
        self._database.write_behind(queries.visited, account, uptime)
        return True

    def _until_warning(self, one: Subscriber) -> float:
        if one.warned is None:
            return 0
        return one.warned + SECONDS_BETWEEN_WARNINGS - self._uptime.now()

    def _until_waiting(self, one: Subscriber, turns: Sequence[Alert]) -> float:
        """One such mail comes in each absence."""
        if one.seen is None or not turns:
            return math.inf
        absent_for = self._uptime.now() - one.seen
        return PATIENCE_SECONDS - min(absent_for, max(alert.age for alert in turns))

    async def _queue_when_due(
        self, one: Subscriber, kind: MailKind, alerts: Sequence[Alert], wait: float
    ) -> float:
        if not alerts:
            return math.inf
        if wait > 0:
            return wait
        times = self._uptime.now(), self._clock.unix_time()
        await self._database.write(queries.queue_alerts, one.account, kind, alerts, *times)
        self._sender.wake()
        return math.inf

    async def _subscribe(self) -> None:
        with suppress(StoreError):  # a reload tries again
            self._alerts.subscribe(await self._database.read(queries.subscribers))

    def _sweep_later(self) -> None:
        due = self._clock.now() + _SECONDS_BETWEEN_SWEEPS
        self._alarm.ring_by(due, lambda: self._tasks.spawn(self._sweep()))

    async def _sweep(self) -> None:
        """Delete the codes that have expired, with their unconfirmed addresses."""
        self._sweep_later()
        with suppress(StoreError):
            if await self._database.read(queries.has_expired_codes, self._clock.unix_time()):
                await self._database.write(queries.delete_expired_codes, self._clock.unix_time())


def _until_news(news: Sequence[Alert]) -> float:
    waits = (0 if alert.kind == "round" else PATIENCE_SECONDS - alert.age for alert in news)
    return min(waits, default=math.inf)
