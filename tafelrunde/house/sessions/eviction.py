"""Taking away places: a player's seats, sign-up and connection, or a whole room."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.notices import RoomClosed
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.table import Stopped
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.store.unfinished import Entrant


@dataclass(eq=False)
class Eviction:
    """Removes players from their places. Each method raises `StoreError` if that is not saved."""

    _tables: Tables
    _rooms: Rooms
    _locations: Locations
    _signups: SignUps
    _sessions: Sessions
    _movement: Movement
    _hooks: Hooks

    async def evict(self, player: Player, farewell: str) -> None:
        """Take away a player's places, and disconnect them even if nothing can be saved."""
        try:
            await self.vacate(player)
        finally:
            self._sessions.disconnect(player, farewell)
        await self.vacate(player)  # they may have signed up again while that was saved

    async def vacate(self, player: Player) -> None:
        """Withdraw a player's requests, sign-up and live seats.

        Parked games stay, since a kick or a ban may be over before their next deadline.
        """
        for withdraw in self._hooks.ban:
            await withdraw(player.entrant())
        if isinstance(room := self._locations.of(player), GameRoom):
            await self._signups.withdraw(room, player)
        for table in self._tables.of(player.identity):
            with suppress(Stopped):  # that game is about to end anyway
                await table.remove(player.identity, "kicked")
        self._locations.release(player)

    async def give_up_parked(self, player: Player) -> None:
        """Remove a player who will never return from all their parked games."""
        for game_id in await self._tables.parked_ids(player.identity):
            await self.unseat(game_id, player.entered_as)

    async def unseat(self, game_id: int, is_meant: Callable[[Entrant], bool]) -> None:
        with suppress(Stopped, Unloadable):
            if table := await self._tables.wake(game_id):
                for identity, seat in list(table.game.people.items()):
                    if is_meant(seat.entrant):
                        await table.remove(identity, "kicked")

    async def send_to_hall(self, player: Player) -> None:
        """Take away a player's places and walk them to the hall, where nobody can sign them up."""
        await self.vacate(player)
        await self._movement.walk(player, self._rooms.hall)

    async def close_room(self, room: GameRoom) -> None:
        """Abort its live game, clear its sign-up, and send everyone to the hall."""
        await self._signups.clear(room)
        while table := room.live:
            await table.stop("aborted")
            await self._signups.clear(room)  # last, so that no change is being saved from here on
        room.notify(RoomClosed())
        for player in list(room.present):
            self._movement.move(player, room, self._rooms.hall)
        self._rooms.closer.close_if_unused(room)
        self._rooms.closer.review(room)
