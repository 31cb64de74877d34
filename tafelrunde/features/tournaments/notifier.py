"""Telling a tournament's people what has happened: in sentences, and for programs as data."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from tafelrunde.features.tournaments.messages import GameTournaments
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.service import Tournaments, is_listed_for
from tafelrunde.features.tournaments.views import list_package
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import CROWD
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.house.sessions.screen import Screen, broadcast
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.notice import Notice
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
    _inbox: Inbox
    _tournaments: Tournaments
    _following: Following

    def __post_init__(self) -> None:
        self._gathering: set[int] = set()
        self._watched: WeakKeyDictionary[Session, int] = WeakKeyDictionary()
        followed = self._following.add(self._list)
        self._tournaments.changed.subscribe(lambda _: followed.changed())
        self.watchers_due: Publisher[Sequence[str]] = Publisher()
        """The identities of those whose tournament has changed, or who look at another one."""

    def watched_by(self, session: Session) -> int | None:
        return self._watched.get(session)

    def watch(self, session: Session, tournament: Tournament) -> None:
        """Send a connection this tournament's changes while it follows, in place of another's."""
        self._watched[session] = tournament.id
        self.watchers_due.publish([session.player.identity] if session.player else [])

    def tell(self, tournament: Tournament, notice: Notice) -> None:
        """Notify the organiser and the players who are still in it, if they are here."""
        self._say(self._here(tournament.people(withdrawn=False)), notice)

    def tell_about(self, tournament: Tournament, player: Player, notice: Notice) -> None:
        """Tell of a player's coming or going, but not to a crowd or to those who ignore them."""
        people = tournament.people(withdrawn=False)
        if len(people) > CROWD:
            people = [tournament.organiser] if tournament.organiser else []
        heeding = (other for other in self._here(people) if not other.ignores(player.name))
        self._say({player, *heeding}, notice)

    def tell_all(self, tournament: Tournament, notice: Notice, for_later: str = "") -> None:
        """Notify even those who withdrew. The absent read it, or `for_later`, at their login."""
        people = tournament.people()
        self._say(self._here(people), notice)
        for person in filter(self._roster.is_away, people):
            self._inbox.keep(person, for_later or notice.sentence(person.name))

    def tell_hall(self, tournament: Tournament, notice: Notice) -> None:
        """Notify those in the hall who have no part in the tournament, and would see it listed."""
        others = self._rooms.hall.present.keys() - self._here(tournament.people())
        self._say((other for other in others if is_listed_for(other, tournament)), notice)

    def tell_one(self, person: Entrant, notice: Notice, about: str = "") -> None:
        self._inbox.notify(person, notice, about)

    async def publish(self, tournament: Tournament, *askers: Player) -> None:
        """Send programs the tournament as it stands. The caller holds its lock."""
        if len(tournament.players) <= CROWD or tournament.phase == "over":
            await self._show_all(tournament, askers)
            return
        if tournament.id not in self._gathering:
            self._gathering.add(id_ := tournament.id)
            self._clock.call_later(
                GATHERING_SECONDS, lambda: self._tasks.spawn(self._publish_gathered(id_))
            )
        await self.show(tournament, askers)

    async def _publish_gathered(self, id_: int) -> None:
        async with self._tournaments.lock(id_):
            self._gathering.discard(id_)
            if tournament := self._tournaments.open.get(id_):
                await self._show_all(tournament, ())

    async def _show_all(self, tournament: Tournament, askers: Iterable[Player]) -> None:
        watching = [
            (session.screen, session.player.identity)
            for session, id_ in self._watched.items()
            if id_ == tournament.id
            and session.player
            and tournament.is_visible_to(session.player.identity)
        ]
        followers = [screen for screen, _ in watching if screen.followed is not None]
        self.watchers_due.publish([identity for _, identity in watching])
        await self.show(tournament, {*askers, *self._here(tournament.people())}, followers)

    async def show(
        self, tournament: Tournament, players: Iterable[Player], others: Iterable[Screen] = ()
    ) -> None:
        """Send the data at once, to these players and to the `others`."""
        screens = dict.fromkeys((*self._sessions.screens(players), *others))
        scripts = [screen for screen in screens if screen.wants_data]
        if not scripts:
            return
        with suppress(StoreError):  # the change itself is saved, and the next one brings it
            games = await self._tournaments.games(tournament)
            message = self._tournaments.package(tournament, games).message()
            for start in range(0, len(scripts), _LISTENERS_AT_ONCE):
                if start:
                    await asyncio.sleep(0)
                broadcast(scripts[start : start + _LISTENERS_AT_ONCE], message)

    def _here(self, people: Iterable[Entrant]) -> set[Player]:
        return set(filter(None, map(self._roster.here, people)))

    def _say(self, players: Iterable[Player], notice: Notice) -> None:
        broadcast(self._sessions.screens(players), *notice.messages())

    async def _list(self, session: Session, player: Player) -> GameTournaments:
        return list_package(self._tournaments.listed_for(player), player)
