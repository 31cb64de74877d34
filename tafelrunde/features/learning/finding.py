"""Which finished game a command means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from tafelrunde.commands.registry import Call
from tafelrunde.features.records import history
from tafelrunde.features.records.bookmarks import Bookmarks
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.replays import not_finished, require_access
from tafelrunde.game import number
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.privacy import SHARE_CODE
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.store.database import Database


@dataclass(eq=False)
class FinishedGames:
    _database: Database
    _tables: Tables
    _roster: Roster
    _bookmarks: Bookmarks

    def __post_init__(self) -> None:
        self._latest: WeakKeyDictionary[Player, int] = WeakKeyDictionary()
        """The game that each player has finished or left last. Guests have no list to ask."""
        self._tables.vacated.subscribe(self._note)

    def _note(self, vacated: tuple[Table, Vacated]) -> None:
        _, news = vacated
        for seat in news.seats:
            if player := self._roster.here(seat.entrant):
                self._latest[player] = news.game.id

    async def named(self, call: Call, words: Sequence[str]) -> GameSummary:
        """The game of a number and perhaps its code. Without words, that of `at_hand`."""
        first, code = [*words, "", ""][:2]
        if words[2:] or (words and not number(first)) or not re.fullmatch(f"({SHARE_CODE})?", code):
            raise call.misused("Nenne die Nummer einer Partie")
        id_ = number(first) or await self.at_hand(call)
        if id_ is None:
            raise Refused(Code.NO_GAME, "Du hast noch keine Partie beendet.")
        summary = await self._database.read(history.summary, id_)
        if summary is None:
            raise await not_finished(self._database, id_)
        require_access(call, self._bookmarks, summary, code)
        return summary

    async def at_hand(self, call: Call) -> int | None:
        """The open replay's game, or else the one that has ended here, or else one's own last."""
        player, table = call.player, call.room.table
        if bookmark := self._bookmarks.of(call.session):
            return bookmark.game_id
        if table and table.over:
            return table.game.id
        if player in self._latest or player.account is None:
            return self._latest.get(player)
        _, page = await self._database.read(history.page, player.account, 1, 1)
        return page[0].setup.id if page else None
