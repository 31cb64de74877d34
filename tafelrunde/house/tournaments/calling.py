"""Calling a tournament's players to their table, and not waiting for those who are absent."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tafelrunde.house.meeting.usher import Usher
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.tables.autopilot import STAND_IN_LEVEL
from tafelrunde.house.tables.table import Stopped, Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.views.tournaments import FILLER_NAME
from tafelrunde.play.edition import Edition
from tafelrunde.store import tournaments
from tafelrunde.store.database import StoreError
from tafelrunde.store.rounds import Entrant
from tafelrunde.store.tournament import FILLER, Tournament

DROPOUT_SECONDS = 20
"""For how long a live table waits for a lost connection, before the stand-in plays."""


class Caller:
    def __init__(
        self,
        config: LiveConfig,
        clock: Clock,
        tasks: Tasks,
        tables: Tables,
        rooms: Rooms,
        reception: Reception,
        usher: Usher,
    ) -> None:
        self._clock = clock
        self._tasks = tasks
        self._tables = tables
        self._rooms = rooms
        self._usher = usher
        self._grace_until = clock.now() + config.current.idle.grace_seconds
        self._interrupted: set[int] = set()
        reception.departed.subscribe(self._departed)

    def interrupted(self, tournaments: Iterable[int]) -> None:
        """These were running when the server stopped. Their players get time to return."""
        self._interrupted = set(tournaments)

    def room_of(self, tournament: Tournament) -> GameRoom | None:
        """A series' room, if it is still there for the same game and the same people."""
        room = self._rooms.get(tournament.room) if tournament.room else None
        if not isinstance(room, GameRoom) or room.edition.game.name != tournament.game:
            return None
        return room if (room.invited is None) == (tournament.audience is None) else None

    async def call(self, tournament: Tournament, index: int, edition: Edition) -> None:
        """Begin the game of one pairing."""
        entrants = [
            Entrant(f"{FILLER_NAME}{place}", level=STAND_IN_LEVEL)
            if number == FILLER
            else tournament.players[number].entrant
            for place, number in enumerate(tournament.pairings[index].players, 1)
        ]
        round_ = self._usher.new_round(edition, entrants, tournament.options)
        round_ = replace(round_, tournament=tournament.id, audience=tournament.audience)
        entry = partial(tournaments.add_game, id_=tournament.id, pairing=index, game_id=round_.id)
        table = await self._usher.create(edition, round_, entry)
        await self._usher.seat(table, room=self.room_of(tournament))
        if tournament.fern:
            return
        excused = tournament.id in self._interrupted and self._clock.now() < self._grace_until
        for identity in list(table.game.people):
            if not excused:
                await self._stand_in_if_away(table, identity)
            elif identity in table.game.people and table.game.people[identity].away:
                table.excuse(identity, self._grace_until)

    def _departed(self, player: Player) -> None:
        for table in self._tables.of(player.identity):
            if table.game.round.tournament:
                self._clock.call_later(DROPOUT_SECONDS, partial(self._still_away, table, player))

    def _still_away(self, table: Table, player: Player) -> None:
        self._tasks.spawn(self._stand_in_if_away(table, player.identity))

    async def _stand_in_if_away(self, table: Table, identity: str) -> None:
        seat = table.game.people.get(identity)
        if seat and seat.away and not seat.stand_in and table.game.parking is None:
            with suppress(StoreError, Stopped):  # their clock does the same, later
                await table.remove(identity, "idle")
