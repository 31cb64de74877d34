"""Sign-ups that end by the calendar: recurring tournaments start, and forgotten ones lapse."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from tafelrunde.config.schema import Recurring, Weekday
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.tournaments import rounds
from tafelrunde.house.tournaments.director import Director
from tafelrunde.house.tournaments.entries import table_options, usual_table_size, with_bots
from tafelrunde.house.tournaments.registry import Registry
from tafelrunde.house.views import tournaments as views
from tafelrunde.output.message import Message
from tafelrunde.store.database import StoreError
from tafelrunde.store.tournament import Tournament

_LATEST_START_SECONDS = 3600
"""If the server was down at the time, people will not have waited for longer."""
_REMINDER_SECONDS = 900
_LONGEST_REST = 3600
"""The machine's clock may be set meanwhile."""
_SHORTEST_REST = 1


def next_date(entry: Recurring, after: float) -> float:
    """By the wall clock of its time zone, also across a change to or from summer time."""
    now = datetime.fromtimestamp(after, ZoneInfo(entry.timezone))
    hour, minute = map(int, entry.time.split(":"))
    days = (get_args(Weekday).index(entry.weekday) - now.weekday()) % 7
    date = now.replace(hour=hour, minute=minute, second=0, microsecond=0, fold=0) + timedelta(days)
    return (date if date.timestamp() > after else date + timedelta(7)).timestamp()


class Calendar:
    """Each entry of the config always has its next date open for sign-up."""

    def __init__(
        self,
        config: LiveConfig,
        clock: Clock,
        tasks: Tasks,
        rooms: Rooms,
        registry: Registry,
        director: Director,
    ) -> None:
        self._config = config
        self._clock = clock
        self._tasks = tasks
        self._rooms = rooms
        self._registry = registry
        self._director = director
        self._alarm = Alarm(clock)
        self._lock = asyncio.Lock()
        self._reminded: set[int] = set()

    def ring(self) -> None:
        """Call it at the start, after a reload, and for each new tournament."""
        if not self._tasks.stopping:
            self._tasks.spawn(self._review())

    async def greet(self, player: Player) -> None:
        """Name the next weekly date."""
        if t := min(
            (t for t in self._sign_ups() if t.recurring), key=lambda t: t.due, default=None
        ):
            self._registry.send([player], Message((_invitation(t, t.includes(player.identity)),)))

    async def _review(self) -> None:
        async with self._lock:
            entries = {entry.name: entry for entry in self._config.current.tournaments}
            with suppress(StoreError):  # whatever is left is due, so the alarm rings again
                for id_ in [each.id for each in self._sign_ups()]:
                    async with self._registry.lock(id_):
                        tournament = self._registry.open.get(id_)
                        if tournament and tournament.phase == "signup":
                            await self._review_one(
                                tournament, entries.get(tournament.recurring or "")
                            )
                for name in sorted(entries.keys() - {each.recurring for each in self._sign_ups()}):
                    await self._registry.save(
                        self._dated(entries[name], self._registry.new_id(None))
                    )
            self._set_alarm(
                unplanned=bool(entries.keys() - {t.recurring for t in self._sign_ups()})
            )

    async def _review_one(self, tournament: Tournament, entry: Recurring | None) -> None:
        late = self._clock.unix_time() - tournament.due
        if entry is None:
            if tournament.recurring or late >= 0:
                await self._director.call_off(tournament, "Es wurde nicht begonnen.")
        elif late < 0:
            wanted = replace(self._dated(entry, tournament.id), players=tournament.players)
            if wanted != tournament:  # the config has changed
                await self._registry.publish(await self._registry.save(wanted))
            self._remind(wanted)
        else:
            filled = with_bots(tournament, max(0, entry.fill - len(tournament.players)), "mittel")
            if late > _LATEST_START_SECONDS:
                await self._director.call_off(tournament, "Der Server lief zu seiner Zeit nicht.")
            elif rounds.can_go_on(filled):
                await self._director.begin_round(filled)
            else:
                await self._director.call_off(tournament, "Es haben sich zu wenige angemeldet.")

    def _remind(self, t: Tournament) -> None:
        left = t.due - self._clock.unix_time()
        if left <= _REMINDER_SECONDS and t.id not in self._reminded:
            self._reminded.add(t.id)
            bystanders = self._rooms.hall.present.keys() - self._registry.listeners(t)
            self._registry.send(bystanders, Message((_invitation(t, joined=False),)))
            self._registry.tell(t, _invitation(t, joined=True))

    def _dated(self, entry: Recurring, id_: int) -> Tournament:
        game = self._rooms.edition(entry.game).game
        return Tournament(
            id=id_,
            name=entry.name,
            game=game.name,
            rounds=entry.rounds,
            table_size=entry.table or usual_table_size(game, entry.clock == "fern"),
            options=table_options(entry.clock),
            organiser=None,
            due=next_date(entry, self._clock.unix_time()),
            final=entry.final,
            minutes=entry.minutes,
            recurring=entry.name,
        )

    def _sign_ups(self) -> list[Tournament]:
        return [each for each in self._registry.open.values() if each.phase == "signup"]

    def _set_alarm(self, unplanned: bool) -> None:
        sign_ups, now = self._sign_ups(), self._clock.unix_time()
        self._reminded &= {each.id for each in sign_ups}
        dues = [now] * unplanned + [
            t.due - _REMINDER_SECONDS * bool(t.recurring and t.id not in self._reminded)
            for t in sign_ups
        ]
        if dues:
            rest = max(_SHORTEST_REST, min(min(dues) - now, _LONGEST_REST))
            self._alarm.ring_by(self._clock.now() + rest, self.ring)


def _invitation(t: Tournament, joined: bool) -> str:
    way = "du bist angemeldet" if joined else f"mit 'turnier {t.id} mit' bist du dabei"
    return f"{views.title(t)} {views.state(t)}; {way}."
