"""Changes to a room's sign-up are made one at a time, and saved before they are published."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.game.chance import SEED_BYTES
from tafelrunde.house.notices import Declined, HostChanged
from tafelrunde.house.pairing.entrants import require_accounts
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, SignUpChanged
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.tables.events import SignedOff, SignedUp
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store import unfinished
from tafelrunde.store.database import Database
from tafelrunde.store.unfinished import Entrant, GameSetup, TableOptions


@dataclass(eq=False)
class Bookings:
    """Saves and publishes sign-ups. Callers decide on a change, and make it, in `exclusive`."""

    _database: Database
    _tables: Tables
    _locations: Locations
    _rooms: Rooms
    _random_bytes: RandomBytes

    def __post_init__(self) -> None:
        self._locks: dict[GameRoom, asyncio.Lock] = {}
        self.changed: Publisher[GameRoom] = Publisher()

    @asynccontextmanager
    async def exclusive(self, room: GameRoom) -> AsyncIterator[None]:
        room.pending_changes += 1
        try:
            async with self._locks.setdefault(room, asyncio.Lock()):
                yield
        finally:
            room.pending_changes -= 1
            if not room.pending_changes:
                del self._locks[room]

    def new_setup(self, room_id: str, options: TableOptions) -> GameSetup:
        """A new game, with its id and a fresh seed."""
        seed = self._random_bytes(SEED_BYTES)
        return GameSetup(self._tables.new_id(), room_id, seed, options=options)

    async def add(
        self,
        room: GameRoom,
        newcomers: Sequence[Entrant],
        by: Player,
        options: TableOptions | None = None,
        starts: bool = False,
    ) -> None:
        """Sign these up. Earlier entrants keep their place; `options` are for a new sign-up."""
        entrants = {entrant.name: entrant for entrant in (*room.entrants, *newcomers)}
        setup = room.next_game or self.new_setup(room.id, options or room.options)
        require_accounts(setup.options, newcomers)
        unasked = {*setup.unasked, *(e.identity or "" for e in newcomers)} - {"", by.identity}
        setup = replace(setup, entrants=tuple(entrants.values()), unasked=tuple(sorted(unasked)))
        await self.save(room, SignUpChanged(setup, _signed_up(newcomers), by=by, starts=starts))

    async def keep(
        self, room: GameRoom, staying: Sequence[Entrant], by: Player | None = None
    ) -> None:
        """Sign off everyone but those who are `staying`."""
        if room.next_game:
            await self.save(room, _reduced(room.next_game, staying, by))

    async def set_options(self, room: GameRoom, options: TableOptions, by: Player) -> list[Entrant]:
        """Change a sign-up's options. New terms sign off all other people, who are returned."""
        if (setup := room.next_game) is None:
            return []
        others = [e for e in setup.entrants if e.identity not in (None, by.identity)]
        gone = others if options.terms != setup.options.terms else []
        staying = [entrant for entrant in setup.entrants if entrant not in gone]
        await self.save(room, _reduced(replace(setup, options=options), staying, by))
        self._locations.release_all(gone)
        return gone

    async def clear(self, room: GameRoom) -> None:
        """Sign everyone off, and release the places of those who are away."""
        entrants = room.entrants
        await self.keep(room, [])
        self._locations.release_all(entrants)

    async def transfer(
        self, origin: GameRoom, room: GameRoom, moving: Sequence[Entrant], by: Player
    ) -> None:
        """Move some entrants to the sign-up of an empty room, in one transaction."""
        assert origin.next_game is not None
        staying = [entrant for entrant in origin.entrants if entrant not in moving]
        setup = replace(self.new_setup(room.id, origin.options), entrants=tuple(moving))
        setup = replace(setup, unasked=_unasked_among(moving, origin.next_game, but=by))
        await self._save_all(
            {
                origin: _reduced(origin.next_game, staying, None),
                room: SignUpChanged(setup, _signed_up(moving), by=by),
            }
        )

    async def withdraw(self, room: GameRoom, player: Player) -> bool:
        """Sign a player off, and return whether they were signed up."""
        if not room.signed_up(player):
            return False
        declines = room.next_game is not None and player.identity in room.next_game.unasked
        await self.keep(room, [e for e in room.entrants if not player.entered_as(e)], player)
        if declines:
            room.notify(Declined(player.name, "rematch"), player)
        return True

    async def save(self, room: GameRoom, change: SignUpChanged) -> None:
        await self._save_all({room: change})

    async def _save_all(self, changes: Mapping[GameRoom, SignUpChanged]) -> None:
        saved = [(change.setup, room.edition) for room, change in changes.items()]
        for room, change in changes.items():
            room.being_saved = change.setup.entrants
        try:
            await self._database.write(unfinished.save_sign_ups, saved)
        finally:
            for room in changes:
                room.being_saved = ()
        for room, change in changes.items():
            opens, host = room.next_game is None, room.host
            room.next_game = change.setup if change.setup.entrants else None
            room.updates.publish(replace(change, opens=opens))
            announce_host(room, host)
            self.took_effect(room)

    def took_effect(self, room: GameRoom) -> None:
        """Update everything that depends on who is signed up in this room."""
        self.changed.publish(room)
        if table := room.running:
            table.set_next_players([i for e in room.entrants if (i := e.identity)])
        self._rooms.changed.publish(room)
        self._rooms.closer.review(room)


def announce_host(room: GameRoom, former: Entrant | None) -> None:
    host = room.host
    if host and former and host.identity != former.identity:
        room.notify(HostChanged(host.name))


def _signed_up(entrants: Sequence[Entrant]) -> list[SignedUp]:
    return [SignedUp(None, e.name, e.role, e.level is not None) for e in entrants]


def _reduced(setup: GameSetup, staying: Sequence[Entrant], by: Player | None) -> SignUpChanged:
    """The change that leaves only these signed up. The bots go with the last person."""
    if any(e.level is None for e in setup.entrants) and all(e.level for e in staying):
        staying = ()
    gone = [SignedOff(None, e.name) for e in setup.entrants if e not in staying]
    host = setup.host if any(e.identity == setup.host for e in staying) else None
    unasked = _unasked_among(staying, setup)
    setup = replace(setup, entrants=tuple(staying), host=host, unasked=unasked)
    return SignUpChanged(setup, gone, by=by)


def _unasked_among(
    entrants: Sequence[Entrant], setup: GameSetup, but: Player | None = None
) -> tuple[str, ...]:
    identities = {e.identity for e in entrants if not (but and but.entered_as(e))}
    return tuple(identity for identity in setup.unasked if identity in identities)
