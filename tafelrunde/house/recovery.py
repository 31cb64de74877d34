"""Bringing back every room, sign-up and running game after a start."""

import logging
from dataclasses import dataclass

from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms, game_id_of
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.tables.clocks import time_control
from tafelrunde.house.tables.tables import Tables
from tafelrunde.play.edition import edition_of
from tafelrunde.store import accounts, guests, unfinished
from tafelrunde.store import rooms as stored_rooms
from tafelrunde.store.database import Database
from tafelrunde.store.unfinished import Entrant, StoredGame

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Recovery:
    _config: LiveConfig
    _clock: Clock
    _tables: Tables
    _roster: Roster
    _rooms: Rooms
    _locations: Locations
    _bookings: Bookings

    def __post_init__(self) -> None:
        self._homes: dict[tuple[str, str], GameRoom] = {}
        """Where a stored game goes, by the id of its room and the module of its game."""
        self._guests: set[Player] = set()

    async def run(self, database: Database) -> None:
        self._tables.last_id = await database.read(unfinished.last_id)
        games = await database.read(unfinished.load)
        editions = {edition.module: edition for edition in self._rooms.editions.values()}
        for opened in await database.read(stored_rooms.load):
            if opened.module in editions:
                self._rooms.restore(opened, editions[opened.module])
            else:
                database.write_behind(stored_rooms.delete, opened.number)

        self._homes = {(room.id, room.edition.module): room for room in self._rooms.game_rooms()}
        # Running games first, so that a sign-up can follow its players to their table.
        for game in sorted(games, key=lambda game: game.setup.started is None):
            restore = self._restore_sign_up if game.setup.started is None else self._restore_game
            try:
                restore(game)
            except Exception:
                log.exception("game %d cannot be resumed; it stays stored as it is", game.setup.id)
                self._apologise(game)

        for guest in self._guests:  # who may have made an account since their game began
            guest.account = await database.read(accounts.made_of, guest.guest_code_hash)
        if await database.read(guests.lacks_keys):
            await database.write(guests.add_keys)
        for room in self._rooms.game_rooms():
            self._rooms.closer.review(room, self._config.current.idle.grace_seconds)
            self._bookings.took_effect(room)
        self._tables.resume()

    def _restore_game(self, stored: StoredGame) -> None:
        table = self._tables.restore(stored, time_control(self._config.current))
        room = self._homes.get(_home_of(stored))
        if room is None or room.table:
            room = self._annex(stored)
        players = [self._absent_player(seat.entrant) for seat in table.game.people.values()]
        self._locations.place_table(table, room)
        for player in players:  # whoever has several games returns to the latest
            self._locations.place_player(player, room)

    def _restore_sign_up(self, stored: StoredGame) -> None:
        people = [entrant for entrant in stored.setup.entrants if entrant.level is None]
        seated_in = map(self._locations.of, filter(None, map(self._roster.of, people)))
        room = next(filter(None, seated_in), None) or self._homes.get(_home_of(stored))
        if not isinstance(room, GameRoom) or room.next_game:
            room = self._annex(stored)
        room.next_game = stored.setup
        for player in map(self._absent_player, people):
            if self._locations.of(player) is None:
                self._locations.place_player(player, room)

    def _annex(self, stored: StoredGame) -> GameRoom:
        setup = stored.setup
        id_ = setup.room if game_id_of(setup.room) else ""
        room = self._rooms.annex(edition_of(*stored.edition), setup, id_)
        self._homes[_home_of(stored)] = room
        return room

    def _absent_player(self, entrant: Entrant) -> Player:
        player = self._roster.of(entrant) or Player.from_entrant(entrant)
        player.grace_until = self._clock.now() + self._config.current.idle.grace_seconds
        self._roster.add(player)
        if player.account is None:
            self._guests.add(player)
        return player

    def _apologise(self, stored: StoredGame) -> None:
        note = (
            f"Partie {stored.setup.id} kann der Server wegen eines Fehlers nicht "
            "fortsetzen. Sie bleibt gespeichert, und du kannst eine neue beginnen."
        )
        for entrant in stored.setup.entrants:
            if entrant.level is None:
                self._roster.leave_note(Player.from_entrant(entrant), note)


def _home_of(stored: StoredGame) -> tuple[str, str]:
    return stored.setup.room, stored.edition.module
