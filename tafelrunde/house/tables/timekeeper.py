"""Keeping a game's clocks in step with it, and ringing when a live one may have run out."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.tables.clocks import SeatClocks
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.events import IdleWarning
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.updates import TimeLimit
from tafelrunde.store.unfinished import TimeControl

LONE_PLAYER_FACTOR = 5

Ring = Callable[[], None]
"""The table's look at what is due. Only a set alarm keeps it, so a parked table can be freed."""


@dataclass(eq=False)
class Timekeeper:
    """Runs one table's clocks, and says what is due. The table acts on that."""

    _game: RunningGame
    _control: TimeControl
    _clock: Clock
    _days: DayClocks

    def __post_init__(self) -> None:
        self._seats = SeatClocks(self._control)
        self._alarm = Alarm(self._clock)
        self._used = dict(self._game.setup.seconds_used)
        self._alone: tuple[int | None, float] = None, 0
        self.next_players: Collection[str] = ()
        """The identities that can play only once this game is over."""
        self.read()

    def restart(self, asked: Collection[int], ring: Ring) -> None:
        """Give these seats fresh time. The others who are to act run on, and the rest stop."""
        game = self._game
        if game.at_rest:
            self.read()
            return
        now = self._clock.now()
        if game.setup.tournament:
            self._time_wait(game.waiting[0] if len(game.waiting) == 1 else None)
        people = [seat for seat in game.turn if game.seats[seat].controller != "bot"]
        self._seats.restart(asked, people, now)
        # The alarm is set already for those who run on.
        self._alarm.ring_by(now + self._seats.seconds_until_warning, ring)

    def seconds_used(self) -> dict[int, float]:
        """By seat, for how long a live tournament game has waited for that seat alone."""
        self._time_wait(self._alone[0])
        return dict(self._used)

    def _time_wait(self, alone: int | None) -> None:
        """Charge the wait so far, and from now on wait for this seat alone, or for none."""
        now, (seat, since) = self._clock.now(), self._alone
        if seat is not None:
            self._used[seat] = self._used.get(seat, 0) + now - since
        self._alone = alone, now

    def excuse(self, seat: int, until: float, ring: Ring) -> None:
        self._seats.excuse(seat, until, self._clock.now())
        self.set_alarm(ring)

    def reset(self) -> None:
        """Stop all live clocks, for a game that has ended, been parked, or become live again."""
        self._seats = SeatClocks(self._control)
        self._time_wait(None)
        self._alarm.cancel()
        self.read()

    def fit_patience(self) -> TimeLimit | None:
        """Give a game's only person more time, unless others wait. Returns any new limit."""
        game = self._game
        others_wait = any(identity not in game.people for identity in self.next_players)
        alone = len(game.people) == 1 and not others_wait and game.setup.tournament is None
        if not game.at_rest and self._seats.stretch(LONE_PLAYER_FACTOR if alone else 1):
            return TimeLimit(game, self._seats.seconds_for_a_move, others_wait)
        return None

    def take_warnings(self) -> list[IdleWarning]:
        return self._seats.take_warnings(self._clock.now(), self._game.setup.options.stand_in)

    def overdue(self) -> list[int]:
        """The seats whose time has run out, by the live clock or by that of days."""
        if self._game.parking:
            return self._days.overdue(self._game)
        return self._seats.overdue(self._clock.now())

    def set_alarm(self, ring: Ring) -> None:
        self.read()
        if (due := self._seats.next_due(self._clock.now())) < math.inf:
            self._alarm.ring_by(due, ring)

    def read(self) -> None:
        """Tell the game how to read its clock. That of days is read now, and a live one later."""
        game = self._game
        if game.parking and game.ending is None:
            reading = self._days.reading(game, game.parking)
            game.read_clock = lambda: reading
        else:
            kind = game.setup.options.clock
            game.read_clock = partial(self._seats.reading, kind, len(game.names), self._clock)
