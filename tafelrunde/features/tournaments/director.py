"""Running tournaments, from round to round.

`_advance` looks only at what is stored and does whatever is missing. So it is called after every
event, after a crash and after an outage alike, and doing it twice does no harm.
"""

import logging
import math
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.features.tournaments import queries, rounds, scoring
from tafelrunde.features.tournaments.messages import TournamentStanding
from tafelrunde.features.tournaments.model import Games, Tournament
from tafelrunde.features.tournaments.notices import (
    CalledOff,
    CalledOffCause,
    Expelled,
    RoundBegan,
    RoundEnded,
    TournamentEnded,
)
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.seating import TournamentSeating
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import DAY, Uptime
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.tables.day_clocks import PAUSE_DAYS
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.store.database import ChangeFailed, Database, StoreError

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 60
"""How often the uptime is stored under a time limit, and so the most that a crash adds to one."""
_SLOW_SHARE = 2 / 3
"""A seat that uses more of a round's time ranks last among its table's people at the limit."""
_RETRY_SECONDS = 5
_SEED_BYTES = 16
_BEST_NAMED = 5


@dataclass
class _RunState:
    """What is known of a running tournament and not stored."""

    alarm: Alarm
    break_ends: float | None = None
    """When the break ends. A restart begins it anew."""
    published: tuple[int, int] = (0, 0)
    """How many of its games had begun and ended when its players last heard."""


