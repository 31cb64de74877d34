"""A shutdown that lies ahead, and the reminders that lead up to it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from tafelrunde.game import ALERT, counted, paint
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.runtime.clock import Clock, Timer
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.screen import Screen, broadcast
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.output.message import Message
from tafelrunde.output.packages import ServerShutdown

_REMINDERS = (3600, 900, 300, 60, 10)
"""Players are reminded this many seconds before the shutdown."""


@dataclass(eq=False)
class Countdown:
    _clock: Clock
    _tasks: Tasks
    _chat: Chat
    _sessions: Sessions
    _roster: Roster
    _tables: Tables
    _hooks: Hooks
    _stop: Callable[[], None]

    def __post_init__(self) -> None:
        self._due: float | None = None
        self._plan = ServerShutdown(None, "")
        self._timers: list[Timer] = []
        self._hooks.login.append(self._on_login)
        self._tables.bound.subscribe(self._game_begins)

    @property
    def seconds_left(self) -> int | None:
        return None if self._due is None else max(0, math.ceil(self._due - self._clock.now()))

    def begin(self, seconds: int, reason: str) -> None:
        """Count down to a shutdown, in place of any earlier countdown."""
        self._replan(seconds, reason)
        if not seconds:
            self._time_is_up()
            return
        self._remind(seconds)
        self._timers = [self._clock.call_later(seconds, self._time_is_up)] + [
            self._clock.call_later(seconds - left, partial(self._remind, left))
            for left in _REMINDERS
            if left * 1.5 <= seconds  # none right after the first notice
        ]

    def cancel(self) -> None:
        self._replan(None, "")
        self._announce("Der Server fährt doch nicht herunter.")

    def _replan(self, seconds: int | None, reason: str) -> None:
        for timer in self._timers:
            timer.cancel()
        self._timers = []
        self._due = None if seconds is None else self._clock.now() + seconds
        at = None if seconds is None else round(self._clock.unix_time() + seconds)
        self._plan = ServerShutdown(at, reason)
        screens = self._sessions.screens(self._roster.online.values())
        broadcast((screen for screen in screens if screen.wants_data), self._plan.message())

    def _time_is_up(self) -> None:
        if reason := self._plan.reason:
            screens = (session.screen for session in self._sessions.all)
            broadcast(screens, Message((f"Grund für das Herunterfahren: {reason}",)))
        self._stop()

    def _remind(self, seconds: int) -> None:
        self._announce(self._warning(seconds))

    def _announce(self, text: str) -> None:
        if not self._tasks.stopping:
            self._tasks.spawn(self._chat.announce(text))

    async def _on_login(self, session: Session, player: Player) -> None:
        self._warn([session.screen])

    def _game_begins(self, table: Table) -> None:
        async def warn_below_the_board() -> None:
            people = (self._roster.here(seat.entrant) for seat in table.game.people.values())
            self._warn(self._sessions.screens(filter(None, people)))

        if self._due is not None and not self._tasks.stopping:
            self._tasks.spawn(warn_below_the_board())

    def _warn(self, screens: Iterable[Screen]) -> None:
        if (left := self.seconds_left) is not None:
            line = f"{paint(ALERT, 'Achtung:')} {self._warning(left)}"
            broadcast(screens, Message((line,)), self._plan.message())

    def _warning(self, seconds: int) -> str:
        reason = f" Grund: {self._plan.reason}" * bool(self._plan.reason)
        return (
            f"Der Server fährt in {_in_german(seconds)} herunter. Laufende Spiele gehen nach dem "
            f"Neustart weiter.{reason}"
        )


def _in_german(seconds: int) -> str:
    if seconds % 3600 == 0:
        return counted(seconds // 3600, "Stunde", "Stunden")
    if seconds % 60 == 0 or seconds > 120:
        return counted(seconds // 60, "Minute", "Minuten")
    return counted(seconds, "Sekunde", "Sekunden")
