"""Players come in, walk from room to room, and leave."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.pairing.expiry import SignupExpiry
from tafelrunde.house.pairing.hints import next_step, still_playing
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.catch_up import CatchUp
from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.table import Stopped, Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.house.views import games
from tafelrunde.house.views.rooms import surroundings, table_of
from tafelrunde.output.packages import CharGuest, CharName
from tafelrunde.store.database import StoreError
from tafelrunde.store.post import Item

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Reception:
    _tasks: Tasks
    _roster: Roster
    _auth: Authenticator
    _quotas: Quotas
    _rooms: Rooms
    _locations: Locations
    _signups: SignUps
    _expiry: SignupExpiry
    _hosts: Hosts
    _tables: Tables
    _sessions: Sessions
    _catch_up: CatchUp

    def __post_init__(self) -> None:
        self.greeters: list[Callable[[Player], Awaitable[None]]] = []
        """Each has its say after a login, before the line that logged in is answered."""
        self.departed: Publisher[Player] = Publisher()
        self._tables.vacated.subscribe(self._seats_vacated)
        self._tables.reparked.subscribe(self._move_out)
        self._signups.starting.subscribe(self._move_out)

    async def admit(self, session: Session, player: Player) -> None:
        """Give a player's place to this connection, in the hall or at their table."""
        if session.closed:
            return
        self._auth.check_welcome(player.name)  # a ban may have come during the password check
        if (namesake := self._roster.online.get(player.key, player)) is not player:
            self._sessions.disconnect(namesake, "Unter diesem Namen hat sich ein Konto angemeldet.")
        if older := self._sessions.of.get(player):
            _detach(older)
            older.close("Du hast dich von woanders angemeldet; diese Verbindung wird getrennt.")
        session.player, self._sessions.of[player] = player, session
        self._roster.online[player.key] = player
        player.address_group, player.grace_until = session.address_group, 0.0
        log.info("%s logs in from %s", player.name, session.address)
        screen = session.screen
        screen.stored = player.settings
        session.ask(None)
        self._welcome(player, screen)
        live = map(self._locations.of_table, self._tables.of(player.identity))
        kept = self._locations.of(player) or next(live, None)
        room = kept or self._rooms.hall
        if not older:
            self._quotas.logged_in(player)
            room.add(player, "ist wieder da." if kept else "kommt herein.")
        self._enter(session, player, room)
        if isinstance(room, GameRoom):
            self._expiry.review(room)
        self._show_table(player, room, screen)
        self._name_other_games(player)
        await self._take_seat_back(player, room)
        for greet in self.greeters:
            with suppress(StoreError):  # the player is in, whatever cannot be looked up
                await greet(player)

    async def walk(self, player: Player, destination: Room, show_table: bool = True) -> None:
        try:
            said = await self._catch_up.fetch(player, destination)
            # While a sign-up is withdrawn, its round may start or move next door.
            while (origin := self._locations.of(player)) and origin is not destination:
                self.require_free(player, destination)
                if isinstance(origin, GameRoom):
                    await self._signups.withdraw(origin, player)
                    self.require_free(player, destination)
                if self._locations.of(player) is origin:
                    self.move(player, origin, destination, show_table, said)
                    await self._take_seat_back(player, destination)
                    return
        finally:
            self._rooms.closer.review(destination)

    def require_free(self, player: Player, destination: Room | None = None) -> None:
        """Someone who is in a live game may walk only from one game of theirs to another."""
        room = self._locations.of(player)
        if destination and destination.seat_of(player) is not None:
            return
        if room and room.binds(player):
            raise Refused(
                Code.STILL_PLAYING, "Du spielst noch mit; tippe zuerst 'pause' oder 'aussteigen'."
            )
        if room and room.seat_of(player) is not None:
            for table in self._tables.of(player.identity):
                raise still_playing(table)

    def session_ended(self, session: Session) -> None:
        self._sessions.all.discard(session)
        player, feed = session.player, session.feed
        if player is None or feed is None:
            return
        room = feed.room
        _detach(session)
        del self._sessions.of[player], self._roster.online[player.key]
        if self._tasks.stopping:
            room.remove(player, None)
            return
        log.info("%s logs out", player.name)
        self._quotas.logged_out(player)
        self._leave(room, player, "hat die Verbindung verloren." if room.holds(player) else "geht.")
        self.departed.publish(player)
        if isinstance(room, GameRoom):
            self._tasks.spawn(self._expiry.player_left(room, player))
            self._rooms.closer.review(room)
        else:
            self._locations.release(player)

    def move(
        self,
        player: Player,
        origin: Room,
        destination: Room,
        show_table: bool = True,
        said: Sequence[Item] = (),
    ) -> None:
        """For a player who holds no place in `origin`, or has one in `destination` too."""
        if player not in origin.present:  # they have hung up or walked on meanwhile
            if self._locations.of(player) is origin and destination.holds(player):
                self._locations.place_player(player, destination)
            self._locations.release(player)
            return
        session = self._sessions.of[player]
        if self._rooms.get(str(destination.number)) is not destination:
            raise Refused(Code.UNKNOWN_ROOM, "Dieser Raum wurde gerade geschlossen.")
        assert session.feed is not None
        session.feed.close()
        self._leave(origin, player, "geht hinaus.")
        destination.add(player, "kommt herein.")
        self._enter(session, player, destination)
        if show_table:
            self._show_table(player, destination, session.screen, said)
        self._rooms.closer.review(destination)
        if isinstance(origin, GameRoom):
            self._rooms.closer.close_if_unused(origin)
            self._rooms.closer.review(origin)

    def _seats_vacated(self, vacated: tuple[Table, Vacated]) -> None:
        table, news = vacated
        for seat in () if table.game.parking else news.seats:
            if player := self._roster.of(seat.entrant):
                player.unheard = ()
                self._name_other_games(player)

    def _move_out(self, table: Table) -> None:
        """A parked game leaves a permanent room to others, and takes its players along."""
        origin = self._locations.shows(table)
        if table.game.parking is None or origin is None:
            return
        if origin.temporary:
            for player in filter(origin.signed_up, origin.present):
                self._sessions.tell(player, f"Der Tisch ist frei; {next_step(origin, player)}")
            return
        going = [p for p in origin.present if origin.seat_of(p) is not None]
        self._locations.clear_table(origin)
        annex = self._locations.of_table(table)
        origin.tell(f"Partie {table.game.id} zieht in einen Nebenraum um; der Tisch hier ist frei.")
        for player in going:
            if not origin.signed_up(player):
                self.move(player, origin, annex, show_table=False)
                if table.game.paused:  # a game that begins shows itself
                    self._sessions.send(player, games.status(table.game, annex.id, player))

    def _show_table(
        self, player: Player, room: Room, screen: Screen, said: Sequence[Item] = ()
    ) -> None:
        self._catch_up.show(player, room, screen, said)
        screen.send(*table_of(room, player, screen.looks))

    async def _take_seat_back(self, player: Player, room: Room) -> None:
        seat = room.running.game.people.get(player.identity) if room.running else None
        if room.running and seat and seat.stand_in and not seat.away:
            with suppress(StoreError, Stopped):  # their first move tries again
                await room.running.take_back(player.identity)

    def _leave(self, room: Room, player: Player, news: str) -> None:
        host = room.host if isinstance(room, GameRoom) and room.opened else None
        room.remove(player, news)
        if table := room.table:
            table.step_away(player.identity)
        if host and isinstance(room, GameRoom):
            self._hosts.left(room, host)

    def _enter(self, session: Session, player: Player, room: Room) -> None:
        self._locations.place_player(player, room)
        session.feed = Feed(room, player, session.screen)
        session.screen.send(*surroundings(self._rooms, room, player))

    def _name_other_games(self, player: Player) -> None:
        for table in self._locations.games_elsewhere(player):
            self._sessions.tell(
                player,
                f"Partie {table.game.id} wartet noch auf dich; "
                f"'gehe {self._locations.of_table(table).id}' führt dich hin.",
            )

    def _welcome(self, player: Player, screen: Screen) -> None:
        screen.send(CharName(player.name).message())
        screen.tell(f"Willkommen, {player.name}! Wenn du nicht weiterweißt, tippe 'hilfe'.")
        if player.guest_code:
            screen.send(CharGuest(player.guest_code).message())
            screen.tell(
                "Als Gast stehst du auf keiner Liste. Nach einem Abbruch kommst du so zurück:",
                f"  gast {player.name} {player.guest_code}",
            )
        if screen.profile.charset == "ascii" and screen.chosen.charset is None:
            screen.tell("Echte Umlaute bekommst du mit 'zeichensatz utf-8'.")
        if note := self._roster.take_note(player):
            screen.tell(note)


def _detach(session: Session) -> None:
    if session.feed:
        session.feed.close()
    session.player = session.feed = None
