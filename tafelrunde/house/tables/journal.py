"""Saving a game's start, its actions and its end. Each raises `StoreError` if nothing was saved."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.game import Result
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.counting import uncounted_seats
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.play.match import Match
from tafelrunde.play.record import Ending
from tafelrunde.store import archive, parking, unfinished
from tafelrunde.store.credits import Award
from tafelrunde.store.database import Change, Database, together
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.parking import ParkedSeat, Parking
from tafelrunde.store.unfinished import GameSetup


@dataclass(eq=False)
class Journal:
    _database: Database
    _clock: Clock
    _uptime: Uptime

    def __post_init__(self) -> None:
        self.due: Publisher[float] = Publisher()
        """The time at which a game that has just been saved must be looked at."""
        self.with_the_end: list[Callable[[GameSetup, Match, Ending, Result | None], Change]] = []
        """Each gives a change that is saved in the transaction that archives a game."""

    async def begin(self, game: RunningGame, also: Sequence[Change] = ()) -> None:
        start = partial(unfinished.save, setup=game.setup, edition=game.edition)
        await self._write(game, game.parking, start, *also)

    async def reseed(self, game: RunningGame, after: Parking | None, *also: Change) -> None:
        """Save a game that has just taken a new seed, so that no snapshot is older than a seed."""
        await self._write(
            game, after, partial(unfinished.amend, setup=game.setup), _checkpoint(game), *also
        )

    def amend(self, setup: GameSetup) -> Awaitable[None]:
        return self._database.write(unfinished.amend, setup)

    def append(self, game: RunningGame, entry: bytes) -> Awaitable[None]:
        """Save the action that follows a live game's present state."""
        if game.seq % checkpoint.ACTIONS_BETWEEN_CHECKPOINTS == 0:
            self._database.write_behind(_checkpoint(game))
        return self._database.append((game.id, game.seq + 1, entry))

    async def append_parked(
        self, game: RunningGame, entry: bytes, after: Parking, leaver: Seat | None
    ) -> None:
        """Save a parked game's next action, together with the clocks that it leads to."""
        changes: list[Change] = [
            partial(unfinished.append_parked, entry=(game.id, game.seq + 1, entry))
        ]
        if game.seq % checkpoint.ACTIONS_BETWEEN_CHECKPOINTS == 0:
            changes.append(_checkpoint(game))
        await self._write(game, after, *changes, leaver=leaver)

    async def park(self, game: RunningGame, after: Parking | None) -> None:
        """Save a game as parked or live. A checkpoint spares waking it from reading the journal."""
        if after is None:
            await self._database.write(parking.unpark, game.id)
        else:
            await self._write(game, after, *([] if game.parking else [_checkpoint(game)]))

    def note_caught_up(self, game: RunningGame, seat: int) -> None:
        self._database.write_behind(parking.set_caught_up, game.id, seat, game.caught_up[seat])

    def finish(
        self,
        game: RunningGame,
        ending: Ending,
        result: Result | None,
        last_entry: bytes = b"",
        last: Match | None = None,
        also: Sequence[Change] = (),
    ) -> Awaitable[dict[int, Award]]:
        """Archive the game with the action that ends it, if any, and credit its result."""
        match, log = last or game.match, bytes(game.log) + last_entry
        setup = replace(game.setup, uncounted=uncounted_seats(game.setup, log))
        finished = archive.Finished(
            setup,
            game.edition,
            game.setup_chance,
            log,
            int(self._clock.unix_time()),
            ending,
            result,
            game.tally([dict(counters) for counters in game.counters], last.events if last else ()),
            [
                *(change_for(setup, match, ending, result) for change_for in self.with_the_end),
                *also,
            ],
        )
        return self._database.write(archive.finish, finished)

    async def _write(
        self, game: RunningGame, after: Parking | None, *changes: Change, leaver: Seat | None = None
    ) -> None:
        if after:
            people = {
                seat.number: ParkedSeat(
                    identity,
                    game.caught_up.get(seat.number, 0),
                    seat.entrant.guest_code_hash and name_key(seat.entrant.name),
                )
                for identity, seat in game.people.items()
                if seat is not leaver
            }
            game_id, now = game.id, self._uptime.now()
            changes = (*changes, lambda db: parking.save(db, game_id, after, people, now))
        await self._database.write(together, *changes)
        if after:
            self.due.publish(after.due)


def _checkpoint(game: RunningGame) -> Change:
    log, snapshot = bytes(game.log), checkpoint.snapshot(game)
    return partial(unfinished.checkpoint, game_id=game.id, seq=game.seq, log=log, snapshot=snapshot)
