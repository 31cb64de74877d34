"""Decides when a connection has lingered at the login, or been silent, for too long."""

import math
from typing import NamedTuple

from tafelrunde.config.schema import Config
from tafelrunde.house.notices import ConnectionIdle, Disconnected
from tafelrunde.output.notice import Notice

_WARNING_SECONDS = 300
_TOO_SLOW = Disconnected("Die Anmeldung hat zu lange gedauert. Verbinde dich einfach neu.")
_TOO_SILENT = Disconnected(
    "Du hast zu lange nichts getippt, die Verbindung wird getrennt. Bis bald!"
)


class Verdict(NamedTuple):
    next_review: float | None
    """When to review the connection again, or None if it is to be closed."""
    notice: Notice | None = None


class Deadlines:
    __slots__ = ("_warned_since", "connected_at", "last_line_at")

    def __init__(self, now: float) -> None:
        self.connected_at = self.last_line_at = now
        self._warned_since: float | None = None
        """The time of the last line, if the silence after it has been warned of."""

    def review(self, config: Config, logged_in: bool, now: float) -> Verdict:
        login_due = math.inf
        if not logged_in and config.limits.login_seconds:
            login_due = self.connected_at + config.limits.login_seconds
        if now >= login_due:
            return Verdict(None, _TOO_SLOW)
        due, notice = self._review_silence(config.idle.disconnect_seconds or math.inf, now)
        return Verdict(None if due is None else min(due, login_due), notice)

    def _review_silence(self, patience: float, now: float) -> Verdict:
        due, warning = self.last_line_at + patience, min(_WARNING_SECONDS, patience / 2)
        if now < due - warning:
            return Verdict(due - warning)
        if self._warned_since != self.last_line_at:
            self._warned_since = self.last_line_at
            return Verdict(now + warning, ConnectionIdle(warning))
        if now < due:
            return Verdict(due)
        return Verdict(None, _TOO_SILENT)
