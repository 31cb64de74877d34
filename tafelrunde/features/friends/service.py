"""Lists of friends, and telling people when a friend of theirs comes or goes."""

from collections.abc import Iterator
from dataclasses import dataclass

from tafelrunde.features.friends import queries
from tafelrunde.features.friends.messages import CharFriends, Friend, FriendArrived, FriendLeft
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import may_meet
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.name_keys import name_key

_SECONDS_BETWEEN_ARRIVALS = 600
"""An arrival gets a sentence at most this often, so a shaky connection is announced once."""


@dataclass(eq=False)
class Friends:
    _database: Database
    _clock: Clock
    _roster: Roster
    _directory: Directory
    _locations: Locations
    _sessions: Sessions
    _movement: Movement
    _following: Following

    def __post_init__(self) -> None:
        self._followers: dict[int | None, dict[int, str]] = {}
        """For each account that is here, what `queries.followers` gives."""
        self._announced = Allowances(_SECONDS_BETWEEN_ARRIVALS)
        self._followed = self._following.add(self._own_list)
        self._movement.moved.subscribe(self._changed)

    async def of(self, player: Player, account: int) -> CharFriends:
        friends = []
        for friend in await self._database.read(queries.of, account):
            room = self._room_of(friend.name)
            seen = None if room else self._directory.last_seen(friend, player)
            friends.append(Friend(friend.name, room, seen))
        return CharFriends(friends)

    async def add(self, player: Player, account: int, friend: int) -> bool:
        """Put a friend on the player's list. False if the list is full."""
        if added := await self._database.write(queries.add, account, friend):
            self._followers.get(friend, {})[account] = player.key
            self._followed.changed([player.identity])
        return added

    async def remove(self, player: Player, account: int, friend: int) -> bool:
        """Take a friend off the player's list. False if they were not on it."""
        removed = await self._database.write(queries.remove, account, friend)
        self._followers.get(friend, {}).pop(account, None)
        self._followed.changed([player.identity])
        return removed

    async def on_login(self, session: Session, player: Player) -> None:
        if player.account is None or player.account in self._followers:
            return
        followers = self._followers[player.account] = {}
        try:
            followers |= await self._database.read(queries.followers, player.account)
        except StoreError:  # their next connection tries again
            self._followers.pop(player.account, None)
        self._changed(player)
        for other in self._listeners(player):
            again = self._announced.take(f"{player.key} {other.key}", 1, self._clock.now())
            self._sessions.notify(other, FriendArrived(player.name, again > 0))

    def on_logout(self, player: Player) -> None:
        self._changed(player)
        for other in self._listeners(player):
            self._sessions.notify(other, FriendLeft(player.name))
        self._followers.pop(player.account, None)

    def _changed(self, player: Player) -> None:
        keys = self._followers.get(player.account, {}).values()
        online = filter(None, map(self._roster.online.get, keys))
        self._followed.changed(follower.identity for follower in online)

    def _listeners(self, player: Player) -> Iterator[Player]:
        """The player's followers who are here, unless one of the two ignores the other."""
        for account, key in self._followers.get(player.account, {}).items():
            other = self._roster.online.get(key)
            if other is None or other.account != account:
                continue
            if may_meet([player, other]):
                yield other

    def _room_of(self, name: str) -> str | None:
        player = self._roster.online.get(name_key(name))
        if not (player and (room := self._locations.of(player))):
            return None
        # The id of a private game's annex would give away that game's number.
        return room.id if room.audience is None else str(room.number)

    async def _own_list(self, session: Session, player: Player) -> CharFriends | None:
        return await self.of(player, player.account) if player.account else None
