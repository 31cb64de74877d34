"""The tournaments that are not over. Each changes one step at a time: saved, and then told."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from tafelrunde.features.tournaments import queries, views
from tafelrunde.features.tournaments.messages import GameTournament
from tafelrunde.features.tournaments.model import Games, Tournament
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.sessions.audiences import began_in
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.output.hints import hinted
from tafelrunde.store import parking
from tafelrunde.store.database import Change, Database
from tafelrunde.store.erasure import IsTheirs
from tafelrunde.store.unfinished import Entrant

MOST_OPEN = 500
MOST_ORGANISED = 3
MOST_JOINED = 10
_FINISHED_KEPT = 5
_MOST_LISTED = 30


@dataclass(eq=False)
class Tournaments:
    _database: Database
    _uptime: Uptime

    def __post_init__(self) -> None:
        self.open: dict[int, Tournament] = {}
        self.latest_over: list[Tournament] = []
        """The latest finished tournaments that had begun, the newest first."""
        self.changed: Publisher[Tournament] = Publisher()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._last_id = 0

    async def load(self) -> None:
        self.open = {each.id: each for each in await self._database.read(queries.load_open)}
        self.latest_over = await self._database.read(queries.latest_over, _FINISHED_KEPT)
        self._last_id = await self._database.read(queries.last_id)

    def new_id(self, organiser: Entrant | None) -> int:
        """The id for a new tournament. An organiser who may have no more is refused."""
        if organiser:
            self._require_can_organise(organiser)
        self._last_id += 1
        return self._last_id

    def _require_can_organise(self, person: Entrant) -> None:
        if sum(t.is_led_by(person.identity) for t in self.open.values()) >= MOST_ORGANISED:
            raise Refused(
                Code.LIMIT_REACHED,
                f"{person.name} leitet schon {MOST_ORGANISED} Turniere; mehr geht nicht.",
            )
        if len(self.open) >= MOST_OPEN:
            raise Refused(Code.LIMIT_REACHED, "Das Haus hat keinen Platz für ein weiteres Turnier.")

    def require_can_join(self, person: Entrant) -> None:
        if sum(each.includes(person.identity) for each in self.open.values()) >= MOST_JOINED:
            raise Refused(
                Code.LIMIT_REACHED,
                f"{person.name} spielt schon in {MOST_JOINED} Turnieren mit; mehr geht nicht.",
            )

    async def find(self, id_: int) -> Tournament:
        found = self.open.get(id_) or await self._database.read(queries.load, id_)
        if found is None:
            raise Refused(
                Code.NO_TOURNAMENT,
                hinted("Ein Turnier mit dieser Nummer gibt es nicht.", "; 'turniere' zeigt alle."),
            )
        return found

    def listed_for(self, player: Player) -> list[Tournament]:
        """The open tournaments that a player sees, their own first, and the latest finished."""
        open_ = [t for t in self.open.values() if is_listed_for(player, t)]
        open_.sort(key=partial(_rank, player.identity))
        return open_[:_MOST_LISTED] + [t for t in self.latest_over if is_listed_for(player, t)]

    def lock(self, id_: int) -> asyncio.Lock:
        return self._locks.setdefault(id_, asyncio.Lock())

    @asynccontextmanager
    async def editing(self, id_: int) -> AsyncIterator[Tournament]:
        """Lock a tournament and yield it. One that is over is refused."""
        async with self.lock(id_):
            tournament = await self.find(id_)
            if tournament.phase == "over":
                raise Refused(Code.NO_TOURNAMENT, "Dieses Turnier ist schon vorbei.")
            yield tournament

    def saving(self, tournament: Tournament) -> Change:
        """The change that stores a tournament, and the uptime that measures its time limit."""
        now = self._uptime.now()

        def change(db: Any) -> None:
            queries.save(db, tournament)
            parking.set_uptime(db, now)

        return change

    async def save(self, tournament: Tournament) -> Tournament:
        await self._database.write(self.saving(tournament))
        self.keep(tournament)
        return tournament

    def keep(self, tournament: Tournament) -> None:
        """Take a tournament that has been saved into memory, and publish the change."""
        if tournament.phase == "over":
            self.open.pop(tournament.id, None)
            over = {t.id: t for t in (*self.latest_over, tournament) if t.round}
            self.latest_over = [over[id_] for id_ in sorted(over, reverse=True)[:_FINISHED_KEPT]]
        else:
            self.open[tournament.id] = tournament
        self.changed.publish(tournament)

    def are_rivals(self, one: str, other: str) -> bool:
        """Whether both are in an open tournament. After its start, withdrawing is no way out."""
        return any(None not in (t.number_of(one), t.number_of(other)) for t in self.open.values())

    def forbid_pause(self, game: RunningGame) -> None:
        """Refuse a pause in a tournament's game. A series may have one."""
        tournament = self.open.get(game.setup.tournament or 0)
        if tournament and not tournament.is_series:
            raise Refused(
                Code.NOT_ALLOWED, "Im Turnier gibt es keine Pause, denn die anderen warten."
            )

    async def games(self, tournament: Tournament) -> Games:
        if not tournament.pairings:
            return {}
        return await self._database.read(queries.games, tournament.id)

    def package(self, t: Tournament, games: Games) -> GameTournament:
        ends = None if t.round_ends is None else self._uptime.unix_time(t.round_ends)
        return views.package(t, games, ends)

    async def follow_room(self, room: Room) -> list[int]:
        """Give a room's series the room's new audience, and return their running games."""
        running: list[int] = []
        for id_ in [t.id for t in self.open.values() if t.room == room.id]:
            async with self.lock(id_):
                t = await self.find(id_)
                games = await self.games(t)
                if games and began_in(room, t.room, games[0].game_id, t.audience):
                    await self.save(replace(t, audience=room.invited))
                    running += (game.game_id for game in games.values() if not game.outcome)
        return running

    async def erase_name(self, is_theirs: IsTheirs) -> None:
        for id_ in await self._database.scan(queries.ids_naming, is_theirs):
            async with self.lock(id_):
                await self.save(queries.anonymised(await self.find(id_), is_theirs))


def _rank(identity: str, t: Tournament) -> tuple[bool, bool, bool, int]:
    return not t.concerns(identity), identity not in t.unanswered, not t.has_date, -t.id


def is_listed_for(player: Player, t: Tournament) -> bool:
    if t.concerns(player.identity):
        return True
    if not t.is_visible_to(player.identity):
        return False
    authors = t.named_by, t.organiser.name if t.organiser else None
    return not any(map(player.ignores, filter(None, authors)))
