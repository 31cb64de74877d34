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
from tafelrunde.house.tables.events import PauseAsked, Paused, PauseDeclined, Resumed
from tafelrunde.house.tables.running import RunningGame, Seat, Wish
from tafelrunde.house.tables.table import Stale, Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import ClockChange
from tafelrunde.output.lobby_packages import GameWish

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

    async def decline(self, table: Table, identity: str) -> None:
        """End all wishes for a pause, be they the person's own or those of others."""
        await table.change_clock(partial(self._decline, identity))

    def wish_of(self, game: RunningGame) -> GameWish | None:
        """What some of a game's people have lately agreed to, and the others have not."""
        now, people = self._clock.now(), game.people.values()
        asks_for_pause = any(not s.stand_in and _agrees(s, "pause", now) for s in people)
        kind: Wish = "pause" if asks_for_pause and not game.paused else "go_on"
        agreed = [seat for seat in people if not seat.stand_in and _agrees(seat, kind, now)]
        undecided = [seat.entrant.name for seat in people if not _agrees(seat, kind, now)]
        if not (agreed and undecided) or (kind == "go_on" and game.parking is None):
            return None
        left = min(seat.wish[1] for seat in agreed if seat.wish) - now
        names = [seat.entrant.name for seat in agreed]
        return GameWish(kind, names, undecided, round(self._clock.unix_time() + left))

    async def go_on(self, table: Table, identity: str) -> None:
        with ExitStack() as until_saved:
            await table.change_clock(partial(self._go_on, identity, until_saved))

    def _pause(self, identity: str, game: RunningGame) -> ClockChange | None:
        if game.paused:
            return None
        seat, undecided = self._agree(game, identity, "pause")
        if undecided:
            return ClockChange(game.parking, [PauseAsked(seat, undecided)])
        for each in game.people.values():
            each.wish = None  # or it would be taken for a wish to pause again
        return ClockChange(self._days.paused(), [Paused(None)])

    def _decline(self, identity: str, game: RunningGame) -> ClockChange | None:
        if identity not in game.people:
            raise Stale
        askers = [seat for seat in game.people.values() if seat.wish and seat.wish[0] == "pause"]
        if game.paused or not askers:
            return None
        for seat in askers:
            seat.wish = None
        return ClockChange(game.parking, [PauseDeclined(game.people[identity].number)])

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
        return ClockChange(parking, [Resumed(seat, False, undecided)])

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
