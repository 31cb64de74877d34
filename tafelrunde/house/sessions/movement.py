"""Players walking from room to room, with all their connections."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.notices import Arrived, Departed, GameElsewhere, GameMoved, TableFree
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.pairing.next_steps import step_for, still_playing
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.sessions.catch_up import CatchUp
from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.offers import withdraw_offer
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.table import Stopped, Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.house.views import games
from tafelrunde.house.views.rooms import surroundings, table_of
from tafelrunde.output.hints import hinted
from tafelrunde.store.database import StoreError
from tafelrunde.store.post import Item


@dataclass(eq=False)
class Movement:
    _clock: Clock
    _rooms: Rooms
    _locations: Locations
    _signups: SignUps
    _hosts: Hosts
    _tables: Tables
    _roster: Roster
    _sessions: Sessions
    _catch_up: CatchUp

    def __post_init__(self) -> None:
        self.moved: Publisher[Player] = Publisher()
        self._tables.vacated.subscribe(self._seats_vacated)
        self._tables.reparked.subscribe(self._move_out)
        self._signups.starting.subscribe(self._move_out)

    def move(
        self,
        player: Player,
        origin: Room,
        destination: Room,
        show_table: bool = True,
        chat: Sequence[Item] = (),
    ) -> None:
        """Move a player at once. They must hold no place in `origin`, or one in `destination`."""
        if player not in origin.present:  # they have hung up or walked on meanwhile
            if self._locations.of(player) is origin and destination.holds(player):
                self._locations.place_player(player, destination)
            self._locations.release(player)
            return
        if self._rooms.get(str(destination.number)) is not destination:
            raise Refused(Code.UNKNOWN_ROOM, "Dieser Raum wurde gerade geschlossen.")
        sessions = self._sessions.of(player)
        withdraw_offer(sessions)
        for session in sessions:
            assert session.feed is not None
            self._sessions.turning_away.publish(session)
            session.feed.close()
        self.leave(origin, player, Departed(player.name, "walked"))
        destination.add(player, Arrived(player.name))
        self.enter(sessions, player, destination)
        if show_table:
            self.show_table(sessions, player, destination, chat)
        self._rooms.closer.review(destination)
        if isinstance(origin, GameRoom):
            self._rooms.closer.close_if_unused(origin)
            self._rooms.closer.review(origin)
        self.moved.publish(player)

    def enter(self, sessions: Iterable[Session], player: Player, room: Room) -> None:
        """Show these connections the room that their player is in, and have them follow it."""
        self._locations.place_player(player, room)
        # Whoever goes from one of their games over days to the next has read it often enough.
        described = room.live is not None or room.seat_of(player) is None
        for session in sessions:
            session.feed = Feed(room, player, session.screen, self._clock)
            session.screen.send(*surroundings(self._rooms, room, player, described))
        self._rooms.changed.publish(room)

    def show_table(
        self, sessions: Iterable[Session], player: Player, room: Room, chat: Sequence[Item] = ()
    ) -> None:
        screens = [session.screen for session in sessions]
        self._catch_up.show(player, room, screens, chat)
        for screen in screens:
            screen.send(*table_of(room, player, screen.looks, screen.explained))

    async def walk(self, player: Player, destination: Room, show_table: bool = True) -> None:
        try:
            chat = await self._catch_up.fetch(player, destination)
            # While a sign-up is withdrawn, its round may start or move next door.
            while (origin := self._locations.of(player)) and origin is not destination:
                self.require_free(player, destination)
                if isinstance(origin, GameRoom):
                    await self._signups.withdraw(origin, player)
                    self.require_free(player, destination)
                if self._locations.of(player) is origin:
                    self.move(player, origin, destination, show_table, chat)
                    await self.take_seat_back(player, destination)
                    return
        finally:
            self._rooms.closer.review(destination)

    def require_free(self, player: Player, destination: Room | None = None) -> None:
        """Refuse a player in a live game, unless they walk from one game of theirs to another."""
        room = self._locations.of(player)
        if destination and destination.seat_of(player) is not None:
            return
        if room and room.binds(player):
            raise Refused(
                Code.STILL_PLAYING,
                hinted("Du spielst noch mit.", "; tippe zuerst 'pause' oder 'aussteigen'."),
            )
        if room and room.seat_of(player) is not None and (live := self._tables.of(player.identity)):
            raise still_playing(live[0])

    def _seats_vacated(self, vacated: tuple[Table, Vacated]) -> None:
        table, update = vacated
        for seat in () if table.game.parking else update.seats:
            if player := self._roster.of(seat.entrant):
                player.unheard = ()
                for notice in self.games_elsewhere(player):
                    self._sessions.notify(player, notice)

    def _move_out(self, table: Table) -> None:
        """Move a parked game and its players out of a permanent room, to free it for others."""
        origin = self._locations.shows(table)
        if table.game.parking is None or origin is None:
            return
        if origin.temporary:
            for player in filter(origin.signed_up, origin.present):
                self._sessions.notify(player, TableFree(step_for(origin, player), parked=True))
            return
        going = [p for p in origin.present if origin.seat_of(p) is not None]
        self._locations.clear_table(origin)
        annex = self._locations.of_table(table)
        origin.notify(GameMoved(table.game.id))
        for player in going:
            if not origin.signed_up(player):
                self.move(player, origin, annex, show_table=False)
                if table.game.paused:  # a game that begins shows itself
                    self._sessions.send(player, games.status(table.game, annex.id, player))

    async def take_seat_back(self, player: Player, room: Room) -> None:
        table = room.running
        seat = table.game.people.get(player.identity) if table else None
        if table and seat and seat.stand_in and not seat.away:
            with suppress(StoreError, Stopped):  # their first move tries again
                await table.take_back(player.identity)

    def leave(self, room: Room, player: Player, notice: Departed) -> None:
        host = room.host if isinstance(room, GameRoom) and room.opened else None
        room.remove(player, notice)
        if table := room.table:
            table.step_away(player.identity)
        if host and isinstance(room, GameRoom):
            self._hosts.left(room, host)
        self._rooms.changed.publish(room)

    def games_elsewhere(self, player: Player) -> list[GameElsewhere]:
        tables = self._locations.games_elsewhere(player)
        return [GameElsewhere(t.game.id, self._locations.of_table(t).id) for t in tables]
