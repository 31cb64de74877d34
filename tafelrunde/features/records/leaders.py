"""The first places of each game, as connections follow them."""

from dataclasses import dataclass

from tafelrunde.features.records import queries
from tafelrunde.features.records.messages import GameLeaders
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.store.database import Database
from tafelrunde.store.standings import MAIN

_SHOWN = 3


@dataclass(eq=False)
class Leaders:
    _database: Database
    _tables: Tables
    _rooms: Rooms
    _following: Following

    def __post_init__(self) -> None:
        self._cached: GameLeaders | None = None
        self._changes = 0
        self._followed = self._following.add(self._list)
        self._following.all_changed.subscribe(lambda _: self.changed())
        self._tables.vacated.subscribe(self._vacated)

    def changed(self) -> None:
        self._cached = None
        self._changes += 1
        self._followed.changed()

    def _vacated(self, vacated: tuple[Table, Vacated]) -> None:
        if any(award.list == MAIN for award in vacated[1].game.credits.values()):
            self.changed()

    async def _list(self, session: Session, player: Player) -> GameLeaders:
        if self._cached:
            return self._cached
        changes = self._changes
        found = await self._database.read(queries.leaders, list(self._rooms.editions), _SHOWN)
        if changes == self._changes:
            self._cached = found
        return found
