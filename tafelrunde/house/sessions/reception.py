"""Logging in and out. Others hear only of a player's first connection and of their last."""

import logging
from dataclasses import dataclass

from tafelrunde.house.notices import Arrived, Departed, OtherConnections
from tafelrunde.house.pairing.expiry import SignupExpiry
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import Hooks, run_login_hooks
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.offers import show_offer
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.tables import Tables
from tafelrunde.output.hints import hint, hinted
from tafelrunde.output.packages import CharGuest, CharName

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Reception:
    _tasks: Tasks
    _hooks: Hooks
    _roster: Roster
    _authenticator: Authenticator
    _quotas: Quotas
    _rooms: Rooms
    _locations: Locations
    _expiry: SignupExpiry
    _tables: Tables
    _sessions: Sessions
    _following: Following
    _movement: Movement

    async def admit(self, session: Session, player: Player) -> None:
        """Make this one of the player's connections, and show it where they are."""
        if session.closed:
            return
        # A ban may have come during the password check.
        self._authenticator.check_not_barred(player.name)
        if (namesake := self._roster.online.get(player.key, player)) is not player:
            self._sessions.disconnect(namesake, "Unter diesem Namen hat sich ein Konto angemeldet.")
        self._sessions.attach(session, player)
        self._roster.online[player.key] = player
        player.address_group, player.grace_until = session.address_group, 0.0
        log.info("%s logs in from %s", player.name, session.address)
        session.screen.stored = player.settings
        session.ask(None)
        self._welcome(player, session.screen)
        if others := len(session.siblings) - 1:
            session.screen.notify(OtherConnections(others))
        room = self._show_place(session, player)
        await self._movement.take_seat_back(player, room)
        await run_login_hooks(self._hooks, session, player)

    def session_ended(self, session: Session) -> None:
        self._sessions.all.discard(session)
        if (player := session.player) is None:
            return
        self._sessions.detach(session, player)
        feed, session.feed = session.feed, None
        self._following.stop(session, player)
        if feed:
            feed.close()
        if not self._sessions.of(player):
            del self._roster.online[player.key]
            player.dropped = not session.dismissed
            if feed:
                self._depart(player, feed.room)

    def _show_place(self, session: Session, player: Player) -> Room:
        """Show the room in which the player is or has kept a place, or else the hall."""
        live = map(self._locations.of_table, self._tables.of(player.identity))
        kept = self._locations.of(player) or next(live, None)
        room, oldest = kept or self._rooms.hall, session.siblings[0]
        if oldest is session:
            self._quotas.logged_in(player)
            room.add(player, Arrived(player.name, again=kept is not None))
            session.screen.explained = player.explained
        else:
            session.screen.explained = set(oldest.screen.explained)
        self._movement.enter([session], player, room)
        if isinstance(room, GameRoom):
            self._expiry.review(room)
        self._movement.show_table([session], player, room)
        for notice in self._movement.games_elsewhere(player):
            session.screen.notify(notice)
        for offer in {s.offer for s in session.siblings if s.offer and s.offer.open}:
            show_offer(session, offer)
        return room

    def _depart(self, player: Player, room: Room) -> None:
        if self._tasks.stopping:
            room.remove(player, None)
            return
        log.info("%s logs out", player.name)
        self._quotas.logged_out(player)
        notice = Departed(player.name, "dropped" if room.holds(player) else "quit")
        self._movement.leave(room, player, notice)
        for hook in self._hooks.logout:
            hook(player)
        if isinstance(room, GameRoom):
            self._tasks.spawn(self._expiry.player_left(room, player))
            self._rooms.closer.review(room)
        else:
            self._locations.release(player)

    def _welcome(self, player: Player, screen: Screen) -> None:
        screen.send(CharName(player.name).message())
        screen.tell(
            hinted(f"Willkommen, {player.name}!", "Wenn du nicht weiterweißt, tippe 'hilfe'.")
        )
        if code := player.guest_code:
            screen.send(CharGuest(code).message())
            screen.tell(
                "Als Gast stehst du auf keiner Liste. "
                + hint(
                    f"Nach einem Abbruch kommst du so zurück:\n  gast {player.name} {code}",
                    f"Dein Gastcode für die Rückkehr ist {code}.",
                )
            )
        if screen.profile.charset == "ascii" and screen.chosen.charset is None:
            screen.tell(hint("Echte Umlaute bekommst du mit 'zeichensatz utf-8'."))
        if note := self._roster.take_note(player):
            screen.tell(note)
