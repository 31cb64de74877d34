"""The whole server, short of its sockets: people come in, move about and leave."""

import logging
from collections.abc import Mapping

from tafelrunde.config.schema import Config
from tafelrunde.house.people.chat import Chat
from tafelrunde.house.people.gate import Gate
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.places import sights
from tafelrunde.house.places.room import Room
from tafelrunde.house.places.rooms import Rooms
from tafelrunde.house.recovery import recover
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.services import Services
from tafelrunde.house.sessions.link import Link
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.sessions.session import Interpreter, Session
from tafelrunde.house.tables import audience
from tafelrunde.output.packages import CharGuest, CharName
from tafelrunde.play.edition import Edition

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 0.5


class House:
    def __init__(
        self, services: Services, editions: Mapping[str, Edition], interpreter: Interpreter
    ) -> None:
        self.services = services
        self.interpreter = interpreter
        self.sessions: set[Session] = set()
        self.sanctions = Sanctions(services)
        self.gate = Gate(services, self.sanctions)
        self.chat = Chat(services, self.sanctions)
        self.rooms = Rooms(services)
        self.rooms.configure(services.config.rooms, editions)
        self.opened_at = services.clock.unix_time()
        services.outage.on_end = self._resume_tables

    async def open(self) -> None:
        await self.sanctions.load()
        await recover(self.services, self.rooms)

    def reconfigure(self, config: Config, editions: Mapping[str, Edition]) -> None:
        self.services.config = config
        self.services.passwords.limits = config.limits
        self.rooms.configure(config.rooms, editions)
        for session in list(self.sessions):
            session.deadlines.check()
        for room in self.rooms:
            if room.table:
                room.table.idle.check()

    async def close(self) -> None:
        """Answer what is being saved, tell everyone, and let go of the database."""
        services = self.services
        services.closing = True
        await services.database.settled()
        await services.tasks.finish(_SECONDS_TO_FINISH)
        for session in list(self.sessions):
            session.screen.working = False
            session.close(
                "Der Server fährt herunter. Laufende Spiele sind gespeichert und gehen nach dem "
                "Neustart weiter."
            )
        services.passwords.close()
        services.thinkers.close()
        await services.database.close()

    def connect(self, link: Link) -> Session:
        session = Session(self, link)
        self.sessions.add(session)
        if self.sanctions.applies("ban_address", session.address_group):
            session.close("Deine Adresse ist gesperrt.")
        else:
            self.interpreter.greet(session)
        return session

    def admit(self, session: Session, player: Player) -> None:
        """Give a player's place to this connection, in the hall or at their table."""
        if session.closed:
            return
        self.gate.check_ban(player.name)  # it may have come while the password was checked
        roster, screen = self.services.roster, session.screen
        if older := player.session:
            older.player = None
            older.close("Du hast dich von woanders angemeldet; diese Verbindung wird getrennt.")
        player.session, session.player = session, player
        roster.known[player.key] = roster.online[player.key] = player
        log.info("%s logs in from %s", player.name, session.address)
        screen.stored = player.settings
        session.ask(None)
        self._welcome(player, screen)
        room = player.room or self.rooms.hall
        if older:
            room.present[player] = screen
        else:
            room.add(player, screen, "ist wieder da." if player.room else "kommt herein.")
        screen.send(*sights.surroundings(self.rooms, room, player))
        self._back_at_table(player, room, session)

    async def walk(self, player: Player, destination: Room) -> None:
        origin = player.room
        if origin is None:  # they have hung up meanwhile
            return
        if origin.table is None:
            self._move(player, origin, destination)
            return
        async with origin.table.lock:
            self.require_free(player)
            await origin.table.signup.withdraw(player)
            self._move(player, origin, destination)
        if origin.close and origin.idle:
            origin.close(origin)

    def require_free(self, player: Player) -> None:
        if player.playing:
            raise Refused(Code.STILL_PLAYING, "Du spielst noch mit; tippe zuerst 'aussteigen'.")

    def session_ended(self, session: Session) -> None:
        self.sessions.discard(session)
        self.services.collector.discarded(len(self.sessions))
        player, session.player = session.player, None
        if player is None or player.room is None:
            return
        room, table = player.room, player.room.table
        player.session = None
        del self.services.roster.online[player.key]
        if self.services.closing:
            del room.present[player]
            return
        log.info("%s logs out", player.name)
        held = table is not None and table.holds(player)
        room.remove(player, "hat die Verbindung verloren." if held else "geht.")
        if table is None:
            self.services.roster.forget_if_gone(player)
            return
        if table.running and (seat := table.seat_of(player)) is not None:
            table.running.caught_up[seat] = table.running.seq
        self.services.tasks.spawn(self._let_go(player, room))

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
        if note := self.services.roster.take_note(player):
            screen.tell(note)

    async def _let_go(self, player: Player, room: Room) -> None:
        assert room.table is not None
        async with room.table.lock:  # a sign-up may be on its way to the disk
            room.table.signup.watch_absent()
            self.services.roster.forget_if_gone(player)
        room.close_when_idle()

    def _move(self, player: Player, origin: Room, destination: Room) -> None:
        if player.session is None or player.room is not origin:
            destination.close_when_idle()
            return
        if self.rooms.get(str(destination.number)) is not destination:
            raise Refused(Code.UNKNOWN_ROOM, "Dieser Raum wurde gerade geschlossen.")
        screen = player.session.screen
        origin.remove(player, "geht hinaus.")
        destination.add(player, screen, "kommt herein.")
        screen.send(
            *sights.surroundings(self.rooms, destination, player),
            *sights.table_of(destination, player, screen),
        )

    def _back_at_table(self, player: Player, room: Room, session: Session) -> None:
        in_grace = player.grace_until > self.services.clock.now()
        player.grace_until = 0.0
        table, screen = room.table, session.screen
        if table is None:
            return
        table.signup.watch_absent()
        seat = table.seat_of(player)
        if table.running and seat is not None:
            screen.send(*audience.missed(table.running, seat, screen))
            if in_grace:
                table.idle.restart([seat])
            table.autopilot.nudge()
        screen.send(*sights.table_of(room, player, screen))

    def _resume_tables(self) -> None:
        for room in self.rooms:
            if room.table:
                room.table.resume()
