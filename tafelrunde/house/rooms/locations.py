"""Which room each player and each running game is in.

A player who is away keeps their room for as long as they have a live seat or a sign-up. A live game
always has a room. A parked one has one only while somebody looks at it.

After a restart a player may have seats in several games, if one of them could not be loaded for
a while. Then the clock runs only in the room where they are, and the other games wait.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tafelrunde.house.notices import SeatGone
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import GameRoom, Room, TableFreed, TablePlaced
from tafelrunde.house.rooms.rooms import Rooms, annex_id, game_id_of
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.store.unfinished import Entrant

_SECONDS_TO_WALK_IN = 5


def seat_gone(game: RunningGame, seat: Seat) -> SeatGone:
    """The notice for someone whose seat has become free while they were not at the table."""
    return SeatGone(game.id, ended=seat.entrant.identity in game.people)


@dataclass(eq=False)
class Locations:
    _config: LiveConfig
    _clock: Clock
    _roster: Roster
    _rooms: Rooms
    _tables: Tables

    def __post_init__(self) -> None:
        self._of_player: dict[Player, Room] = {}
        self._of_table: dict[Table, GameRoom] = {}
        self.freed: Publisher[GameRoom] = Publisher()
        """Rooms whose game has just ended or moved out."""
        self._tables.vacated.subscribe(self._vacated)
        self._tables.reparked.subscribe(self._reparked)
        self._rooms.closed.subscribe(self.clear_table)

    def of(self, player: Player) -> Room | None:
        return self._of_player.get(player)

    def of_table(self, table: Table) -> GameRoom:
        """The room of a running game. One that is shown nowhere gets an annex."""
        if table not in self._of_table:
            game = table.game
            annex = self._rooms.annex(game.edition, game.setup, annex_id(game.id))
            self.place_table(table, annex)
            self._rooms.closer.review(annex, _SECONDS_TO_WALK_IN)
        return self._of_table[table]

    def way_to(self, game_id: int) -> str:
        """What 'gehe' takes to reach a running game."""
        table = self._tables.get(game_id)
        room = self._of_table.get(table) if table else None
        return room.id if room and game_id_of(room.id) is None else annex_id(game_id)

    def shows(self, table: Table) -> GameRoom | None:
        return self._of_table.get(table)

    def games_elsewhere(self, player: Player) -> list[Table]:
        room = self.of(player)
        return [t for t in self._tables.of(player.identity) if self.of_table(t) is not room]

    def place_table(self, table: Table, room: GameRoom) -> None:
        displaced = room.running
        room.table, self._of_table[table] = table, room
        room.updates.publish(TablePlaced(table))
        self._tables.changed.publish(table.game)
        self._rooms.changed.publish(room)
        for seat in table.game.people.values():
            if player := self._roster.of(seat.entrant):
                table.excuse(player.identity, player.grace_until)
        if displaced:
            self._unplace(displaced)

    def clear_table(self, room: GameRoom) -> None:
        """Take the game out of the room. A parked one can then sleep."""
        table, room.table = room.running, None
        if table:
            self._unplace(table)
            self._free(room)

    def place_player(self, player: Player, room: Room) -> None:
        self._roster.add(player)
        self._of_player[player] = room
        if room.binds(player) and not self._in_tournament(player):
            for table in self.games_elsewhere(player):
                table.excuse(player.identity, math.inf)

    def release(self, player: Player) -> None:
        """Forget a player who has neither a connection nor a place. Call it when either ends."""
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

    def _in_tournament(self, player: Player) -> bool:
        """Whether the player is in a live tournament game.

        Its round may begin beside another game, and then neither waits for them.
        """
        return any(table.game.setup.tournament for table in self._tables.of(player.identity))

    def _unplace(self, table: Table) -> None:
        del self._of_table[table]
        self._tables.changed.publish(table.game)
        if table.game.parking is None:  # it has been resumed at the very moment
            self.of_table(table)

    def _free(self, room: GameRoom) -> None:
        room.updates.publish(TableFreed())
        self.freed.publish(room)
        self._rooms.changed.publish(room)
        self._rooms.closer.review(room)

    def _reparked(self, table: Table) -> None:
        if table.game.parking is None or table in self._of_table:
            self._rooms.closer.review(self.of_table(table))
            self._rooms.changed.publish(self.of_table(table))
        self.release_all(seat.entrant for seat in table.game.people.values())

    def _vacated(self, vacated: tuple[Table, Vacated]) -> None:
        table, update = vacated
        game = table.game
        if shown := self.shows(table):
            self._rooms.changed.publish(shown)
        if table.over and (room := self._of_table.pop(table, None)):
            self._free(room)
        for seat in () if game.parking else update.seats:
            if player := self._roster.of(seat.entrant):
                self._unseated(player, game, seat)

    def _unseated(self, player: Player, game: RunningGame, seat: Seat) -> None:
        if not self._roster.is_online(player):
            self._roster.leave_note(player, seat_gone(game, seat).sentence(player.name))
        room, tables = self.of(player), self._tables.of(player.identity)
        waited = not (game.setup.tournament or self._in_tournament(player))
        if waited and tables and room and not room.binds(player):
            grace = self._config.current.idle.grace_seconds
            tables[-1].excuse(player.identity, self._clock.now() + grace)
        self.release(player)
