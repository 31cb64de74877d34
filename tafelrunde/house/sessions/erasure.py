"""Erasing a player: their account, and their name wherever it is shown or stored."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.store import accounts, erasure, standings
from tafelrunde.store.database import Database
from tafelrunde.store.erasure import GameTable, IsTheirs, anonymous
from tafelrunde.store.name_keys import name_key

_GAMES_AT_ONCE = 100


@dataclass(eq=False)
class Eraser:
    _database: Database
    _clock: Clock
    _roster: Roster
    _authenticator: Authenticator
    _tables: Tables
    _rooms: Rooms
    _bookings: Bookings
    _eviction: Eviction
    _hooks: Hooks
    _following: Following

    def __post_init__(self) -> None:
        self._lock = asyncio.Lock()

    async def erase(self, name: str, farewell: str, by_owner: bool = False) -> tuple[bool, int]:
        """Erase a name, and return whether it had an account and how many games named it.

        The account goes last, so an erasure that a crash or a `StoreError` cuts short can be
        repeated by its owner, who stays connected to hear of it. Nobody can come in under the name
        meanwhile.
        """
        key = name_key(name)

        def is_theirs(other: str) -> bool:
            return name_key(other) == key

        with self._authenticator.barred(key):
            async with self._lock:
                account = await self._database.read(accounts.find, key)
                players = self._roster.named(name)
                if account and not self._roster.holder(name, account.id):
                    players += (Player.from_account(account),)
                identities = {player.identity for player in players}
                for player in players:
                    if by_owner:
                        await self._eviction.send_to_hall(player)
                    else:
                        await self._eviction.evict(player, farewell)
                # By name, since only its game knows of a guest who has paused and gone.
                for id_ in await self._database.scan(erasure.games_naming, "rounds", is_theirs):
                    if account:
                        await self._leave_skill(id_, account.id)
                    await self._eviction.unseat(id_, lambda entrant: is_theirs(entrant.name))
                await self._rooms.disown(identities, is_theirs)
                for erase in self._hooks.erase:
                    await erase(is_theirs)
                await self._rename_in_memory(is_theirs)
                games = await self._rename_stored("rounds", is_theirs)
                await self._rename_in_memory(is_theirs)  # those that were woken in between
                games += await self._rename_stored("games", is_theirs)
                await self._database.write(erasure.delete_post_from, is_theirs)
                self._roster.erase(key)
                now = self._clock.unix_time()
                await self._database.write(erasure.forget, key, now, *self._hooks.delete)
                self._following.refresh()
                await self._database.wipe_traces()
                for player in players:
                    await self._eviction.evict(player, farewell)
        return account is not None, games

    async def _leave_skill(self, game_id: int, account: int) -> None:
        """Leave an account's skill in its running game, so that the others gain what they would."""
        with suppress(Unloadable):
            if table := await self._tables.wake(game_id):
                name = table.game.edition.game.name
                if skills := await self._database.read(standings.skills, name, [account]):
                    await table.amend(
                        partial(erasure.with_skill, account=account, skill=skills[account])
                    )

    async def _rename_in_memory(self, is_theirs: IsTheirs) -> None:
        rooms = self._rooms.game_rooms()
        for table in {*self._tables, *(room.table for room in rooms if room.table)}:
            if any(is_theirs(entrant.name) for entrant in table.game.setup.entrants):
                await table.amend(partial(anonymous, is_theirs=is_theirs))
        for room in self._rooms.game_rooms():
            self._rooms.rename_annex(room, is_theirs)
        for room in rooms:
            if room.next_game and room.next_game.words:
                async with self._bookings.exclusive(room):
                    room.next_game = room.next_game and anonymous(room.next_game, is_theirs)

    async def _rename_stored(self, table: GameTable, is_theirs: IsTheirs) -> int:
        ids = await self._database.scan(erasure.games_naming, table, is_theirs)
        for start in range(0, len(ids), _GAMES_AT_ONCE):
            some = ids[start : start + _GAMES_AT_ONCE]
            await self._database.write(erasure.rename, table, some, is_theirs)
        return len(ids)
