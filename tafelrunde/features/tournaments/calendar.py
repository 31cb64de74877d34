"""Sign-ups that end by the calendar: tournaments with a date start, and forgotten ones lapse."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import get_args

from msgspec.structs import replace

from tafelrunde.config.schema import Recurring, Weekday
from tafelrunde.features.tournaments import rounds
from tafelrunde.features.tournaments.director import Director
from tafelrunde.features.tournaments.entries import table_options, usual_table_size, with_bots
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.notices import DateNears, TermsChanged
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.features.tournaments.steering import Steering
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.times import wall_time
from tafelrunde.store.database import StoreError

_LATEST_START_SECONDS = 3600
"""How late a tournament may still start after downtime. People will not have waited for longer."""
REMINDER_SECONDS = 900
_LONGEST_SLEEP = 3600
"""The calendar is reviewed at least this often, since the machine's clock may be set."""
_SHORTEST_SLEEP = 1


def next_date(entry: Recurring, after: float) -> float:
    """The entry's next date, by the wall clock of its time zone, also across summer time."""
    now = wall_time(after, entry.timezone)
    hour, minute = map(int, entry.time.split(":"))
    days = (get_args(Weekday).index(entry.weekday) - now.weekday()) % 7
    date = now.replace(hour=hour, minute=minute, second=0, microsecond=0, fold=0) + timedelta(days)
    return (date if date.timestamp() > after else date + timedelta(7)).timestamp()


