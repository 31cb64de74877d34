"""Emptying the outbox in the background, one mail at a time."""

import asyncio
import logging
import math
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.features.email import queries
from tafelrunde.features.email.composer import MailComposer
from tafelrunde.features.email.queries import QueuedMail
from tafelrunde.features.email.transport import NewTransport, Transport, Undelivered
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.hooks import StatusLine
from tafelrunde.store.database import Database, StoreError

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 900
MOST_ATTEMPTS = 300
"""A mail is given up once its recipient has failed this often, which takes about three days."""


@dataclass(eq=False)
class MailSender:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _composer: MailComposer
    _new_transport: NewTransport

    def __post_init__(self) -> None:
        self._transport: Transport | None = None
        self._outdated = True
        self._alarm = Alarm(self._clock)
        self._woken = False
        self._failures = 0
        self._finished: int | None = None
        """A mail that is done with, and may still be in the outbox because saving failed."""
        self.working = False
        self.failure: str | None = None
        """Why the mail that waits did not get through."""
        self._last_refusal: str | None = None
        """Why the last attempt failed, even if its mail is gone. Only a sent mail clears it."""
        self._sent_at = -math.inf

    def configure(self) -> None:
        """Read the config and the password again, and retry all mail that waits."""
        self._outdated, self._failures, self.failure = True, 0, None
        self.wake()

    async def status(self) -> StatusLine:
        if self._config.current.mail.host is None:
            return StatusLine("mail", None, None)
        unsent = None
        with suppress(StoreError):  # the status is needed most when the database fails
            unsent, _ = await self._database.read(queries.backlog)
        text = f"{unsent} unsent"
        if self.failure:
            text += f"; STUCK: {self.failure}"
        elif self._last_refusal:
            text += f"; last refusal: {self._last_refusal}"
        data = {"unsent": unsent, "failure": self.failure, "last_refusal": self._last_refusal}
        return StatusLine("mail", data, text)

    def wake(self) -> None:
        """Have the outbox looked at, since there may be something to send."""
        self._woken = True
        if not self.working and self._may_send():
            self.working = True
            self._tasks.spawn(self._work())

    def _may_send(self) -> bool:
        return self._config.current.mail.host is not None and not self._tasks.stopping

    async def _work(self) -> None:
        delay: float | None = LONGEST_RETRY_SECONDS  # after a fault of the program
        try:
            while self._woken and self._may_send():
                self._woken = False
                delay = await self._try_all()
        finally:
            self.working = False
            self._alarm.cancel()
            if delay is not None:
                self._alarm.ring_by(self._clock.now() + delay, self.wake)

    async def _try_all(self) -> float | None:
        """Send all mail that is due. Return the seconds until the next try, if one is needed."""
        try:
            while await self._send_next():
                self._failures = 0
            _, due = await self._database.read(queries.backlog)
        except (Undelivered, StoreError) as error:
            if isinstance(error, Undelivered):
                self._note_failure(error)
            self._failures += 1
            return _retry_delay(self._failures)
        if due is None:
            self.failure = None
            return None
        return min(due - self._clock.unix_time(), LONGEST_RETRY_SECONDS)

    async def _send_next(self) -> bool:
        await self._delete_finished()
        if not self._may_send():
            return False
        transport = await self._current_transport()
        queued = await self._database.read(queries.next_due, self._clock.unix_time())
        if queued is None:
            return False
        try:
            if mail_text := await self._composer.write(queued):
                await transport.send(queued.address, mail_text)
                log.info("a mail (%s) to %s is sent", queued.kind, queued.name)
                self.failure = self._last_refusal = None
                self._sent_at = self._clock.now()
            self._finished = queued.id
        except Undelivered as error:
            await self._failed(queued, error)
            if error.fault == "server":
                raise
        return True

    async def _current_transport(self) -> Transport:
        if self._outdated or self._transport is None:
            self._outdated, self._transport = False, None
            settings = self._config.current.mail
            self._transport = await asyncio.to_thread(self._new_transport, settings)
            await self._database.write(queries.retry_now, self._clock.unix_time())
        return self._transport

    async def _failed(self, queued: QueuedMail, error: Undelivered) -> None:
        """Give the mail up if its recipient is at fault, and otherwise let the others go first."""
        self._last_refusal = str(error)
        attempts = (queued.attempts or 1) if error.fault == "server" else queued.attempts + 1
        others_arrive = self._clock.now() - self._sent_at <= LONGEST_RETRY_SECONDS
        is_recipient = error.fault == "mailbox" or (error.fault == "unclear" and others_arrive)
        if error.fault == "address" or (is_recipient and attempts >= MOST_ATTEMPTS):
            log.warning("a mail (%s) to %s is given up: %s", queued.kind, queued.name, error)
            self._finished = queued.id
        else:
            self._note_failure(error)
            due = self._clock.unix_time() + _retry_delay(attempts)
            await self._database.write(queries.postpone, queued.id, attempts, due)

    def _note_failure(self, error: Undelivered) -> None:
        if str(error) != self.failure:
            log.warning("mail cannot be sent, and is kept for later: %s", error)
        self.failure = str(error)

    async def _delete_finished(self) -> None:
        if self._finished is not None:
            await self._database.write(queries.finish, self._finished)
            self._finished = None


def _retry_delay(failures: int) -> int:
    return min(FIRST_RETRY_SECONDS << min(failures - 1, 16), LONGEST_RETRY_SECONDS)
