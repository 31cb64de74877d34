"""Players come in, walk from room to room, and leave."""

import logging

from tafelrunde.house.pairing.lapses import Lapses
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.gate import Gate
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import Vacated
from tafelrunde.house.views import games
from tafelrunde.house.views.rooms import surroundings, table_of
from tafelrunde.output.packages import CharGuest, CharName

log = logging.getLogger(__name__)


class Reception:
    def __init__(
        self,
        tasks: Tasks,
        roster: Roster,
        gate: Gate,
        quotas: Quotas,
        rooms: Rooms,
        locations: Locations,
        signups: SignUps,
        lapses: Lapses,
        sessions: Sessions,
    ) -> None:
        self._tasks = tasks
        self._roster = roster
        self._gate = gate
        self._quotas = quotas
        self._rooms = rooms
        self._locations = locations
        self._signups = signups
        self._lapses = lapses
        self._sessions = sessions

    def admit(self, session: Session, player: Player) -> None:
        """Give a player's place to this connection, in the hall or at their table."""
        if session.closed:
            return
        self._gate.check_welcome(player.name)  # a ban may have come during the password check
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
        kept = self._locations.of(player)
        room = kept or self._rooms.hall
        if not older:
            self._quotas.logged_in(player)
            room.add(player, "ist wieder da." if kept else "kommt herein.")
        self._enter(session, player, room)
        if isinstance(room, GameRoom):
            self._lapses.review(room)
        if (table := room.running) and (seat := room.seat_of(player)) is not None:
            screen.send(*games.missed(table.game, seat, screen.looks))
        screen.send(*table_of(room, player, screen.looks))
        self._name_other_games(player)

    async def walk(self, player: Player, destination: Room, show_table: bool = True) -> None:
        try:
            # While a sign-up is withdrawn, its round may start or move next door.
            while (origin := self._locations.of(player)) and origin is not destination:
                self.require_free(player, destination)
                if isinstance(origin, GameRoom):
                    await self._signups.withdraw(origin, player)
                    self.require_free(player, destination)
                if self._locations.of(player) is origin:
                    self.move(player, origin, destination, show_table)
                    return
        finally:
            self._rooms.closer.review(destination)

    def require_free(self, player: Player, destination: Room | None = None) -> None:
        """Someone who has a seat in their room may walk only to another game of theirs."""
        room = self._locations.of(player)
        if destination and destination.seat_of(player) is not None:
            return
        if room and room.seat_of(player) is not None:
            raise Refused(Code.STILL_PLAYING, "Du spielst noch mit; tippe zuerst 'aussteigen'.")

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
        _leave(room, player, "hat die Verbindung verloren." if room.holds(player) else "geht.")
        if isinstance(room, GameRoom):
            self._tasks.spawn(self._lapses.player_left(room, player))
            self._rooms.closer.review(room)
        else:
            self._locations.release(player)

    def seats_vacated(self, vacated: Vacated) -> None:
        for seat in vacated.seats:
            if player := self._roster.of(seat.entrant):
                self._name_other_games(player)

    def move(
        self, player: Player, origin: Room, destination: Room, show_table: bool = True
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
        _leave(origin, player, "geht hinaus.")
        destination.add(player, "kommt herein.")
        self._enter(session, player, destination)
        if show_table:
            session.screen.send(*table_of(destination, player, session.screen.looks))
        self._rooms.closer.review(destination)
        if isinstance(origin, GameRoom):
            self._rooms.closer.close_if_unused(origin)
            self._rooms.closer.review(origin)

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


def _leave(room: Room, player: Player, news: str) -> None:
    room.remove(player, news)
    if table := room.running:
        table.step_away(player.identity)
