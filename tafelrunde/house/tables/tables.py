"""All running games: created from a specification, and found by game id or by identity."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.config.schema import Config
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.tables.table import Table
from tafelrunde.play.edition import Edition
from tafelrunde.store.rounds import Round, StoredRound, TimeControl


def standard_clock(config: Config) -> TimeControl:
    return TimeControl(
        config.idle.warn_seconds, config.idle.kick_seconds, config.limits.actions_per_game
    )


class TableSpec(Struct, frozen=True):
    edition: Edition
    round: Round
    """Its id, seed, entrants and words. The id and the seed's hash are public before the start."""
    clock: TimeControl


class Vacated(Struct, frozen=True):
    """These people's seats are free: they have left, or the game is over."""

    table: Table
    seats: Sequence[Seat]


class Tables:
    def __init__(
        self, journal: Journal, autopilot: Autopilot, clock: Clock, tasks: Tasks, outage: Outage
    ) -> None:
        self._journal = journal
        self._clock = clock
        self._new_table = partial(
            Table,
            journal=journal,
            autopilot=autopilot,
            clock=clock,
            tasks=tasks,
            outage=outage,
            vacated=self._vacate,
        )
        self._by_id: dict[int, Table] = {}
        self._by_identity: dict[str, tuple[Table, ...]] = {}
        self.last_id = 0
        self.vacated: Publisher[Vacated] = Publisher()
        outage.ended.subscribe(lambda _: self.resume())

    def __iter__(self) -> Iterator[Table]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, game_id: int) -> Table | None:
        return self._by_id.get(game_id)

    def of(self, identity: str) -> tuple[Table, ...]:
        """Where this person has a seat, the oldest game first."""
        return self._by_identity.get(identity, ())

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    async def create(self, spec: TableSpec) -> Table:
        """Set up a game and save it. It stands still until `Table.start`."""
        round_ = replace(
            spec.round,
            entrants=tuple(replace(entrant, brought_by=None) for entrant in spec.round.entrants),
            words=tuple(replace(word, name="") for word in spec.round.words),
            seats=spec.edition.game.seating(len(spec.round.entrants)),
            started=int(self._clock.unix_time()),
            clock=spec.clock,
        )
        game = RunningGame.begin(round_, spec.edition)
        await self._journal.begin(game)
        return self._add(game)

    def restore(self, stored: StoredRound, usual_clock: TimeControl) -> Table:
        """Load a game up to its last saved action. It stands still until `resume`."""
        round_ = replace(stored.round, clock=stored.round.clock or usual_clock)
        return self._add(checkpoint.restore(replace(stored, round=round_)))

    def resume(self) -> None:
        for table in list(self):
            table.resume()

    def _add(self, game: RunningGame) -> Table:
        table = self._by_id[game.id] = self._new_table(game)
        for identity in game.people:
            self._by_identity[identity] = (*self.of(identity), table)
        return table

    def _vacate(self, table: Table, seats: Sequence[Seat]) -> None:
        if table.over:
            del self._by_id[table.game.id]
        for identity in filter(None, (seat.entrant.identity for seat in seats)):
            if others := tuple(t for t in self._by_identity.pop(identity) if t is not table):
                self._by_identity[identity] = others
        self.vacated.publish(Vacated(table, seats))
