"""Keeping the marks of scripts, and the time of each account's last visit."""

from dataclasses import dataclass

from tafelrunde.features.members import queries
from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store import accounts
from tafelrunde.store.database import Database

_ROUGHLY_SECONDS = 600


@dataclass(eq=False)
class Members:
    _database: Database
    _clock: Clock
    _tables: Tables
    _sessions: Sessions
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
        """Note the visits that have gone on for too long to be told by their login."""
        since = self._clock.now() - _ROUGHLY_SECONDS
        old = (session for session in self._sessions.all if session.deadlines.connected_at < since)
        self.note_visit(*filter(None, (session.player for session in old)))
