"""Telling a tournament's people what has happened: in sentences, and for scripts as data."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import CROWD
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.inbox import Post
from tafelrunde.house.sessions.screen import broadcast
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.message import Message, Speech
from tafelrunde.store.database import StoreError
from tafelrunde.store.unfinished import Entrant

GATHERING_SECONDS = 3
"""For how long a crowd's changes are gathered. Each costs the square of its size to send."""
_LISTENERS_AT_ONCE = 32


@dataclass(eq=False)
class TournamentNotifier:
    _clock: Clock
    _tasks: Tasks
    _roster: Roster
    _rooms: Rooms
    _sessions: Sessions
    _post: Post
    _registry: Tournaments

    def __post_init__(self) -> None:
        self._gathering: set[int] = set()

    def tell(self, tournament: Tournament, *lines: str) -> None:
        """To the organiser and those who are still in it, as far as they are here."""
        self._say(self._here(tournament.people(withdrawn=False)), lines)

    def tell_about(self, tournament: Tournament, player: Player, line: str) -> None:
        """A coming or going. It spares a crowd, and those who ignore the player."""
        people = tournament.people(withdrawn=False)
        if len(people) > CROWD:
            people = [tournament.organiser] if tournament.organiser else []
        heeding = (other for other in self._here(people) if not other.ignores(player.name))
        self._say({player, *heeding}, [line])

    def tell_all(self, tournament: Tournament, lines: Sequence[str], note: str) -> None:
        """Also to those who have withdrawn. The absent get the note at their next login."""
        people = tournament.people()
        self._say(self._here(people), lines)
        for person in filter(self._roster.is_away, people):
            self._post.notify(person, note)

    def tell_hall(self, tournament: Tournament, line: str) -> None:
        """To those who have no part in it."""
        self._say(self._rooms.hall.present.keys() - self._here(tournament.people()), [line])

    def tell_one(self, person: Entrant, line: str, about: str = "") -> None:
        self._post.notify(person, line, about)

    async def publish(self, tournament: Tournament, *askers: Player) -> None:
        """Send scripts the tournament as it stands. The caller holds its lock."""
        if len(tournament.players) <= CROWD or tournament.phase == "over":
            await self.show(tournament, {*askers, *self._here(tournament.people())})
            return
        if tournament.id not in self._gathering:
            self._gathering.add(id_ := tournament.id)
            self._clock.call_later(
                GATHERING_SECONDS, lambda: self._tasks.spawn(self._publish_gathered(id_))
            )
        await self.show(tournament, askers)

    async def _publish_gathered(self, id_: int) -> None:
        async with self._registry.lock(id_):
            self._gathering.discard(id_)
            if tournament := self._registry.open.get(id_):
                await self.show(tournament, self._here(tournament.people()))

    async def show(self, tournament: Tournament, players: Iterable[Player]) -> None:
        """Send these the data at once."""
        sessions = filter(None, map(self._sessions.of.get, players))
        scripts = [session.screen for session in sessions if session.screen.wants_data]
        if not scripts:
            return
        with suppress(StoreError):  # the change itself is saved, and the next one brings it
            games = await self._registry.games(tournament)
            message = self._registry.package(tournament, games).message()
            for start in range(0, len(scripts), _LISTENERS_AT_ONCE):
                if start:
                    await asyncio.sleep(0)
                broadcast(scripts[start : start + _LISTENERS_AT_ONCE], message)

    def _here(self, people: Iterable[Entrant]) -> set[Player]:
        return set(filter(None, map(self._roster.here, people)))

    def _say(self, players: Iterable[Player], lines: Sequence[str]) -> None:
        """As `Speech`, since a player may have named the tournament."""
        sessions = filter(None, map(self._sessions.of.get, players))
        broadcast((session.screen for session in sessions), Message(tuple(map(Speech, lines))))
