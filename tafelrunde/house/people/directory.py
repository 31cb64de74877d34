"""Finding people by name, whether they are here or not."""

from dataclasses import dataclass

from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.store import accounts
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import Entrant


@dataclass(eq=False)
class Directory:
    """Looks people up. Someone who is away is a `Player` in no room and on no roster."""

    _database: Database
    _roster: Roster
    _sanctions: Sanctions

    async def find(self, name: str) -> Player | None:
        """Whoever is here under this name, or else the account that has it."""
        account = None
        if name_key(name) not in self._roster.online:
            account = await self._database.read(accounts.find, name_key(name))
        if player := self._roster.online.get(name_key(name)):
            return player
        if account is None:
            return None
        player = Player.from_account(account)
        player.settings = account.settings
        return player

    def is_online(self, player: Player) -> bool:
        return self._roster.is_online(player)

    def is_banned(self, player: Player) -> bool:
        return self._sanctions.find("ban", player.key) is not None

    async def require(self, name: str) -> Player:
        if player := await self.find(name):
            return player
        raise Refused(
            Code.UNKNOWN_PLAYER, "Mit diesem Namen ist niemand da, und ein Konto heißt nicht so."
        )

    async def require_account(self, name: str) -> tuple[Player, int]:
        player = await self.require(name)
        if player.account is None:
            raise Refused(Code.ACCOUNT_NEEDED, f"{player.name} ist Gast und hat kein Konto.")
        return player, player.account

    async def player_for(self, entrant: Entrant) -> Player | None:
        """The entrant's player. None for a guest who has gone, or a deleted or banned account."""
        player = await self.find(entrant.name)
        if player and player.entered_as(entrant) and not self.is_banned(player):
            return player
        return None
