"""What a table's host decides: its options, its game, and who is host next."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tafelrunde.house.pairing.bookings import Bookings, announce_host
from tafelrunde.house.pairing.entrants import require_accounts
from tafelrunde.house.pairing.next_steps import not_signed_up
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, SignUpChanged
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import StoreError
from tafelrunde.store.unfinished import Entrant, Tempo


@dataclass(eq=False)
class Hosts:
    _tasks: Tasks
    _quotas: Quotas
    _rooms: Rooms
    _locations: Locations
    _bookings: Bookings

    async def set_options(self, room: GameRoom, player: Player, **changes: Any) -> list[Entrant]:
        """Change the next game's options, and return who has to sign up again for them.

        An opened room keeps them for later games too.
        """
        async with self._bookings.exclusive(room):
            require_host(room, player)
            options = replace(room.options, **changes)
            require_accounts(options, (player.entrant(), *room.entrants))
            self._quotas.charge_change(player)
            signed_off = await self._bookings.set_options(room, options, player)
            if room.opened:
                await self._rooms.amend(room, options=options)
            return signed_off

    async def set_tempo(self, room: GameRoom, player: Player, tempo: Tempo) -> None:
        """Set the bots' tempo. The host does so before a game, and any of its players during it."""
        if not (room.table and room.seat_of(player) is not None):
            await self.set_options(room, player, tempo=tempo)
            return
        self._quotas.charge_change(player)
        await room.table.amend(lambda old: replace(old, options=replace(old.options, tempo=tempo)))
        self._rooms.changed.publish(room)

    async def hand_over(self, room: GameRoom, player: Player, heir: Player) -> None:
        async with self._bookings.exclusive(room):
            if not (room.opened and room.opened.opener == player.identity):
                require_host(room, player)
            if not (room.signed_up(heir) or (room.opened and heir in room.present)):
                where = "im Raum" if room.opened else "angemeldet"
                raise Refused(Code.UNKNOWN_PLAYER, f"{heir.name} ist hier nicht {where}.")
            self._quotas.charge_change(player)
            former = room.host
            if former and heir.entered_as(former):
                raise Refused(Code.BAD_ARGUMENT, f"{heir.name} ist schon Gastgeber.")
            if room.opened:
                await self._rooms.amend(room, host=heir.identity)
                announce_host(room, former)
            elif room.next_game:
                setup = replace(room.next_game, host=heir.identity)
                await self._bookings.save(room, SignUpChanged(setup, (), by=player))

    async def change_game(self, room: GameRoom, player: Player, edition: Edition) -> None:
        """Switch the room to another game, and clear the sign-up, which was for the old one."""
        async with self._bookings.exclusive(room):
            if room.live:
                raise Refused(Code.GAME_RUNNING, "Das geht erst nach dem laufenden Spiel.")
            self._quotas.charge_change(player)
            await self._bookings.clear(room)
            await self._rooms.amend(room, module=edition.module)
            room.edition, room.description = edition, edition.game.room_description
            self._locations.clear_table(room)

    def left(self, room: GameRoom, former: Entrant | None) -> None:
        """Pass the host's role on for good, if it is the host who has left an opened room."""
        host = room.host
        if host and former and host.identity != former.identity:
            announce_host(room, former)
            self._tasks.spawn(self._save_host(room, host))

    async def _save_host(self, room: GameRoom, host: Entrant) -> None:
        with suppress(StoreError, Refused):  # then the role returns with its former holder
            await self._rooms.amend(room, host=host.identity)


def require_host(room: GameRoom, player: Player) -> None:
    host = room.host
    if host is None and room.seat_of(player) is not None:
        raise Refused(Code.GAME_RUNNING, "Das lässt sich nur vor dem Start einer Runde wählen.")
    if not (room.opened or room.signed_up(player)):
        raise not_signed_up()
    if host and not player.entered_as(host):
        raise Refused(Code.NOT_HOST, f"Das bestimmt der Gastgeber, und das ist {host.name}.")
