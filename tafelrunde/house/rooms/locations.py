"""Which room each player and each running game is in.

A player who is away keeps their room for as long as they have a seat or a sign-up.

After a restart a player may have seats in several games, if one of them could not be loaded for
a while. Then the clock runs only in the room where they are, and the other games wait.
"""

import math
from collections.abc import Iterable

from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import GameRoom, Room, TableFreed, TablePlaced
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables, Vacated
from tafelrunde.store.rounds import Entrant


class Locations:
    def __init__(
        self, config: LiveConfig, clock: Clock, roster: Roster, rooms: Rooms, tables: Tables
    ) -> None:
        self._config = config
        self._clock = clock
        self._roster = roster
        self._rooms = rooms
        self._tables = tables
        self._of_player: dict[Player, Room] = {}
        self._of_table: dict[Table, GameRoom] = {}
        self.freed: Publisher[GameRoom] = Publisher()
        """Rooms whose game has just ended."""
        tables.vacated.subscribe(self._vacated)

    def of(self, player: Player) -> Room | None:
        return self._of_player.get(player)

    def of_table(self, table: Table) -> GameRoom:
        """For a game that is still running."""
        return self._of_table[table]

    def games_elsewhere(self, player: Player) -> list[Table]:
        room = self.of(player)
        return [t for t in self._tables.of(player.identity) if self.of_table(t) is not room]

    def place_table(self, table: Table, room: GameRoom) -> None:
        room.table, self._of_table[table] = table, room
        room.updates.publish(TablePlaced(table))
        for seat in table.game.people.values():
            if player := self._roster.of(seat.entrant):
                table.excuse(player.identity, player.grace_until)

    def place_player(self, player: Player, room: Room) -> None:
        self._roster.add(player)
        self._of_player[player] = room
        if room.seat_of(player) is not None:
            for table in self.games_elsewhere(player):
                table.excuse(player.identity, math.inf)

    def release(self, player: Player) -> None:
        """Call when a player may have lost their connection or their last place."""
        room = self.of(player)
        if room is None or self._roster.is_online(player) or room.holds(player):
            return
        if any(map(player.entered_as, room.being_saved)):
            return
        if tables := self._tables.of(player.identity):
            self._of_player[player] = self.of_table(tables[-1])
        else:
            del self._of_player[player]
            self._roster.forget(player)

    def release_all(self, entrants: Iterable[Entrant]) -> None:
        for player in filter(None, map(self._roster.of, entrants)):
            self.release(player)

    def _vacated(self, vacated: Vacated) -> None:
        table, game = vacated.table, vacated.table.game
        if table.over:
            room = self._of_table.pop(table)
            room.updates.publish(TableFreed())
            self.freed.publish(room)
            self._rooms.closer.review(room)
        ended = f"Dein Spiel ist inzwischen zu Ende; 'partie {game.id}' zeigt, wie es ausging."
        left = f"Während du fort warst, bist du aus Partie {game.id} ausgeschieden."
        for seat in vacated.seats:
            if player := self._roster.of(seat.entrant):
                self._unseated(player, ended if seat.number in game.seats else left)

    def _unseated(self, player: Player, note: str) -> None:
        if not self._roster.is_online(player):
            self._roster.leave_note(player, note)
        room, tables = self.of(player), self._tables.of(player.identity)
        if tables and room and room.seat_of(player) is None:
            grace = self._config.current.idle.grace_seconds
            tables[-1].excuse(player.identity, self._clock.now() + grace)
        self.release(player)
