"""Calling a tournament's players to their table, and not waiting for those who are absent."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.features.tournaments import queries
from tafelrunde.features.tournaments.model import FILLER, Tournament
from tafelrunde.features.tournaments.views import FILLER_NAME
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock, Timer
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.game_starter import GameStarter
from tafelrunde.house.tables.autopilot import STAND_IN_LEVEL
from tafelrunde.house.tables.events import Resumed
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.table import Stopped, Table
from tafelrunde.house.tables.tables import Tables, Unloadable
from tafelrunde.house.tables.updates import ClockChange
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import StoreError
from tafelrunde.store.unfinished import Entrant

DROPOUT_SECONDS = 20
"""For how long a live table waits for a lost connection, before the stand-in plays."""


@dataclass(eq=False)
class TournamentSeating:
    _config: LiveConfig
    _clock: Clock
    _tasks: Tasks
    _tables: Tables
    _rooms: Rooms
    _starter: GameStarter

    def __post_init__(self) -> None:
        self._grace_until = self._clock.now() + self._config.current.idle.grace_seconds
        self._interrupted: set[int] = set()
        self._dropouts: dict[str, Timer] = {}

    def allow_time_to_return(self, tournaments: Iterable[int]) -> None:
        """Give the players of tournaments that a restart has interrupted time to return."""
        self._interrupted = set(tournaments)
        if self._interrupted:
            self._clock.call_later(self._grace_until - self._clock.now(), self._end_grace)

    def edition_of(self, tournament: Tournament) -> Edition | None:
        """The edition to play, for a series its room's. None if the config has lost the game."""
        room = self._room_of(tournament)
        return room.edition if room else self._rooms.editions.get(tournament.game)

    async def begin_game(self, tournament: Tournament, index: int, edition: Edition) -> None:
        """Begin the game of one pairing."""
        entrants = [
            Entrant(f"{FILLER_NAME}{place}", level=STAND_IN_LEVEL)
            if number == FILLER
            else tournament.players[number].entrant
            for place, number in enumerate(tournament.pairings[index].players, 1)
        ]
        setup = self._starter.new_setup(edition, entrants, tournament.options)
        setup = replace(setup, tournament=tournament.id, audience=tournament.audience)
        entry = partial(queries.add_game, id_=tournament.id, pairing=index, game_id=setup.id)
        table = await self._starter.create(edition, setup, entry)
        room = self._room_of(tournament)
        is_contested = room and room.pending_changes  # another game may be starting there
        await self._starter.seat(table, room=None if is_contested else room)
        if tournament.fern:
            return
        for identity, seat in list(table.game.people.items()):
            if tournament.id not in self._interrupted:
                await self._stand_in_if_away(table, identity)
            elif seat.away:
                table.excuse(identity, self._grace_until)

    async def resume_game(self, game_id: int) -> None:
        """Make a paused game live, with its players at the table and stand-ins for the absent."""
        with suppress(Unloadable):  # the director scores it
            if table := await self._tables.wake(game_id):
                await table.change_clock(_live_again)
                await self._starter.fetch_players(table)
                for identity in list(table.game.people):
                    await self._stand_in_if_away(table, identity)

    def on_logout(self, player: Player) -> None:
        """Have the stand-in play for a player who has left, unless they are back soon."""
        identity = player.identity
        if earlier := self._dropouts.pop(identity, None):
            earlier.cancel()
        if self._tournament_tables(identity):
            timer = self._clock.call_later(DROPOUT_SECONDS, partial(self._still_away, identity))
            self._dropouts[identity] = timer

    def _room_of(self, t: Tournament) -> GameRoom | None:
        """A series' room, if it is still there for the same game and the same people."""
        room = self._rooms.get(t.room) if t.room else None
        if not isinstance(room, GameRoom) or room.edition.game.name != t.game:
            return None
        if room.invited is None:
            return room if t.audience is None else None
        return room if set(t.invited) <= set(room.invited) else None

    def _end_grace(self) -> None:
        for table in self._tables:
            if table.game.setup.tournament in self._interrupted:
                for identity in table.game.people.keys() - self._dropouts.keys():
                    self._tasks.spawn(self._stand_in_if_away(table, identity))
        self._interrupted.clear()

    def _still_away(self, identity: str) -> None:
        del self._dropouts[identity]
        for table in self._tournament_tables(identity):
            self._tasks.spawn(self._stand_in_if_away(table, identity))

    def _tournament_tables(self, identity: str) -> list[Table]:
        return [table for table in self._tables.of(identity) if table.game.setup.tournament]

    async def _stand_in_if_away(self, table: Table, identity: str) -> None:
        seat = table.game.people.get(identity)
        if seat and seat.away and not seat.stand_in and table.game.parking is None:
            with suppress(StoreError, Stopped):  # their clock does the same, later
                await table.remove(identity, "idle")


def _live_again(game: RunningGame) -> ClockChange | None:
    return ClockChange(None, [Resumed(None, live=True)]) if game.parking else None
