"""A shutdown that lies ahead, and the reminders that lead up to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tafelrunde.game import counted
from tafelrunde.house.runtime.clock import Clock, Timer
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.chat import Chat

_REMINDERS = (3600, 900, 300, 60, 10)
"""Players are reminded this many seconds before the shutdown."""


@dataclass(eq=False)
class Countdown:
    _clock: Clock
    _tasks: Tasks
    _chat: Chat
    _stop: Callable[[], None]

    def __post_init__(self) -> None:
        self._due: float | None = None
        self._timers: list[Timer] = []

    @property
    def seconds_left(self) -> int | None:
        return None if self._due is None else max(0, math.ceil(self._due - self._clock.now()))

    def begin(self, seconds: int) -> None:
        """Count down to a shutdown, in place of any earlier countdown."""
        self._clear()
        if not seconds:
            self._stop()
            return
        self._due = self._clock.now() + seconds
        self._remind(seconds)
        self._timers = [self._clock.call_later(seconds, self._stop)] + [
            self._clock.call_later(seconds - left, partial(self._remind, left))
            for left in _REMINDERS
            if left * 1.5 <= seconds  # none right after the first notice
        ]

    def cancel(self) -> None:
        self._clear()
        self._announce("Der Server fährt doch nicht herunter.")

    def _clear(self) -> None:
        for timer in self._timers:
            timer.cancel()
        self._due, self._timers = None, []

    def _remind(self, seconds: int) -> None:
        self._announce(
            f"Der Server fährt in {_in_german(seconds)} herunter. Laufende Spiele gehen nach dem "
            "Neustart weiter."
        )

    def _announce(self, text: str) -> None:
        if not self._tasks.stopping:
            self._tasks.spawn(self._chat.announce(text))


def _in_german(seconds: int) -> str:
    if seconds % 3600 == 0:
        return counted(seconds // 3600, "Stunde", "Stunden")
    if seconds % 60 == 0 or seconds > 120:
        return counted(seconds // 60, "Minute", "Minuten")
    return counted(seconds, "Sekunde", "Sekunden")
