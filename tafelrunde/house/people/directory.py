"""Finding people by name, whether they are here or not."""

from dataclasses import dataclass

from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.output.times import LastSeen, roughly
from tafelrunde.store import accounts
from tafelrunde.store.accounts import Account
from tafelrunde.store.database import Database
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import Entrant


@dataclass(eq=False)
class Directory:
    """Looks people up. Someone who is away is a `Player` in no room and on no roster."""

    _database: Database
    _clock: Clock
    _roster: Roster
    _sanctions: Sanctions

    async def find(self, name: str) -> Player | None:
        """Whoever is here under this name, or else the account that has it."""
        account = None
        if name_key(name) not in self._roster.online:
            account = await self._database.read(accounts.find, name_key(name))
        if player := self._roster.online.get(name_key(name)):
            return player
        return Player.from_account(account) if account else None

    def is_online(self, player: Player) -> bool:
        return self._roster.is_online(player)

    def is_banned(self, player: Player) -> bool:
        return self._sanctions.find("ban", player.key) is not None

    def last_seen(self, account: Account, reader: Player) -> LastSeen | None:
        """Roughly when an account was last here, unless it hides that or ignores the reader."""
        settings = account.settings
        if account.seen is None or not settings.shows_visits or reader.key in settings.ignored:
            return None
        return roughly(self._clock.unix_time() - account.seen)

    def motto(self, owner: Player, reader: Player) -> str:
        """The line in a profile, for a reader who would hear its owner in the chat."""
        is_silenced = self.is_banned(owner) or self._sanctions.find("mute", owner.key)
        return "" if is_silenced or reader.ignores(owner.name) else owner.settings.motto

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