@dataclass(eq=False)
class Calendar:
    """Keeps each configured tournament's next date open for sign-up, and acts when it is due."""

    _config: LiveConfig
    _clock: Clock
    _tasks: Tasks
    _roster: Roster
    _rooms: Rooms
    _tournaments: Tournaments
    _notifier: TournamentNotifier
    _director: Director
    _steering: Steering

    def __post_init__(self) -> None:
        self._alarm = Alarm(self._clock)
        self._lock = asyncio.Lock()
        self._reminded: set[tuple[int, float]] = set()
        """The tournaments whose reminder is out, each with its date, which a reload may move."""

    def review_soon(self) -> None:
        """Have the sign-ups reviewed: at the start, after a reload, and for a new tournament."""
        if not self._tasks.stopping:
            self._tasks.spawn(self._review())

    async def on_login(self, session: Session, player: Player) -> None:
        """Tell the player of the next tournament with a date that they have signed up for."""
        if own := [t for t in self._sign_ups() if t.has_date and t.includes(player.identity)]:
            session.screen.notify(_reminder(min(own, key=lambda t: t.due), joined=True))
        elif weekly := [t for t in self._sign_ups() if t.recurring]:
            session.screen.notify(_reminder(min(weekly, key=lambda t: t.due), joined=False))

    async def abort(self, id_: int) -> None:
        """Abort a tournament for an operator. A weekly date that has not begun stays skipped."""
        async with self._lock:
            t = await self._tournaments.find(id_)
            await self._steering.abort(id_, None)
            if t.phase == "signup" and (entry := self._entries().get(t.recurring or "")):
                await self._open_next(entry, t.due)
        self.review_soon()

    async def _review(self) -> None:
        async with self._lock:
            with suppress(StoreError):  # whatever is left is due, so the alarm rings again
                for id_ in [t.id for t in self._sign_ups()]:
                    async with self._tournaments.lock(id_):
                        if (t := self._tournaments.open.get(id_)) and t.phase == "signup":
                            await self._review_one(t)
                while unplanned := self._unplanned():
                    await self._open_next(unplanned[0], self._clock.unix_time())
            self._set_alarm()

    async def _review_one(self, t: Tournament) -> None:
        now = self._clock.unix_time()  # only once, or the date could pass between two looks
        entry = self._entries().get(t.recurring or "")
        if not t.has_date:
            if now >= t.due:
                await self._director.call_off(t, "lapsed")
        elif t.recurring and entry is None:
            await self._director.call_off(t, "unscheduled")
        elif now < t.due:
            self._remind(
                await (self._follow_config(t, entry, now) if entry else self._announce(t)), now
            )
        elif now > t.due + _LATEST_START_SECONDS:
            await self._director.call_off(t, "downtime")
        else:
            await self._begin(
                with_bots(t, max(0, entry.fill - len(t.players)) if entry else 0, "mittel")
            )

    async def _begin(self, t: Tournament) -> None:
        if rounds.can_go_on(t):
            await self._director.begin_round(t)
        else:
            await self._director.call_off(t, "too_few")

    async def _follow_config(self, t: Tournament, entry: Recurring, now: float) -> Tournament:
        """Bring a sign-up in line with the config. For another game or terms, all sign up anew."""
        wanted = replace(
            self._scheduled(entry, t.id, max(now, t.not_before)), not_before=t.not_before
        )
        is_as_agreed = (wanted.game, wanted.options.terms) == (t.game, t.options.terms)
        wanted = replace(wanted, players=t.players if is_as_agreed else ())
        if wanted != t:
            await self._tournaments.save(wanted)
            self._notifier.tell_all(t, TermsChanged(wanted.heading, None, not is_as_agreed))
            await self._notifier.publish(wanted)
        return wanted

    async def _announce(self, t: Tournament) -> Tournament:
        """Tell the hall of an organiser's date: once, however often it is moved."""
        if not (t.announced or t.private):
            t = await self._tournaments.save(replace(t, announced=True))
            self._notifier.tell_hall(t, _reminder(t, joined=False))
        return t

    def _remind(self, t: Tournament, now: float) -> None:
        if now >= t.due - REMINDER_SECONDS and (t.id, t.due) not in self._reminded:
            self._reminded.add((t.id, t.due))
            if t.recurring:
                self._notifier.tell_hall(t, _reminder(t, joined=False))
            for person in filter(self._roster.here, t.people()):
                self._notifier.tell_one(person, _reminder(t, t.includes(person.identity)))

    async def _open_next(self, entry: Recurring, after: float) -> None:
        await self._tournaments.save(self._scheduled(entry, self._tournaments.new_id(None), after))

    def _scheduled(self, entry: Recurring, id_: int, after: float) -> Tournament:
        game = self._rooms.editions[entry.game].game
        return Tournament(
            id=id_,
            name=entry.name,
            game=game.name,
            rounds=entry.rounds,
            table_size=entry.table or usual_table_size(game, entry.clock == "fern"),
            options=table_options(entry.clock),
            organiser=None,
            due=next_date(entry, after),
            not_before=after,
            final=entry.final,
            minutes=entry.minutes,
            recurring=entry.name,
            timezone=entry.timezone,
        )

    def _entries(self) -> dict[str, Recurring]:
        return {entry.name: entry for entry in self._config.current.tournaments}

    def _unplanned(self) -> list[Recurring]:
        planned = {t.recurring for t in self._sign_ups()}
        return [entry for entry in self._config.current.tournaments if entry.name not in planned]

    def _sign_ups(self) -> list[Tournament]:
        return [t for t in self._tournaments.open.values() if t.phase == "signup"]

    def _set_alarm(self) -> None:
        sign_ups, now = self._sign_ups(), self._clock.unix_time()
        self._reminded &= {(t.id, t.due) for t in sign_ups}
        dues = [now] if self._unplanned() else []
        for t in sign_ups:
            reminds = t.has_date and (t.id, t.due) not in self._reminded
            dues.append(t.due - REMINDER_SECONDS if reminds else t.due)
        if dues:
            sleep = max(_SHORTEST_SLEEP, min(min(dues) - now, _LONGEST_SLEEP))
            self._alarm.ring_by(self._clock.now() + sleep, self.review_soon)


def _reminder(t: Tournament, joined: bool) -> DateNears:
    return DateNears(t.heading, int(t.due), t.timezone, joined)
