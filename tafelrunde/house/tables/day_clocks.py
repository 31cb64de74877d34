"""The clocks of parked games: days for a move, a reminder, and the end of a pause."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.house.runtime.uptime import DAY, Uptime
from tafelrunde.house.tables.events import IdleWarning, Resumed
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.updates import ClockChange
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.output.packages import GameClock
from tafelrunde.play.match import Match
from tafelrunde.store.parking import Parking, Wait

PAUSE_DAYS = 30
_SECONDS_FOR_BOTS = 10
"""A game with a bot to move is due after this long, so that it is woken again after a crash."""


@dataclass(eq=False)
class DayClocks:
    """Works out a parked game's deadlines. The table saves them, and acts on what is due."""

    _uptime: Uptime
    _vacations: Vacations

    def paused(self) -> Parking:
        until = self._uptime.now() + PAUSE_DAYS * DAY
        return Parking({}, until, until)

    def running(self, game: RunningGame, match: Match, actor: int | None = None) -> Parking:
        """The clocks in a position that the game is in, or reaches through the actor's move."""
        now, turn, waits = self._uptime.now(), game.rules.turn(match.state), {}
        before = game.parking.waits if game.parking else {}
        reserves = {} if game.fern else self._reserves(game)
        for number in turn:
            if game.seats[number].entrant.level or number in match.absent:
                continue
            if number != actor and number in before:
                waits[number] = before[number]
            elif not game.fern or game.rules.automatic(match.state, number) is None:
                seconds = reserves.get(number, game.setup.options.days * DAY)
                deadline = self._own_time(game, number) + seconds
                waits[number] = Wait(now, deadline, reminded=seconds <= _notice(game))
        parking = self._parking(game, waits, all_waiting=len(waits) == len(turn))
        return replace(parking, reserves=reserves)

    def review(self, game: RunningGame) -> ClockChange | None:
        """End a pause that has run out, and give the reminders that are due."""
        parking, now = game.parking, self._uptime.now()
        if parking is None:
            return None
        if (until := parking.paused_until) is not None:
            if now < until:
                return ClockChange(Parking({}, until, until), ())  # a vacation has made it due
            return ClockChange(self.running(game, game.match), [Resumed(None, live=False)])
        if (fresh := self.running(game, game.match)).waits.keys() - parking.waits.keys():
            return ClockChange(fresh, ())  # its clocks were stopped while it could not be loaded
        waits, warnings, notice = dict(parking.waits), [], _notice(game)
        for seat, wait in parking.waits.items():
            if not wait.reminded and now >= self._due(game, seat, wait):
                # However late the reminder is, the time that it names is left.
                waits[seat] = Wait(wait.since, self._own_time(game, seat) + notice, reminded=True)
                warnings.append(IdleWarning(seat, notice, game.setup.options.stand_in))
        reviewed = self._parking(game, waits, all_waiting=len(waits) == len(game.turn))
        return ClockChange(replace(reviewed, reserves=parking.reserves), warnings)

    def overdue(self, game: RunningGame) -> list[int]:
        if game.parking is None or game.ending is not None:
            return []
        waits, now = game.parking.waits, self._uptime.now()
        return [s for s, wait in waits.items() if wait.reminded and now >= self._due(game, s, wait)]

    def reading(self, game: RunningGame, parking: Parking) -> GameClock:
        deadlines: list[float | None] = [None] * len(game.names)
        vacations: list[int | None] = [None] * len(game.names)
        for seat in game.people.values():
            vacations[seat.number] = self._vacations.until(seat.entrant.account)
            if wait := parking.waits.get(seat.number):
                deadlines[seat.number] = self.unix_deadline(seat.entrant.account, wait.deadline)
        return GameClock(game.setup.options.clock, deadlines, vacations if any(vacations) else None)

    def unix_deadline(self, account: int | None, deadline: float) -> int:
        return self._uptime.unix_time(self._vacations.uptime_at(account, deadline))

    def _reserves(self, game: RunningGame) -> dict[int, float]:
        """By seat, the time left after a pause for all of a player's moves, as on a chess clock.

        Otherwise someone who does not come back to the table could drag a game out for years.
        """
        if game.parking is None or game.setup.clock is None:
            return {}
        least, reserves = game.setup.clock.kick_seconds, dict(game.parking.reserves)
        for seat, wait in game.parking.waits.items():
            reserves[seat] = max(least, wait.deadline - self._own_time(game, seat))
        return reserves

    def _own_time(self, game: RunningGame, seat: int) -> float:
        return self._vacations.own_time(game.seats[seat].entrant.account)

    def _parking(self, game: RunningGame, waits: Mapping[int, Wait], all_waiting: bool) -> Parking:
        dues = [self._due(game, seat, wait) for seat, wait in waits.items()]
        if not (all_waiting and dues):
            dues.append(self._uptime.now() + _SECONDS_FOR_BOTS)
        return Parking(waits, min(dues))

    def _due(self, game: RunningGame, seat: int, wait: Wait) -> float:
        """The time of the reminder, and after that of the removal."""
        due = wait.deadline if wait.reminded else wait.deadline - _notice(game)
        return self._vacations.uptime_at(game.seats[seat].entrant.account, due)


def _notice(game: RunningGame) -> int:
    """How long before the deadline the reminder comes."""
    return min(DAY, game.setup.options.days * DAY // 3)
