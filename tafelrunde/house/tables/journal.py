"""Saving a game's start, its actions and its end. Each raises `StoreError` if nothing was saved."""

from collections.abc import Awaitable

from tafelrunde.game import Result
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.tables import checkpoint
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.play.match import Match
from tafelrunde.play.record import Ending
from tafelrunde.store import archive, rounds
from tafelrunde.store.credits import Credit
from tafelrunde.store.database import Database
from tafelrunde.store.rounds import Round


class Journal:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def begin(self, game: RunningGame) -> Awaitable[None]:
        return self._database.write(rounds.save, game.round, game.edition)

    def amend(self, round_: Round) -> Awaitable[None]:
        return self._database.write(rounds.amend, round_)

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
        last: Match | None = None,
    ) -> Awaitable[dict[int, Credit]]:
        """Archive the game with the action that ends it, if any, and credit its result."""
        finished = archive.Finished(
            game.round,
            game.edition,
            game.setup_chance,
            bytes(game.log) + last_entry,
            int(self._clock.unix_time()),
            ending,
            result,
            game.tally([dict(counters) for counters in game.counters], last.events if last else ()),
            [seat for seat, count in enumerate((last or game.match).typed) if not count],
        )
        return self._database.write(archive.finish, finished)
