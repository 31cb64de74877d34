"""One game being played. Every change takes one way: ask the rules, save, and only then publish."""

import asyncio
import logging
import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress

from tafelrunde.game import Event, Refusal, Result
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.clocks import SeatClocks
from tafelrunde.house.tables.events import GameOver, Started
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.questions import Origin
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.tables.updates import Drafted, Progress, TableUpdate, TimeLimit
from tafelrunde.play.match import Match
from tafelrunde.play.record import REMOVALS, Ending, Proxy, Removal
from tafelrunde.store import rounds
from tafelrunde.store.credits import Credit
from tafelrunde.store.database import ChangeFailed, StoreError
from tafelrunde.store.rounds import Round

log = logging.getLogger(__name__)

LONE_PLAYER_FACTOR = 5


class Stale(Exception):
    """The question that an action answers is no longer the one put to its seat."""


class Stopped(Exception):
    """The game's code has raised an exception, and the game ends without a result."""


class Table:
    def __init__(
        self,
        game: RunningGame,
        journal: Journal,
        autopilot: Autopilot,
        clock: Clock,
        tasks: Tasks,
        outage: Outage,
        vacated: Callable[["Table", Sequence[Seat]], None],
    ) -> None:
        """`vacated` hears of seats that are free again, after the subscribers have been told."""
        assert game.round.clock is not None
        self.game = game
        self.updates: Publisher[TableUpdate] = Publisher()
        self.over = False
        self._journal = journal
        self._autopilot = autopilot
        self._clock = clock
        self._tasks = tasks
        self._outage = outage
        self._vacated = vacated
        self._lock = asyncio.Lock()
        """Held from a decision until it is saved and published."""
        self._clocks = SeatClocks(game.round.clock)
        self._most_actions = game.round.clock.most_actions
        self._alarm = Alarm(clock)
        self._next_players: Collection[str] = ()
        self._flying = False
        self._broken = False

    def start(self, connection: int | None = None) -> None:
        """Announce a new game, once those who watch it have subscribed."""
        game = self.game
        game.renew_questions(connection)
        self._publish(Progress(game, (Started(None), *game.match.events), game.turn))
        self.resume()

    def resume(self) -> None:
        """Set the clocks and bots going: at the start, after a restart and after an outage."""
        if self._broken:
            self._tasks.spawn(self._stop_when_possible("failed"))
            return
        self._restart_clocks(self.game.turn)
        self._review_patience()
        self._nudge()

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

        Raises `Stale`, `Stopped` or `StoreError`.
        """
        async with self._lock:
            return await self._play(self.check(identity, origin), line, origin.connection)

    async def remove(self, identity: str, reason: Removal) -> bool:
        """Take a person out of the game. False if they are out already."""
        async with self._lock:
            if self.over or identity not in self.game.people:
                return False
            await self._play(self.game.people[identity], f"!{reason}")
            return True

    async def stop(self, ending: Ending) -> None:
        """End the game without a result, if it still runs."""
        async with self._lock:
            if not self.over:
                await self._journal.finish(self.game, ending, None)
                self.game.seq += 1
                self._conclude(ending, None, {}, ())

    async def amend(self, change: Callable[[Round], Round]) -> None:
        """Change the game's options or names. Nothing that decides its course may change."""
        async with self._lock:
            round_ = change(self.game.round)
            await self._journal.amend(round_)
            self.game.describe(round_)

    # Who is there

    def attend(self, identity: str, automatic: bool) -> None:
        """A person is at the table, with `automatik` on or off. That ends any excuse."""
        if seat := self.game.people.get(identity):
            self.game.set_controller(seat, "automatik" if automatic else "player")
            self.excuse(identity, until=0)
            self._nudge()

    def step_away(self, identity: str) -> None:
        """A person has heard everything so far and keeps their seat, but `automatik` rests."""
        if seat := self.game.people.get(identity):
            self.game.set_controller(seat, "player")
            self.game.caught_up[seat.number] = self.game.seq

    def excuse(self, identity: str, until: float) -> None:
        """No clock runs against this person before that time, which may be infinite."""
        if seat := self.game.people.get(identity):
            now = self._clock.now()
            self._clocks.excuse(seat.number, until, now)
            self._set_alarm(now)

    def set_next_players(self, identities: Collection[str]) -> None:
        """These people can play only once this game is over."""
        self._next_players = identities
        self._review_patience()

    # The way of every action

    async def _play(
        self, seat: Seat, line: str, connection: int | None = None, by: Proxy | None = None
    ) -> Refusal | None:
        if self._broken:
            raise Stopped
        try:
            position = self.game.match if line in REMOVALS else seat.draft or self.game.match
            match = position.play(seat.number, line, by)
            if isinstance(match, Refusal):
                return match
            if match.draft:
                self.game.keep_draft(seat, match)
                self._publish(Drafted(self.game, seat))
            else:
                await self._commit(seat, line, match, connection, by)
        except Exception as fault:
            if isinstance(fault, StoreError) and not isinstance(fault, ChangeFailed):
                raise
            self._fail(fault)
            raise Stopped from fault
        return None

    async def _commit(
        self, seat: Seat, line: str, match: Match, connection: int | None, by: Proxy | None
    ) -> None:
        game = self.game
        leaver = seat if line in REMOVALS else None
        ending: Ending = "finished"
        result = game.rules.result(match.state)
        if result is None and leaver and len(game.people) == 1:
            ending, result = "abandoned", game.rules.abandoned(match.state)

        entry = rounds.log_line(seat.number, line, match.drawn, by)
        credits: Mapping[int, Credit] = {}
        if result is None:
            await self._journal.append(game, entry)
        else:
            credits = await self._journal.finish(game, ending, result, entry, match)

        turn_before = game.turn
        try:
            asked = game.advance(seat.number, line, entry, match, connection)
            if result is not None:
                self._conclude(ending, result, credits, match.events, leaver)
            elif leaver:
                # All who are to act see their question again, but only new ones get fresh time.
                self._publish(Progress(game, match.events, game.turn, leaver))
                self._restart_clocks(other for other in asked if other not in turn_before)
                self._review_patience()
            else:
                self._publish(Progress(game, match.events, asked))
                self._restart_clocks(asked)
        finally:
            if leaver and not self.over:
                self._vacated(self, [leaver])
        if 0 < self._most_actions < game.seq:
            self._tasks.spawn(self._stop_when_possible("aborted"))
        self._nudge()

    def _conclude(
        self,
        ending: Ending,
        result: Result | None,
        credits: Mapping[int, Credit],
        events: Sequence[Event],
        leaver: Seat | None = None,
    ) -> None:
        game = self.game
        game.end(ending, result, credits)
        self.over = True
        self._alarm.cancel()
        over = GameOver(None, ending, result.winners if result else (), game.round.seed.hex())
        self._publish(Progress(game, (*events, over), leaver=leaver))
        self.updates.clear()
        self._vacated(self, [*game.people.values(), *([leaver] if leaver else [])])

    def _publish(self, update: TableUpdate) -> None:
        if not self.updates.publish(update):  # a subscriber runs the game's views and narration
            self._fail(None)

    def _fail(self, fault: Exception | None) -> None:
        """A fault in a game stops that game and nothing else."""
        log.error("game %d has failed", self.game.id, exc_info=fault)
        if not (self.over or self._broken):
            self._broken = True
            self.resume()

    async def _stop_when_possible(self, ending: Ending) -> None:
        with suppress(StoreError):  # tried again after the outage
            await self.stop(ending)

    # Bots and automatik

    def _nudge(self) -> None:
        if not self._flying and self._unattended() is not None:
            self._flying = True
            self._tasks.spawn(self._fly())

    def _unattended(self) -> int | None:
        """A seat that is to act, and for which nobody need type."""
        for seat in self.game.turn:
            if seat not in self.game.waiting:
                return None if self._broken or self._outage.halts_play else seat
        return None

    async def _fly(self) -> None:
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
            self._flying = False

    async def _play_chosen(self, seat: int, line: str, seq: int) -> None:
        """Play a line that was chosen at that `seq`, where it must be legal."""
        async with self._lock:
            if self.game.seq != seq:
                return
            by: Proxy | None = None if self.game.seats[seat].entrant.level else "automatik"
            if no := await self._play(self.game.seats[seat], line, by=by):
                raise ValueError(f"{line!r} was chosen for seat {seat} and refused: {no}")

    # Clocks

    def _restart_clocks(self, asked: Iterable[int]) -> None:
        game, now = self.game, self._clock.now()
        people = [seat for seat in asked if game.seats[seat].controller != "bot"]
        self._clocks.restart(people, game.turn, now)
        self._set_alarm(now)

    def _review_patience(self) -> None:
        """A game's only person has more time, unless others wait for the table."""
        people = self.game.people
        others_wait = any(identity not in people for identity in self._next_players)
        alone = len(people) == 1 and not others_wait
        if not self.over and self._clocks.stretch(LONE_PLAYER_FACTOR if alone else 1):
            self._publish(TimeLimit(self.game, self._clocks.seconds_for_a_move, others_wait))
            self._check_clocks()

    def _set_alarm(self, now: float) -> None:
        if not self.over and (due := self._clocks.next_due(now)) < math.inf:
            self._alarm.ring_by(due, self._check_clocks)

    def _check_clocks(self) -> None:
        if self._outage.halts_play:
            return
        now = self._clock.now()
        for warning in self._clocks.take_warnings(now):
            self._publish(Progress(self.game, [warning], [warning.seat], new_state=False))
        for seat in self._clocks.overdue(now):
            self._tasks.spawn(self._remove_idler(seat))
        self._set_alarm(now)

    async def _remove_idler(self, seat: int) -> None:
        async with self._lock:
            halted = self.over or self._outage.halts_play
            if not halted and seat in self._clocks.overdue(self._clock.now()):
                with suppress(StoreError, Stopped):
                    await self._play(self.game.seats[seat], "!idle")
