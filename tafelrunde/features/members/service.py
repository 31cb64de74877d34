"""Keeping the marks of scripts, and the time of each account's last visit."""

from dataclasses import dataclass

from tafelrunde.features.members import queries
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store import accounts
from tafelrunde.store.database import Database


@dataclass(eq=False)
class Members:
    _database: Database
    _clock: Clock
    _tables: Tables
    _roster: Roster
    _following: Following

    async def load(self) -> None:
        self._tables.script_accounts.update(await self._database.read(queries.scripts))

    async def mark_as_script(self, player: Player, account: int) -> None:
        await self._database.write(accounts.set_mark, account, "script", True)
        player.script = True
        self._tables.script_accounts.add(account)
        self._following.refresh()

    async def on_login(self, session: Session, player: Player) -> None:
        """Note the visit now too, since a crash would leave it without its logout."""
        self.note_visit(player)

    def note_visit(self, *players: Player) -> None:
        if ids := [player.account for player in players if player.account]:
            self._database.write_behind(accounts.set_seen, ids, int(self._clock.unix_time()))

    def on_stop(self) -> None:
        self.note_visit(*self._roster.online.values())
