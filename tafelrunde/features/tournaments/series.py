"""A series: the small tournament in which one table plays several games."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tafelrunde.features.tournaments import queries
from tafelrunde.features.tournaments.director import Director
from tafelrunde.features.tournaments.model import Pairing, Participant, Tournament
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.tables.tables import Occupied, Tables, TableSpec

_BREAK_SECONDS = 10


@dataclass(eq=False)
class SeriesStarter:
    _tables: Tables
    _quotas: Quotas
    _tournaments: Tournaments
    _director: Director

    def adapt(self, spec: TableSpec, room: GameRoom, player: Player) -> TableSpec:
        """If a starting game is the first of a series, have the series saved along with it."""
        if spec.setup.options.series == 1:
            return spec
        self._quotas.store_game(player, games=spec.setup.options.series - 1)
        series = self._new_series(spec, room)
        entry = partial(queries.add_game, id_=series.id, pairing=0, game_id=spec.setup.id)
        setup = replace(spec.setup, options=series.options, tournament=series.id)
        also = self._tournaments.saving(series), entry
        return replace(spec, setup=setup, also=also, saved=partial(self._begun, series))

    def _begun(self, series: Tournament) -> None:
        self._tournaments.keep(series)
        self._director.advance_soon(series.id)

    def _new_series(self, spec: TableSpec, room: GameRoom) -> Tournament:
        setup, games = spec.setup, spec.setup.options.series
        entrants = [replace(entrant, brought_by=None) for entrant in setup.entrants]
        people = [entrant for entrant in entrants if entrant.level is None]
        for person in people:
            self._tournaments.require_can_join(person)
            if self._tables.is_playing(person.identity or "") and setup.options.clock != "fern":
                raise Occupied(person.name, live=True)
        host = room.host and room.host.identity  # who may be only watching
        organiser = replace(next((p for p in people if p.identity == host), people[0]), role="")
        fern, everyone = setup.options.clock == "fern", tuple(range(len(entrants)))
        begun = games if fern else 1
        return Tournament(
            id=self._tournaments.new_id(organiser),
            name=f"Serie über {games} Partien",
            game=spec.edition.game.name,
            rounds=games,
            table_size=len(entrants),
            options=replace(setup.options, series=1, stand_in=setup.options.has_stand_in),
            organiser=organiser,
            due=0,
            break_seconds=_BREAK_SECONDS,
            private=True,
            invited=tuple(person.identity or "" for person in people),
            room=room.id,
            audience=setup.audience,
            players=tuple(map(Participant, entrants)),
            phase="running",
            round=begun,
            pairings=tuple(Pairing(number, everyone) for number in range(1, begun + 1)),
        )
