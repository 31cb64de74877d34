"""Lists that come again when they change, for connections with `verfolge an`."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.clock import Clock, sleep
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.packages import Package
from tafelrunde.output.render import render_data
from tafelrunde.store.database import StoreError

Build = Callable[[Session, Player], Awaitable[Package | None]]
"""Gives a list as it stands for one follower, or None if they have none."""

GATHER_SECONDS = 0.25
"""Changes within this time are sent as one."""
_FOLLOWERS_AT_ONCE = 25
_REST_SECONDS = 0.05
"""The pause after each batch, so that a list goes to at most 500 followers a second."""


@dataclass(eq=False)
class FollowedList:
    _build: Build
    _followers: Mapping[str, Sequence[Session]]
    _clock: Clock
    _tasks: Tasks

    def __post_init__(self) -> None:
        self._due: set[str] = set()
        self._due_for_all = self._sending = False

    def changed(self, identities: Iterable[str] | None = None) -> None:
        """Note that the list may be different for these people, or else for everyone."""
        if not self._followers or self._tasks.stopping:
            return
        if identities is None:
            self._due_for_all = True
        else:
            self._due.update(filter(self._followers.__contains__, identities))
        if not self._sending and (self._due or self._due_for_all):
            self._sending = True
            self._tasks.spawn(self._send_due())

    async def send(self, session: Session) -> None:
        """Send the list, unless the connection has it as it is."""
        screen, player = session.screen, session.player
        package = await self._build(session, player) if player and screen.wants_data else None
        if package and screen.followed is not None:
            data = render_data(package.package, package, screen.profile)
            if screen.followed.get(package.package) != hash(data):
                screen.followed[package.package] = hash(data)
                screen.send_quietly(data)

    async def _send_due(self) -> None:
        try:
            while self._due or self._due_for_all:
                await sleep(self._clock, GATHER_SECONDS)
                due = list(self._followers if self._due_for_all else self._due)
                self._due, self._due_for_all = set(), False
                for count, identity in enumerate(due, 1):
                    for session in tuple(self._followers.get(identity, ())):
                        with suppress(StoreError):  # the next change brings it
                            await self.send(session)
                    if count % _FOLLOWERS_AT_ONCE == 0:
                        await sleep(self._clock, _REST_SECONDS)
        finally:
            self._sending = False


@dataclass(eq=False)
class Following:
    """All lists that can be followed, and the connections that follow them."""

    _clock: Clock
    _tasks: Tasks
    _outage: Outage

    def __post_init__(self) -> None:
        self._outage.ended.subscribe(lambda _: self.refresh())  # it has moved all deadlines
        self.all_changed: Publisher[None] = Publisher()
        """Tells lists that are cached of a change that may touch anything, such as an erasure."""
        self._lists: list[FollowedList] = []
        self._followers: dict[str, list[Session]] = {}
        """The connections that follow, by their player's identity."""

    def add(self, build: Build) -> FollowedList:
        self._lists.append(FollowedList(build, self._followers, self._clock, self._tasks))
        return self._lists[-1]

    def refresh(self, player: Player | None = None) -> None:
        """Note that any list may be different for this player, or else for everyone."""
        if player is None:
            self.all_changed.publish(None)
        for each in self._lists:
            each.changed([player.identity] if player else None)

    async def start(self, session: Session, player: Player) -> None:
        """If the connection wants to follow, send it every list now and after each change."""
        self.stop(session, player)
        if session.screen.followed is not None:
            self._followers.setdefault(player.identity, []).append(session)
            for each in self._lists:
                await each.send(session)

    def stop(self, session: Session, player: Player) -> None:
        if others := [s for s in self._followers.pop(player.identity, ()) if s is not session]:
            self._followers[player.identity] = others
