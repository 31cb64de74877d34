"""Taking away a player's seats, sign-up and connection."""

from contextlib import suppress

from tafelrunde.admin.protocol import Failure
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.table import Stopped
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store.database import StoreError


class Eviction:
    def __init__(
        self, tables: Tables, locations: Locations, signups: SignUps, sessions: Sessions
    ) -> None:
        self._tables = tables
        self._locations = locations
        self._signups = signups
        self._sessions = sessions

    async def evict(self, player: Player, farewell: str) -> None:
        """The connection goes even if nothing can be saved."""
        try:
            await self.vacate(player)
        except StoreError as error:
            raise Failure(
                f"{player.name} is disconnected, but keeps their place, as saving fails: {error}"
            ) from error
        finally:
            self._sessions.disconnect(player, farewell)
        await self.vacate(player)  # they may have signed up again while that was saved

    async def vacate(self, player: Player) -> None:
        if isinstance(room := self._locations.of(player), GameRoom):
            await self._signups.withdraw(room, player)
        for table in self._tables.of(player.identity):
            with suppress(Stopped):  # that game is about to end anyway
                await table.remove(player.identity, "kicked")
        self._locations.release(player)
