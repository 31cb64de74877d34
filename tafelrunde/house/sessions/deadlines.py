"""When a connection has lingered at the login, or been silent, for too long."""

import math
from typing import NamedTuple

from tafelrunde.config.schema import Config
from tafelrunde.house.views.times import duration

_NOTICE_SECONDS = 300


class Verdict(NamedTuple):
    look_again: float | None
    """None if the connection is to be closed."""
    line: str = ""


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
            return Verdict(None, "Die Anmeldung hat zu lange gedauert. Verbinde dich einfach neu.")
        due, line = self._review_silence(config.idle.disconnect_seconds or math.inf, now)
        return Verdict(None if due is None else min(due, login_due), line)

    def _review_silence(self, patience: float, now: float) -> Verdict:
        due, notice = self.last_line_at + patience, min(_NOTICE_SECONDS, patience / 2)
        if now < due - notice:
            return Verdict(due - notice)
        if self._warned_since != self.last_line_at:
            self._warned_since = self.last_line_at
            return Verdict(
                now + notice,
                f"Du hast lange nichts getippt. In {duration(notice)} wird die Verbindung "
                "getrennt; jede Eingabe hält sie offen.",
            )
        if now < due:
            return Verdict(due)
        return Verdict(
            None, "Du hast zu lange nichts getippt, die Verbindung wird getrennt. Bis bald!"
        )
