"""Starting a game that no room's sign-up has led to, and showing its players to their seats."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.pairing.entrants import with_roles
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import annex_id
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.tables.clocks import time_control
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables, TableSpec
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Change, StoreError
from tafelrunde.store.unfinished import Entrant, GameSetup, TableOptions


@dataclass(eq=False)
class GameStarter:
    _config: LiveConfig
    _tables: Tables
    _roster: Roster
    _locations: Locations
    _bookings: Bookings
    _movement: Movement

    def new_setup(
        self, edition: Edition, entrants: Iterable[Entrant], options: TableOptions
    ) -> GameSetup:
        setup = self._bookings.new_setup("", options)
        return replace(
            setup,
            room=annex_id(setup.id),
            entrants=with_roles(edition, map(self._roster.as_now, entrants)),
        )

    async def create(self, edition: Edition, setup: GameSetup, *also: Change) -> Table:
        """Save a new game; `seat` must be awaited next. Raises `Occupied` or `StoreError`."""
        clock = time_control(self._config.current, setup.options.clock)
        return await self._tables.create(TableSpec(edition, setup, clock, also))

    async def seat(
        self, table: Table, eager: Player | None = None, room: GameRoom | None = None
    ) -> None:
        """Start the game, in that room if it is free, and bring its players there.

        All come to a live game who are in no other, and to one over days only the `eager` player.
        """
        people = [seat.entrant for seat in table.game.people.values()]
        here = filter(None, map(self._roster.here, people))
        if table.game.fern:
            coming = [p for p in here if p is eager and self._has_no_place(p)]
            if not coming:
                table.start()
                return
        else:
            coming = [p for p in here if self._tables.of(p.identity) == (table,)]
            if room and not room.running:
                self._locations.place_table(table, room)
        room = self._locations.of_table(table)
        coming = [player for player in coming if player not in room.present]
        delayed = [player for player in coming if not self._can_leave_at_once(player)]
        for player in coming:
            if player not in delayed and (origin := self._locations.of(player)):
                self._movement.move(player, origin, room, show_table=False)
        table.start()
        for player in delayed:
            with suppress(StoreError, Refused):  # their turn calls them again
                await self._movement.walk(player, room)

    async def fetch_players(self, table: Table) -> None:
        """Walk those of a running game's players to it who are here and in no other game."""
        for seat in list(table.game.people.values()):
            if (player := self._roster.here(seat.entrant)) and not table.over:
                with suppress(StoreError, Refused):  # their turn calls them again
                    if self._tables.of(player.identity) == (table,):
                        await self._movement.walk(player, self._locations.of_table(table))

    def _can_leave_at_once(self, player: Player) -> bool:
        """Whether the player can leave their room without first withdrawing a sign-up."""
        room = self._locations.of(player)
        return not (isinstance(room, GameRoom) and (room.signed_up(player) or room.pending_changes))

    def _has_no_place(self, player: Player) -> bool:
        return self._can_leave_at_once(player) and not self._tables.is_playing(player.identity)
