"""Alerts for people who are not looking, which push and mail then deliver.

No alert is queued. Each is worked out anew from what is stored, and a delivery only notes which it
has sent. So a crash loses none, and none is sent for what has been dealt with meanwhile.
"""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.attention import Look, look_of
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.alert import Alert, AlertKind
from tafelrunde.store import alerts as stored
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.unfinished import Entrant

GATHER_SECONDS = 1
"""Changes within this time lead to one review, so that a quick move needs no alert."""
_RETRY_SECONDS = 60


class Review(Struct, frozen=True):
    """How things stand for one account."""

    player: Player
    account: int
    alerts: Sequence[Alert]
    looks: Sequence[Look]
    now: float

    def has_seen(self, alert: Alert) -> bool:
        """Whether the person has been at it since it arose. What waits needs a touch as proof."""
        if alert.pressing:
            return False
        arose, at_it = self.now - alert.age, [look for look in self.looks if look.shows(alert.game)]
        if alert.waits:
            return any(look.touched_at > arose for look in at_it)
        was_here = any(look.touched_at > arose for look in self.looks)
        return was_here or any(look.until > arose for look in at_it)

    def seconds_in_view(self, alert: Alert) -> float:
        """For how much longer the person is taken to be looking at it."""
        return max([0, *(look.until - self.now for look in self.looks if look.shows(alert.game))])


class Delivery(Protocol):
    async def review(self, review: Review) -> float | None:
        """Send what is due. Gives the seconds until more may be, which can be infinite.

        None says that the account has no such delivery.
        """


@dataclass(eq=False)
class Alerts:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _hooks: Hooks
    _directory: Directory
    _sessions: Sessions

    def __post_init__(self) -> None:
        self.deliveries: list[Delivery] = []
        self.subscribers: dict[str, Entrant] = {}
        """By identity, those who may have a delivery. Nobody else costs anything."""
        self._last_looks: dict[str, list[Look]] = {}
        """What each subscriber's connections have turned away from since their last review."""
        self._due: dict[str, float] = {}
        self._queue: list[tuple[float, str]] = []
        """A heap of `_due`, which may also hold times that have been brought forward since."""
        self._alarm = Alarm(self._clock)
        self._working = False
        self._sessions.turning_away.subscribe(self._turning_away)

    def subscribe(self, people: Iterable[Entrant]) -> None:
        """Have these people reviewed, now and at each change, while they have a delivery."""
        for person in people:
            self.subscribers[person.identity or ""] = person
            self.changed([person.identity])

    def changed(self, identities: Iterable[str | None], in_seconds: float = GATHER_SECONDS) -> None:
        """Note that these people's alerts may be different, or will be after that time."""
        due = self._clock.now() + in_seconds
        for identity in identities:
            if identity in self.subscribers and due < self._due.get(identity, math.inf):
                self._due[identity] = due
                heapq.heappush(self._queue, (due, identity))
                self._alarm.ring_by(due, self._start)

    async def on_login(self, session: Session, player: Player) -> None:
        self.changed([player.identity])

    def close(self) -> None:
        self._alarm.cancel()

    async def of(self, player: Player) -> list[Alert]:
        return [alert for source in self._hooks.alerts for alert in await source(player)]

    async def unsent(
        self, review: Review, device: int, kinds: Collection[AlertKind]
    ) -> list[Alert]:
        """The alerts that a device has yet to get. Seen and unwanted ones count as sent."""
        account = review.account
        sent = await self._database.read(stored.sent, account, device)
        new = [alert for alert in review.alerts if sent.get(alert.topic) != alert.mark]
        if over := list(sent.keys() - {alert.topic for alert in review.alerts}):
            self._database.write_behind(stored.forget, account, device, over)
        if needless := [a for a in new if a.kind not in kinds or review.has_seen(a)]:
            await self._database.write(stored.note, account, device, needless)
        return [alert for alert in new if alert not in needless]

    def _turning_away(self, session: Session) -> None:
        if session.player and (identity := session.player.identity) in self.subscribers:
            look = look_of(session)
            look = look._replace(until=min(look.until, self._clock.now()))
            self._last_looks.setdefault(identity, []).append(look)
            self.changed([identity])

    def _start(self) -> None:
        if not (self._working or self._tasks.stopping):
            self._working = True
            self._tasks.spawn(self._work())

    async def _work(self) -> None:
        """Review one account at a time, since logins and waking games need the same reader."""
        try:
            while self._queue and self._queue[0][0] <= self._clock.now():
                due, identity = heapq.heappop(self._queue)
                if self._due.get(identity) == due and not self._tasks.stopping:
                    del self._due[identity]
                    await self._review_or_retry(identity)
        finally:
            self._working = False
            self._alarm.cancel()
            if self._queue and not self._tasks.stopping:
                self._alarm.ring_by(self._queue[0][0], self._start)

    async def _review_or_retry(self, identity: str) -> None:
        looks = self._last_looks.pop(identity, [])
        try:
            waits = await self._review(self.subscribers[identity], looks)
        except StoreError:
            waits = [_RETRY_SECONDS]
        if waits:
            self.changed([identity], max(GATHER_SECONDS, min(waits)))
        elif identity not in self._due:
            del self.subscribers[identity]

    async def _review(self, person: Entrant, looks: list[Look]) -> list[float]:
        player = await self._directory.find(person.name)
        if not (player and player.account and player.entered_as(person)):
            return []
        if self._directory.is_banned(player):
            return [math.inf]
        alerts = await self.of(player)
        looks += map(look_of, self._sessions.of(player))
        review = Review(player, player.account, alerts, looks, self._clock.now())
        waits = [await delivery.review(review) for delivery in self.deliveries]
        return [wait for wait in waits if wait is not None]
