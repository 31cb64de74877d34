"""Agreeing on a pause, and on going on.

A pause needs everyone, and any one player ends it, so nobody can keep a game from its end. But the
live clock returns only once all are back, so nobody can have an absent opponent timed out either.
Until then the game stays parked, and each player has a few days for all their moves.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.events import PauseAsked, Paused, Resumed
from tafelrunde.house.tables.running import RunningGame, Seat, Wish
from tafelrunde.house.tables.table import Stale, Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import ClockChange

AGREEMENT_SECONDS = 300
"""For how long a player's `pause` or `fortsetzen` counts."""


@dataclass(eq=False)
class Pauses:
    """Pauses and resumes games. Raises `StoreError`, or `Stale` for one who is out of the game."""

    _clock: Clock
    _days: DayClocks
    _tables: Tables
    vetoes: list[Callable[[RunningGame], None]] = field(default_factory=list, init=False)
    """Each raises for a game that must not be paused."""

    async def pause(self, table: Table, identity: str) -> None:
        await table.change_clock(partial(self._pause, identity))

    async def go_on(self, table: Table, identity: str) -> None:
        with ExitStack() as until_saved:
            await table.change_clock(partial(self._go_on, identity, until_saved))

    def _pause(self, identity: str, game: RunningGame) -> ClockChange | None:
        if game.paused:
            return None
        seat, undecided = self._agree(game, identity, "pause")
        if undecided:
            return ClockChange(game.parking, [PauseAsked(seat, undecided)])
        return ClockChange(self._days.paused(), [Paused(None)])

    def _go_on(
        self, identity: str, until_saved: ExitStack, game: RunningGame
    ) -> ClockChange | None:
        if game.parking is None:
            return None
        seat, undecided = self._agree(game, identity, "go_on")
        if not undecided and not any(map(self._tables.is_playing, game.people)):
            until_saved.enter_context(self._tables.claiming(tuple(game.people)))
            return ClockChange(None, [Resumed(seat, live=True)])
        parking = self._days.running(game, game.match) if game.paused else game.parking
        return ClockChange(parking, [Resumed(seat, live=False)])

    def _agree(self, game: RunningGame, identity: str, wish: Wish) -> tuple[int, tuple[int, ...]]:
        """The person's seat, and the seats of those who do not want the same."""
        if identity not in game.people:
            raise Stale
        own, now = game.people[identity], self._clock.now()
        own.wish = wish, now + AGREEMENT_SECONDS
        people = game.people.values()
        return own.number, tuple(seat.number for seat in people if not _agrees(seat, wish, now))


def _agrees(seat: Seat, wish: Wish, now: float) -> bool:
    """Whether a seat wants the same. For the live clock, its person must also be at the table."""
    if seat.stand_in:
        return True
    if seat.away and wish == "go_on":
        return False
    return seat.wish is not None and seat.wish[0] == wish and now < seat.wish[1]
