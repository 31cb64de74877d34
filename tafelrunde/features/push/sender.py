"""Delivering alerts by push. Each device is served by a task of its own, so none delays another."""

import asyncio
import importlib
import logging
import math
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from tafelrunde.features.push import queries
from tafelrunde.features.push.endpoints import service_of
from tafelrunde.features.push.queries import Device
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.alerts import Alerts, Review
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import StatusLine
from tafelrunde.output.alert import Alert
from tafelrunde.store.database import Database, StoreError

if TYPE_CHECKING:
    from tafelrunde.features.push.web_push import Answer, WebPush

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 10
LONGEST_RETRY_SECONDS = 3600
_LONGEST_WAIT_ASKED_FOR = 7 * DAY
MOST_AT_ONCE = 200
"""Devices that are being sent to. Each holds a socket."""
_SECONDS_WHEN_BUSY = 5
_KEY_BYTES = 48


@dataclass(eq=False)
class PushSender:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _alerts: Alerts
    _following: Following

    def __post_init__(self) -> None:
        self._secret = b""
        self._web_push: WebPush | None = None
        self.sending: dict[int, asyncio.Task[None]] = {}
        """By device."""
        self._last_failure: str | None = None
        self._alerts.deliveries.append(self)

    async def load(self) -> None:
        self._secret = await self._database.read(queries.key)
        if not self._secret:
            self._secret = secrets.token_bytes(_KEY_BYTES)
            await self._database.write(queries.set_key, self._secret)

    def configure(self) -> None:
        self._tasks.spawn(self._subscribe())

    def close(self) -> None:
        for task in self.sending.values():
            task.cancel()  # its alert is still there after the next start

    async def status(self) -> StatusLine:
        devices = failing = 0
        with suppress(StoreError):  # the status is needed most when the database fails
            devices, failing = await self._database.read(queries.count)
        data = {"devices": devices, "failing": failing, "last_failure": self._last_failure}
        text = f"{devices} devices" + f"; {failing} failing: {self._last_failure}" * bool(failing)
        return StatusLine("push", data, text if devices else None)

    async def web_push(self) -> "WebPush":
        if self._web_push is None:
            module = await asyncio.to_thread(importlib.import_module, f"{__package__}.web_push")
            self._web_push = await asyncio.to_thread(module.WebPush, self._secret)
        return self._web_push

    async def review(self, review: Review) -> float | None:
        now, services = self._clock.unix_time(), self._config.current.push.services
        devices = await self._database.read(queries.devices, review.account, now)
        waits = [
            await self._review_device(review, device, now)
            for device in devices
            if service_of(device.subscription.endpoint, services)
        ]
        return min(waits, default=None)

    async def _review_device(self, review: Review, device: Device, now: float) -> float:
        unsent = await self._alerts.unsent(review, device.id, review.player.settings.pushed)
        if not unsent or device.id in self.sending:  # the end of a send brings the next review
            return math.inf
        if now < device.not_before:
            return device.not_before - now
        alert = min(unsent, key=lambda each: (review.seconds_in_view(each), each.seconds_left))
        if in_view := review.seconds_in_view(alert):
            return in_view
        if len(self.sending) >= MOST_AT_ONCE:
            return _SECONDS_WHEN_BUSY
        self.sending[device.id] = self._tasks.spawn(self._send(review, device, alert))
        return math.inf

    async def _send(self, review: Review, device: Device, alert: Alert) -> None:
        """Send one alert. The next waits for a new review, since it may be void by then."""
        try:
            web_push = await self.web_push()
            from tafelrunde.features.push.web_push import Push

            lifetime = max(1, int(alert.seconds_left))
            urgent = alert.pressing or alert.kind == "round"
            push = Push(_payload(alert, review.alerts), alert.topic, lifetime, urgent)
            answer = await web_push.send(device.subscription, push, self._clock.unix_time())
            await self._note(review, device, alert, answer)
            self._alerts.changed([review.player.identity])
        except (StoreError, OSError):
            self._alerts.changed([review.player.identity], LONGEST_RETRY_SECONDS)
        finally:
            del self.sending[device.id]

    async def _note(self, review: Review, device: Device, alert: Alert, answer: "Answer") -> None:
        if answer.is_accepted:
            await self._database.write(queries.note_sent, review.account, device.id, alert)
        elif answer.is_gone:
            log.info("a device of %s is dropped: %s", review.player.name, answer.cause)
            await self._database.write(queries.remove, review.account, device.id)
            self._following.refresh(review.player)
        else:
            if not device.failures:
                log.warning("a push to %s has failed: %s", review.player.name, answer.cause)
            self._last_failure = answer.cause
            wait = min(FIRST_RETRY_SECONDS << min(device.failures, 16), LONGEST_RETRY_SECONDS)
            not_before = self._clock.unix_time() + max(
                wait, min(answer.retry_after, _LONGEST_WAIT_ASKED_FOR)
            )
            await self._database.write(queries.postpone, device.id, not_before)

    async def _subscribe(self) -> None:
        with suppress(StoreError):  # a reload tries again
            self._alerts.subscribe(await self._database.read(queries.subscribers))


def _payload(alert: Alert, alerts: Sequence[Alert]) -> bytes:
    """What page/worker.js makes a notification of."""
    waiting = sum(each.waits for each in alerts)
    said = {"title": alert.title, "text": alert.text, "link": alert.link, "topic": alert.topic}
    return msgspec.json.encode(said | {"waiting": waiting})
