"""Saving a game's start, its actions and its end. Each raises `StoreError` if nothing was saved."""

from collections.abc import Awaitable, Sequence

from tafelrunde.game import Event, Result
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.play.record import Ending
from tafelrunde.store import archive, rounds
from tafelrunde.store.database import Database


class Journal:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def begin(self, game: RunningGame) -> Awaitable[None]:
        return self._database.write(rounds.save, game.round, game.edition)

    def append(self, game: RunningGame, entry: bytes) -> Awaitable[None]:
        """Save the action that follows the game's present state."""
        if game.seq % checkpoint.ACTIONS_BETWEEN_CHECKPOINTS == 0:
            saved = bytes(game.log), checkpoint.snapshot(game)
            self._database.write_behind(rounds.checkpoint, game.id, game.seq, *saved)
        return self._database.append((game.id, game.seq + 1, entry))

    def finish(
        self,
        game: RunningGame,
        ending: Ending,
        result: Result | None,
        last_entry: bytes = b"",
        last_events: Sequence[Event] = (),
    ) -> Awaitable[None]:
        """Archive the game with the action that ends it, if any, and credit its result."""
        finished = archive.Finished(
            game.round,
            game.edition,
            game.setup_chance,
            bytes(game.log) + last_entry,
            int(self._clock.unix_time()),
            ending,
            result,
            game.tally([dict(counters) for counters in game.counters], last_events),
        )
        return self._database.write(archive.finish, finished)
