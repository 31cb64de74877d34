"""Closing connections that linger at the login or have gone silent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tafelrunde.house.runtime.clock import Alarm
from tafelrunde.house.tables.narration import duration

if TYPE_CHECKING:
    from tafelrunde.house.sessions.session import Session

_NOTICE_SECONDS = 300


class Deadlines:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._services = session.house.services
        self._alarm = Alarm(self._services.clock, self.check)
        self._warned_since: float | None = None
        """The time of the last line, if the silence after it has been warned of."""

    def check(self) -> None:
        session, config, now = self._session, self._services.config, self._services.clock.now()
        if session.player is None and config.limits.login_seconds:
            due = session.connected_at + config.limits.login_seconds
            if now >= due:
                session.close("Die Anmeldung hat zu lange gedauert. Verbinde dich einfach neu.")
                return
            self._alarm.ring_by(due)
        if config.idle.disconnect_seconds:
            self._check_silence(config.idle.disconnect_seconds, now)

    def stop(self) -> None:
        self._alarm.cancel()

    def _check_silence(self, patience: float, now: float) -> None:
        session = self._session
        due, notice = session.last_line_at + patience, min(_NOTICE_SECONDS, patience / 2)
        if now < due - notice:
            self._alarm.ring_by(due - notice)
        elif self._warned_since != session.last_line_at:
            self._warned_since = session.last_line_at
            session.screen.tell(
                f"Du hast lange nichts getippt. In {duration(notice)} wird die Verbindung "
                "getrennt; jede Eingabe hält sie offen."
            )
            self._alarm.ring_by(now + notice)
        elif now < due:
            self._alarm.ring_by(due)
        else:
            session.close(
                "Du hast zu lange nichts getippt, die Verbindung wird getrennt. Bis bald!"
            )