@dataclass(eq=False)
class Director:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _outage: Outage
    _uptime: Uptime
    _tables: Tables
    _tournaments: Tournaments
    _notifier: TournamentNotifier
    _seating: TournamentSeating
    _random_bytes: RandomBytes

    def __post_init__(self) -> None:
        self._runs: dict[int, _RunState] = {}
        self._queued: set[int] = set()
        self._tables.vacated.subscribe(self._game_ended)
        self._outage.ended.subscribe(lambda _: self.resume())

    def on_start(self) -> None:
        """Go on with the tournaments that were running when the server stopped."""
        self._seating.allow_time_to_return(t.id for t in self._tournaments.open.values() if t.round)
        self.resume()

    def resume(self) -> None:
        for tournament in self._tournaments.open.values():
            if tournament.phase == "running":
                self.advance_soon(tournament.id)

    def advance_soon(self, id_: int) -> None:
        if id_ not in self._queued and not self._outage.halts_play:
            self._queued.add(id_)
            self._tasks.spawn(self._advance_when_free(id_))

    # Whoever calls these two holds the tournament's lock.

    async def begin_round(self, t: Tournament) -> None:
        edition = self._seating.edition_of(t)
        if edition is None:
            await self.call_off(t, "game_gone")
            return
        games, seed = await self._tournaments.games(t), self._random_bytes(_SEED_BYTES)
        t = await rounds.next_round(t, edition.game, games, seed)
        now = self._uptime.now()
        ends = now + 60 * t.minutes if t.has_time_limit else None
        t = await self._tournaments.save(
            replace(t, round_began=now, round_ends=ends, abort_votes=())
        )
        self._run(t).break_ends = None
        self._notifier.tell(t, RoundBegan(t.heading, t.minutes if t.has_time_limit else None))
        await self._advance_or_retry(t)

    async def call_off(self, t: Tournament, cause: CalledOffCause) -> None:
        """End a tournament without a winner.

        Its games go on as ordinary ones, or an organiser could undo a rated loss.
        """
        t = await self._close(replace(t, aborted=True))
        self._notifier.tell_all(t, CalledOff(t.heading, cause, t.in_mid_round))
        await self._notifier.publish(t)

    # From one step to the next

    def _game_ended(self, vacated: tuple[Table, Vacated]) -> None:
        table, _ = vacated
        if table.over and (id_ := table.game.setup.tournament):
            self.advance_soon(id_)

    async def _advance_when_free(self, id_: int) -> None:
        async with self._tournaments.lock(id_):
            self._queued.discard(id_)
            if (t := self._tournaments.open.get(id_)) and not self._outage.halts_play:
                await self._advance_or_retry(t)

    async def _advance_or_retry(self, t: Tournament) -> None:
        try:
            await self._advance(t)
        except StoreError:  # a failed read begins no outage whose end would bring us back
            self._wake_in(t, _RETRY_SECONDS)

    async def _advance(self, t: Tournament) -> None:
        if t.paused:
            await self._wait_for_players(t)
            return
        games = await self._tournaments.games(t)
        if len(games) < len(t.pairings):
            if cause := await self._begin_games(t, games):
                await self.call_off(t, cause)
                return
            games = await self._tournaments.games(t)
        if any(game.outcome is None for game in games.values()):
            await self._watch_round(t, games)
            return
        if t.in_mid_round:
            t = await self._settle(t, games)
        if left := await self._take_break(t, games):
            self._wake_in(t, left)
        elif rounds.can_go_on(t):
            await self.begin_round(t)
        else:
            await self._finish(t, games)

    async def _wait_for_players(self, t: Tournament) -> None:
        """Call a paused tournament off once the pause of its games has run out."""
        if t.paused_until is None:
            until = self._uptime.now() + PAUSE_DAYS * DAY
            t = await self._tournaments.save(replace(t, paused_until=until))
        if (left := (t.paused_until or 0) - self._uptime.now()) > 0:
            self._wake_in(t, left)
        else:
            await self.call_off(t, "not_resumed")

    async def _begin_games(self, t: Tournament, begun: Games) -> CalledOffCause | None:
        """Begin the games that are missing. Return the cause if they will never begin."""
        edition = self._seating.edition_of(t)
        if edition is None:
            return "game_gone"
        try:
            for index in range(len(t.pairings)):
                if index not in begun:
                    await self._seating.begin_game(t, index, edition)
        except Exception as fault:
            if isinstance(fault, StoreError) and not isinstance(fault, ChangeFailed):
                raise
            log.exception("tournament %d cannot begin its games", t.id)
            return "fault"
        return None

    async def _watch_round(self, t: Tournament, games: Games) -> None:
        """Hold a running round to its time limit, and publish its progress."""
        running = {index: game.game_id for index, game in games.items() if game.outcome is None}
        left = math.inf if t.round_ends is None else t.round_ends - self._uptime.now()
        if not t.fern:
            for index, game_id in running.items():
                await self._check_table(t, index, game_id, time_is_up=left <= 0)
        if 0 < left < math.inf:
            self._uptime.save()
            self._wake_in(t, min(left, _HEARTBEAT_SECONDS))
        run, progress = self._run(t), (len(games), len(games) - len(running))
        if run.published != progress:
            run.published = progress
            await self._notifier.publish(t)

    async def _check_table(self, t: Tournament, index: int, game_id: int, time_is_up: bool) -> None:
        """End a game whose time is up, and score one that cannot be loaded as a tie."""
        table = None
        with suppress(Unloadable):
            table = await self._tables.wake(game_id)
        if table is None:  # or it has just ended, and then its own outcome stands
            tie = scoring.tied_outcome(len(t.pairings[index].players))
            await self._database.write(queries.set_outcome, game_id, tie)
            self.advance_soon(t.id)
        elif time_is_up:
            await table.call_time(_SLOW_SHARE * t.round_seconds)
        elif t.round_ends is not None:
            await table.save_time_used()

    async def _settle(self, t: Tournament, games: Games) -> Tournament:
        absent = rounds.absentees(t, games) if t.has_rounds_left else []
        t = replace(t.withdrawing(absent), settled=t.round, round_ends=None)
        await self._tournaments.save(t)
        for number in absent:
            self._notifier.tell_one(t.players[number].entrant, Expelled(t.heading, missed=True))
        return t

    async def _take_break(self, t: Tournament, games: Games) -> float:
        """Begin the break if it is due, and return the seconds that are left of it."""
        if not t.in_break:
            return 0
        run = self._run(t)
        if run.break_ends is None:
            run.break_ends = self._clock.now() + t.break_seconds
            ended = RoundEnded(t.heading, _best(t, games), t.break_seconds, rounds.can_go_on(t))
            self._notifier.tell(t, ended)
            await self._notifier.publish(t)
        return max(0, run.break_ends - self._clock.now())

    async def _finish(self, t: Tournament, games: Games) -> None:
        titled = await self._database.read(queries.gives_title, replace(t, needs_field=True))
        t = await self._close(t)
        winners = scoring.winner_names(t, games)
        untitled = bool(winners) and not (titled or t.is_series)
        ended = TournamentEnded(t.heading, winners, _best(t, games), t.has_rounds_left, untitled)
        self._notifier.tell_all(t, ended, ended.for_later())
        against_people = sum(player.entrant.level is None for player in t.players) > 1
        if against_people and not t.private:
            self._notifier.tell_hall(t, TournamentEnded(t.heading, winners))
        await self._notifier.publish(t)

    async def _close(self, t: Tournament) -> Tournament:
        t = await self._tournaments.save(
            replace(t, phase="over", plan=(), round_ends=None, paused=False, needs_field=True)
        )
        if run := self._runs.pop(t.id, None):
            run.alarm.cancel()
        return t

    def _run(self, t: Tournament) -> _RunState:
        return self._runs.setdefault(t.id, _RunState(Alarm(self._clock)))

    def _wake_in(self, t: Tournament, seconds: float) -> None:
        self._run(t).alarm.ring_by(self._clock.now() + seconds, partial(self.advance_soon, t.id))


def _best(t: Tournament, games: Games) -> list[TournamentStanding]:
    return list(scoring.standings(t, games).values())[:_BEST_NAMED]
