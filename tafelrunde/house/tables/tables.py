"""All running games: created from a specification, and found by game id or by identity."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.updates import TableNews, Typed, Vacated, Wanted
from tafelrunde.play.edition import Edition
from tafelrunde.store import parking
from tafelrunde.store.database import Change, Database
from tafelrunde.store.unfinished import Entrant, GameSetup, StoredGame, TimeControl

log = logging.getLogger(__name__)

MOST_PARKED = 50
"""The games that one person may have beside their live one."""


class Occupied(Exception):
    """Someone has no room for one more game."""

    def __init__(self, name: str, live: bool) -> None:
        super().__init__(name, live)
        self.name = name
        self.live = live
        """Whether it is for their live game, and not for the number of their others."""


class Unloadable(Exception):
    """A parked game cannot be woken, and stays stored as it is."""


class TableSpec(Struct, frozen=True):
    edition: Edition
    setup: GameSetup
    """Its id, seed, entrants, options and words."""
    clock: TimeControl
    also: Sequence[Change] = ()
    """Saved together with the start, such as the end of the challenge that has led to it."""
    saved: Callable[[], None] = lambda: None
    """Called once the start is saved."""


@dataclass(eq=False)
class Tables:
    """Creates, finds and holds the running games.

    A parked one is in memory only while a room, a command or its bots hold it.
    Otherwise it sleeps, until `wake` loads it again.
    """

    _database: Database
    _journal: Journal
    _autopilot: Autopilot
    _days: DayClocks
    _clock: Clock
    _tasks: Tasks
    _outage: Outage

    def __post_init__(self) -> None:
        self.changed: Publisher[RunningGame] = Publisher()
        """Games whose turn, clocks or people may be different now."""
        parts = self._journal, self._autopilot, self._clock, self._tasks, self._outage, self._days
        self._new_table = partial(Table, *parts, self._hear, self.changed)
        self._by_id: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._live: set[Table] = set()
        self._by_identity: dict[str, tuple[Table, ...]] = {}
        self._starting: set[str] = set()
        self._waking = asyncio.Lock()
        self.last_id = 0
        self.vacated: Publisher[tuple[Table, Vacated]] = Publisher()
        self.reparked: Publisher[Table] = Publisher()
        self.script_accounts: set[int] = set()
        """The accounts that are marked as scripts, and count as such in a game that begins now."""
        self.bound: Publisher[Table] = Publisher()
        """Games that have just become their people's live one."""
        self.wanted: Publisher[Wanted] = Publisher()
        self.typed: Publisher[Typed] = Publisher()
        self._outage.ended.subscribe(lambda _: self.resume())

    def __iter__(self) -> Iterator[Table]:
        """The tables that are in memory."""
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, game_id: int) -> Table | None:
        """A running game, unless it sleeps."""
        return self._by_id.get(game_id)

    async def wake(self, game_id: int) -> Table | None:
        """Any running game. Raises `Unloadable` or `StoreError`."""
        if table := self.get(game_id):
            return table
        async with self._waking:  # or a slow read could bring back a state that is long past
            if table := self.get(game_id):
                return table
            sleeper = await self._database.read(parking.load, game_id)
            if sleeper is None:
                return None
            try:
                game = checkpoint.restore(sleeper.stored)
            except Exception as fault:
                log.exception("game %d cannot be woken; it stays stored as it is", game_id)
                # Nobody can move, so nobody's time may run.
                await self._database.write(parking.stop_clocks, game_id)
                raise Unloadable from fault
            for seat, seq in sleeper.caught_up.items():
                game.caught_up[seat] = max(seq, game.caught_up.get(seat, 0))
            game.park(sleeper.parking)
            table = self._add(game)
            table.resume()
            return table

    def of(self, identity: str) -> tuple[Table, ...]:
        """This person's live games, the oldest first."""
        return self._by_identity.get(identity, ())

    def is_playing(self, identity: str) -> bool:
        """Whether this person has a live game, or one that is just being saved."""
        return identity in self._by_identity or identity in self._starting

    @contextmanager
    def claiming(self, identities: Sequence[str]) -> Iterator[None]:
        """Count these people as playing while their game is saved, so that they get no second."""
        self._starting.update(identities)
        try:
            yield
        finally:
            self._starting.difference_update(identities)

    async def parked_ids(self, identity: str) -> list[int]:
        return await self._database.read(parking.ids_of, identity)

    async def require_parking_space(self, entrants: Sequence[Entrant]) -> None:
        """Raise `Occupied` unless each of these people may have one more parked game."""
        for entrant in entrants:
            identity = entrant.identity
            if identity and len(await self.parked_ids(identity)) >= MOST_PARKED:
                raise Occupied(entrant.name, live=False)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    async def create(self, spec: TableSpec) -> Table:
        """Set up a game and save it. It stands still until `Table.start`.

        Raises `Occupied` if it is live and one of its people has a live game already. A
        tournament's game begins anyway, since a stand-in can play for them.
        """
        setup = replace(
            spec.setup,
            entrants=tuple(
                replace(entrant, brought_by=None, script=entrant.account in self.script_accounts)
                for entrant in spec.setup.entrants
            ),
            words=tuple(replace(word, name="") for word in spec.setup.words),
            seats=spec.edition.game.seating(len(spec.setup.entrants)),
            started=int(self._clock.unix_time()),
            clock=spec.clock,
            host=None,
            unrated=not spec.setup.options.rated,
        )
        game = RunningGame.begin(setup, spec.edition)
        if game.fern:
            async with self._waking:  # or it could be woken, and played, before it has started
                game.park(self._days.running(game, game.match))
                return await self._begin(game, spec)
        for identity in filter(self.is_playing, () if setup.tournament else game.people):
            raise Occupied(game.people[identity].entrant.name, live=True)
        with self.claiming(tuple(game.people)):
            return await self._begin(game, spec)

    async def _begin(self, game: RunningGame, spec: TableSpec) -> Table:
        await self._journal.begin(game, spec.also)
        spec.saved()
        return self._add(game)

    def restore(self, stored: StoredGame, usual_clock: TimeControl) -> Table:
        """Load a live game up to its last saved action. It stands still until `resume`."""
        setup = replace(stored.setup, clock=stored.setup.clock or usual_clock)
        return self._add(checkpoint.restore(replace(stored, setup=setup)))

    def resume(self) -> None:
        for table in self:
            table.resume()

    def _add(self, game: RunningGame) -> Table:
        table = self._by_id[game.id] = self._new_table(game)
        if game.parking is None:
            self._bind(table)
        return table

    def _bind(self, table: Table) -> None:
        self._live.add(table)
        for identity in table.game.people:
            self._by_identity[identity] = (*self.of(identity), table)
        self.bound.publish(table)

    def _free(self, table: Table, identities: Iterable[str | None]) -> None:
        for identity in filter(None, identities):
            if others := tuple(t for t in self._by_identity.pop(identity, ()) if t is not table):
                self._by_identity[identity] = others

    def _hear(self, news: TableNews) -> None:
        if isinstance(news, Typed):
            self.typed.publish(news)
            return
        if isinstance(news, Wanted):
            self.wanted.publish(news)
            return
        game, table = news.game, self._by_id[news.game.id]
        if table.over or game.parking:
            self._live.discard(table)
        if isinstance(news, Vacated):
            if table.over:
                del self._by_id[game.id]
            self._free(table, (seat.entrant.identity for seat in news.seats))
            self.vacated.publish((table, news))
            return
        if game.parking:
            self._free(table, game.people)
        else:
            self._bind(table)
        self.reparked.publish(table)
