"""Carrying a change of who may enter a room over to the games that have begun in it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.house.notices import Uninvited
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.store import parking
from tafelrunde.store.database import Database
from tafelrunde.store.rooms import OpenedRoom

Audience = tuple[str, ...] | None


def began_in(room: Room, room_id: str | None, game_id: int, audience: Audience) -> bool:
    """Whether a game has begun in this opened room, and not in an earlier one with the same id."""
    if room.opened is None or room_id != room.id:
        return False
    if room.opened.after_game is None:  # as 1.1.0 has stored it
        return audience is not None and audience[0] == room.opened.opener
    return game_id > room.opened.after_game


@dataclass(eq=False)
class Audiences:
    _database: Database
    _rooms: Rooms
    _tables: Tables
    _locations: Locations
    _signups: SignUps
    _sessions: Sessions
    _movement: Movement

    def __post_init__(self) -> None:
        self.further_games: list[Callable[[Room], Awaitable[list[int]]]] = []
        """Each hears of a room's change, and names more games of that room, such as a series'."""

    async def revise(
        self, room: Room, by: Player, change: Callable[[OpenedRoom], OpenedRoom]
    ) -> None:
        """Change who may come into a room, and who may watch its games wherever they are shown."""
        before = room.invited
        await self._rooms.revise(room, change)
        if room.invited == before:
            return
        setups = [table.game.setup for table in self._tables]
        circle = {*(before or ()), *(room.invited or ()), *(p.identity for p in room.present)}
        setups += await self._database.read(parking.setups_of, list(circle))
        ids = {setup.id for setup in setups if began_in(room, setup.room, setup.id, setup.audience)}
        if room.running:
            ids.add(room.running.game.id)
        for further_games in self.further_games:
            ids.update(await further_games(room))
        for game_id in sorted(ids):
            with suppress(Unloadable):  # then nobody can watch it
                await self._follow(game_id, room, by)

    async def show_out(self, room: GameRoom, player: Player, by: Player) -> None:
        """Send a player who is no longer admitted to the hall. Nobody is taken out of a game."""
        await self._signups.withdraw(room, player)
        if room.seat_of(player) is None:
            self._sessions.notify(player, Uninvited(by.name))
            self._movement.move(player, room, self._rooms.hall)

    async def _follow(self, game_id: int, room: Room, by: Player) -> None:
        if (table := await self._tables.wake(game_id)) is None:
            return
        await table.amend(partial(replace, audience=room.invited))
        annex = self._locations.shows(table)
        if annex and annex.temporary and annex.opened is None:
            annex.audience = room.invited
            self._rooms.changed.publish(annex)
            for player in [player for player in annex.present if not annex.admits(player)]:
                await self.show_out(annex, player, by)
