"""Against whom a moderator may not act."""

from dataclasses import dataclass

from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store import accounts, guests
from tafelrunde.store.database import Database


@dataclass(eq=False)
class Conflicts:
    _database: Database
    _roster: Roster
    _tables: Tables
    _hooks: Hooks

    async def require_no_moderator(self, key: str) -> None:
        account = await self._database.read(accounts.find, key)
        if account and account.moderator:
            raise Refused(
                Code.NOT_ALLOWED,
                f"{account.name} gehört zur Aufsicht; das entscheidet die Spielleitung.",
            )

    async def require_no_rival(self, moderator: Player, key: str) -> None:
        """Refuse to remove someone whose removal the moderator could gain from."""
        account = await self._database.read(accounts.find, key)
        identities = await self._database.read(guests.holders, key)
        identities |= {each.identity for each in (*self._roster.named(key), account) if each}
        own = await self._games_of(moderator.identity)
        for identity in identities:
            competes = any(rivals(moderator.identity, identity) for rivals in self._hooks.rivals)
            if competes or own & await self._games_of(identity):
                raise Refused(
                    Code.NOT_ALLOWED,
                    "Ihr spielt gerade in derselben Partie oder im selben Turnier. Stummschalten "
                    "darfst du; alles Weitere muss jemand anderes entscheiden.",
                )

    async def _games_of(self, identity: str) -> set[int]:
        parked = await self._tables.parked_ids(identity)
        return {*parked, *(table.game.id for table in self._tables.of(identity))}
