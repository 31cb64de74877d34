"""One game being played. Every change takes one way: ask the rules, save, and only then publish."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.game import Event, Refusal, Result
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.events import GameOver, IdleWarning, PauseAsked, Resumed, Started
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.questions import Origin
from tafelrunde.house.tables.running import Credits, Move, RunningGame, Seat
from tafelrunde.house.tables.timekeeper import Timekeeper
from tafelrunde.house.tables.updates import (
    Cause,
    ClockChange,
    Drafted,
    PresenceChanged,
    Progress,
    Reparked,
    TableNews,
    TableUpdate,
    TimeLimit,
    Typed,
    Vacated,
    Wanted,
)
from tafelrunde.play.match import StandInBegan
from tafelrunde.play.record import RETURN, SERVER_LINES, Ending, Proxy, Removal
from tafelrunde.store.database import ChangeFailed, StoreError
from tafelrunde.store.parking import Parking
from tafelrunde.store.unfinished import GameSetup

log = logging.getLogger(__name__)

_UNSAVED_SECONDS = 30


class Stale(Exception):
    """The question that an action answers is no longer the one put to its seat."""


class OnHold(Exception):
    """The game is paused."""


class Stopped(Exception):
    """The game's code has raised an exception, and the game ends without a result."""


@dataclass(eq=False)
class Table:
    """Plays one game: takes its actions one at a time, and runs its bots and clocks."""

    _journal: Journal
    _autopilot: Autopilot
    _clock: Clock
    _tasks: Tasks
    _outage: Outage
    _days: DayClocks
    _report: Callable[[TableNews], None]
    _changed: Publisher[RunningGame]
    game: RunningGame

    def __post_init__(self) -> None:
        assert self.game.setup.clock is not None
        self.updates: Publisher[TableUpdate] = Publisher()
        self.over = False
        self._came_or_went: set[Seat] | None = None
        self._lock = asyncio.Lock()
        """Held from a decision until it is saved and published."""
        self._timekeeper = Timekeeper(self.game, self.game.setup.clock, self._clock, self._days)
        self._most_actions = self.game.setup.clock.most_actions
        self._bots_running = False
        self._broken = False

    def start(self, connection: int | None = None) -> None:
        """Announce a new game, once those who watch it have subscribed."""
        game = self.game
        game.renew_questions(connection)
        self._came_or_went = None  # the first state tells of them
        limit = self._timekeeper.fit_patience()  # first, so that the state has the right deadline
        self._timekeeper.restart(game.turn, self._check_clocks)
        self._publish(Progress(game, (Started(None), *game.match.events), game.turn))
        self._call(game.waiting)
        self._tell_limit(limit)
        self.resume()

    def resume(self) -> None:
        """Set the clocks and bots going: at the start, after a restart and after an outage."""
        if self._broken:
            self._tasks.spawn(self._stop_when_possible("failed"))
            return
        self._timekeeper.restart(self.game.turn, self._check_clocks)
        self._review_patience()
        self._start_bots()

    # Actions

    def check(self, identity: str, origin: Origin) -> Seat:
        """The person's seat. Raises `Stale` unless a line of this origin may still be played."""
        game = self.game
        seat = game.people.get(identity)
        if seat is None or self.over or (origin.seq or 0) > game.seq:
            raise Stale
        if seat.question.is_stale(origin):
            raise Stale
        return seat

    async def act(self, identity: str, line: str, origin: Origin) -> Refusal | None:
        """Play a person's line, unless the rules refuse it.

        Raises `Stale`, `OnHold`, `Stopped` or `StoreError`.
        """
        async with self._lock:
            seat = self.check(identity, origin)
            if self.game.paused:
                raise OnHold
            if seat.stand_in:
                await self._play(seat, RETURN, origin.connection)
            before = self.game.match
            if (refusal := await self._play(seat, line, origin.connection)) is None:
                self._report(Typed(self.game, seat, before, line))
            return refusal

    async def remove(self, identity: str, reason: Removal) -> bool:
        """Take a person out, or give their seat to a stand-in. False if they are out already."""
        async with self._lock:
            if self.over or identity not in self.game.people:
                return False
            await self._remove(self.game.people[identity], reason)
            return True

    async def take_back(self, identity: str) -> bool:
        """Give a person their seat again. False if no stand-in has it."""
        async with self._lock:
            seat = self.game.people.get(identity)
            if self.over or not (seat and seat.stand_in):
                return False
            await self._play(seat, RETURN)
            return True

    async def stop(self, ending: Ending) -> None:
        """End the game without a result, if it still runs."""
        async with self._lock:
            if not self.over:
                await self._journal.finish(self.game, ending, None)
                self.game.seq += 1
                self._conclude(ending, None, {}, ())

    async def save_time_used(self) -> None:
        """Store how long each seat has kept the table waiting, if that has grown by much."""
        used = self._timekeeper.seconds_used()
        if (
            sum(used.values()) - sum(dict(self.game.setup.seconds_used).values())
            >= _UNSAVED_SECONDS
        ):
            await self.amend(lambda setup: replace(setup, seconds_used=tuple(used.items())))

    async def call_time(self, too_long: float) -> None:
        """End the game, if it still runs, with the result that its position gives.

        A seat that has kept the table waiting for `too_long` seconds ranks last among the people.
        """
        async with self._lock:
            if self.over or self._broken:
                return
            game, used = self.game, self._timekeeper.seconds_used()
            rivals = [seat.number for seat in game.people.values() if not seat.stand_in]
            slow = next((s for s in rivals if rivals[1:] and used.get(s, 0) > too_long), None)
            game.describe(replace(game.setup, slow=slow))
            try:
                result = game.match.timed_out(slow, game.setup.people_seats)
            except Exception as fault:
                self._fail(fault)
                return
            credits = await self._journal.finish(self.game, "timeout", result)
            self.game.seq += 1
            self._conclude("timeout", result, credits, ())

    async def amend(self, change: Callable[[GameSetup], GameSetup]) -> None:
        """Change the game's options or names. Nothing that decides its course may change."""
        async with self._lock:
            setup = change(self.game.setup)
            await self._journal.amend(setup)
            self.game.describe(setup)

    def read_clocks(self) -> None:
        """Bring `game.clock` up to date, as after a vacation has begun or ended."""
        self._timekeeper.read()

    # Who is there

    def attend(self, identity: str, automatic: bool) -> None:
        """Note that a person is at the table, with `automatik` on or off. That ends any excuse."""
        if seat := self.game.people.get(identity):
            self._set_presence(seat, away=False, automatic=automatic)
            self.excuse(identity, until=0)
            self._start_bots()

    def step_away(self, identity: str) -> None:
        """Note that a person has left the table. They keep their seat, but `automatik` rests."""
        game = self.game
        if seat := game.people.get(identity):
            self._set_presence(seat, away=True)
            before, game.caught_up[seat.number] = game.caught_up.get(seat.number), game.seq
            if game.parking and before != game.seq and not self.over:
                self._journal.note_caught_up(game, seat.number)

    def _set_presence(self, seat: Seat, away: bool, automatic: bool = False) -> None:
        if seat.away != away and not self.over:
            if self._came_or_went is None:
                self._came_or_went = set()
                self._tasks.spawn(self._tell_presence())
            self._came_or_went.add(seat)
        self.game.set_presence(seat, away, automatic)
        self._changed.publish(self.game)

    async def _tell_presence(self) -> None:
        """Publish who is here, once all who walk together have arrived."""
        seats, self._came_or_went = self._came_or_went, None
        if seats and not self._broken:
            self._publish(PresenceChanged(self.game, seats))

    def excuse(self, identity: str, until: float) -> None:
        """Let no clock run against this person before that time, which may be infinite."""
        if seat := self.game.people.get(identity):
            self._timekeeper.excuse(seat.number, until, self._check_clocks)

    def set_next_players(self, identities: Collection[str]) -> None:
        """Name the people who can play only once this game is over."""
        self._timekeeper.next_players = identities
        self._review_patience()

    # The way of every action

    async def _play(
        self, seat: Seat, line: str, connection: int | None = None, by: Proxy | None = None
    ) -> Refusal | None:
        if self._broken:
            raise Stopped
        game = self.game
        try:
            position = game.match if line in SERVER_LINES else seat.draft or game.match
            match = position.play(seat.number, line, by)
            if isinstance(match, Refusal):
                return match
            if match.draft:
                game.keep_draft(seat, match)
                self._publish(Drafted(game, seat))
            else:
                move = game.move_of(seat, line, match, by)
                self._apply(move, await self._save(move), connection)
        except Exception as fault:
            if isinstance(fault, StoreError) and not isinstance(fault, ChangeFailed):
                raise
            self._fail(fault)
            raise Stopped from fault
        return None

    async def _remove(self, seat: Seat, reason: Removal) -> None:
        setup = self.game.setup
        # The last person in a tournament's game need not play on against a quitter's bot.
        is_decided = setup.tournament and reason != "idle" and len(self.game.people) == 2
        stand_in = setup.options.stand_in and not is_decided
        await self._play(seat, f"!stand-in {reason}" if stand_in else f"!{reason}")

    def _save(self, move: Move) -> Awaitable[Credits | None]:
        """Save the move. If it ends the game, this gives what that has put on the lists."""
        game = self.game
        if move.result is not None:
            return self._journal.finish(game, move.ending, move.result, move.entry, move.match)
        if game.parking is None:
            return self._journal.append(game, move.entry)
        return self._save_parked(move, game.parking)

    async def _save_parked(self, move: Move, parking: Parking) -> None:
        game = self.game
        if not game.paused:
            parking = self._days.running(game, move.match, move.seat)
        await self._journal.append_parked(game, move.entry, parking, move.leaver)
        game.park(parking)

    def _apply(self, move: Move, credits: Credits | None, connection: int | None) -> None:
        game, events, leaver = self.game, move.match.events, move.leaver
        turn_before = game.turn
        try:
            asked = game.advance(move.seat, move.line, move.entry, move.match, connection)
            if move.result is not None:
                self._conclude(move.ending, move.result, credits or {}, events, leaver)
            elif leaver:
                # All who are to act see their question again, but only new ones get fresh time.
                fresh = [seat for seat in asked if seat == move.seat or seat not in turn_before]
                self._timekeeper.restart(fresh, self._check_clocks)
                self._publish(Progress(game, events, game.turn, leaver))
                self._review_patience()
            else:
                self._timekeeper.restart(asked, self._check_clocks)
                typed_by = None if connection is None else move.seat
                self._publish(Progress(game, events, asked, typed_by=typed_by))
            if game.away:
                self._call(seat for seat in asked if seat in game.waiting)
        finally:
            if leaver and not self.over:
                self._report(Vacated(game, [leaver]))
        if 0 < self._most_actions < game.seq:
            self._tasks.spawn(self._stop_when_possible("aborted"))
        self._start_bots()

    def _conclude(
        self,
        ending: Ending,
        result: Result | None,
        credits: Credits,
        events: Sequence[Event],
        leaver: Seat | None = None,
    ) -> None:
        game = self.game
        game.end(ending, result, credits)
        self.over = True
        self._timekeeper.reset()
        over = GameOver(None, ending, result.winners if result else (), game.setup.seeds[-1].hex())
        self._publish(Progress(game, (*events, over), leaver=leaver))
        self.updates.clear()
        self._report(Vacated(game, [*game.people.values(), *([leaver] if leaver else [])]))

    def _call(self, numbers: Iterable[int], cause: Cause | None = None) -> None:
        """Have those of these seats' people called who are not at the table."""
        if away := [seat for number in numbers if (seat := self.game.seats[number]).away]:
            self._report(Wanted(self.game, away, cause))

    def _publish(self, update: TableUpdate) -> None:
        self._changed.publish(self.game)
        if not self.updates.publish(update):  # a subscriber runs the game's views and narration
            self._fail(None)

    def _fail(self, fault: Exception | None) -> None:
        """Log a fault in the game's code, and stop this game and nothing else."""
        log.error("game %d has failed", self.game.id, exc_info=fault)
        if not (self.over or self._broken):
            self._broken = True
            self.resume()

    async def _stop_when_possible(self, ending: Ending) -> None:
        with suppress(StoreError):  # tried again after the outage
            await self.stop(ending)

    # Bots and automatik

    def _start_bots(self) -> None:
        if not self._bots_running and self._unattended() is not None:
            self._bots_running = True
            self._tasks.spawn(self._run_bots())

    def _unattended(self) -> int | None:
        """A seat that is to act, and for which nobody need type."""
        for seat in self.game.turn:
            if seat not in self.game.waiting:
                halted = self._broken or self.game.paused or self._outage.halts_play
                return None if halted else seat
        return None

    async def _run_bots(self) -> None:
        previous = None
        try:
            while (seat := self._unattended()) is not None:
                seq = self.game.seq
                if line := await self._autopilot.choose(self.game, seat, seat == previous):
                    previous = seat
                    with suppress(StoreError, Stopped):  # after either, no seat is unattended
                        await self._play_chosen(seat, line, seq)
        except Exception as fault:
            self._fail(fault)
        finally:
            self._bots_running = False

    async def _play_chosen(self, seat: int, line: str, seq: int) -> None:
        """Play a line that was chosen at that `seq`, where it must be legal."""
        async with self._lock:
            if self.game.seq == seq and not self.game.paused:
                await self._play_for(self.game.seats[seat], line)

    async def _play_for(self, seat: Seat, line: str) -> None:
        by: Proxy = "stand_in" if seat.stand_in else "automatik"
        if no := await self._play(seat, line, by=None if seat.entrant.level else by):
            raise ValueError(f"{line!r} was chosen for seat {seat.number} and refused: {no}")

    async def _stand_in(self, seat: Seat) -> None:
        """Make the overdue move at once, or idling and returning would give time without end."""
        self._call([seat.number], StandInBegan(seat.number, "idle"))
        try:
            if line := await self._autopilot.choose(self.game, seat.number, False, at_once=True):
                with suppress(StoreError, Stopped):
                    await self._play_for(seat, line)
        except Exception as fault:
            self._fail(fault)

    # Clocks

    async def change_clock(self, decide: Callable[[RunningGame], ClockChange | None]) -> None:
        """Park the game, make it live, or change its parked clocks. Raises `StoreError`."""
        async with self._lock:
            game = self.game
            if self.over or (change := decide(game)) is None:
                return
            was_live, was_paused = game.parking is None, game.paused
            if change.parking or not was_live:
                await self._journal.park(game, change.parking)
            before = game.clock
            game.park(change.parking)
            if reparked := was_live != (game.parking is None):
                self._timekeeper.reset()
            limit = self._timekeeper.fit_patience()
            self._timekeeper.restart(game.turn if reparked else (), self._check_clocks)
            goes_on = was_paused and not game.paused
            new_state = reparked or was_paused != game.paused or game.clock != before
            if change.events or new_state:
                asked = game.turn if goes_on else ()
                self._publish(Progress(game, change.events, asked, new_state=new_state))
            for event in change.events:
                self._call_for(event)
            if reparked:
                self._report(Reparked(game))
            self._tell_limit(limit)
            self._start_bots()

    async def review(self) -> None:
        """Do what is due in a parked game. Raises `StoreError`."""
        if self._broken:
            await self.stop("failed")
        for seat in self._timekeeper.overdue():
            await self._remove_idler(seat)
        await self.change_clock(self._days.review)

    def _call_for(self, event: Event) -> None:
        if isinstance(event, IdleWarning):
            self._call([event.seat], event)
        elif isinstance(event, PauseAsked | Resumed):
            self._call((seat.number for seat in self.game.people.values()), event)

    def _review_patience(self) -> None:
        self._tell_limit(self._timekeeper.fit_patience())

    def _tell_limit(self, limit: TimeLimit | None) -> None:
        if limit:
            self._publish(limit)
            self._check_clocks()

    def _check_clocks(self) -> None:
        """Warn or remove idlers by the live clock. The scheduler sees to a parked game."""
        if self._outage.halts_play:
            return
        for warning in self._timekeeper.take_warnings():
            self._publish(Progress(self.game, [warning], [warning.seat], new_state=False))
            self._call_for(warning)
        for seat in self._timekeeper.overdue():
            self._tasks.spawn(self._remove_idler(seat))
        self._timekeeper.set_alarm(self._check_clocks)

    async def _remove_idler(self, seat: int) -> None:
        async with self._lock:
            if not self._outage.halts_play and seat in self._timekeeper.overdue():
                idler = self.game.seats[seat]
                with suppress(StoreError, Stopped):
                    await self._remove(idler, "idle")
                    if idler.stand_in:
                        await self._stand_in(idler)
