"""Noting what happens, and showing it to each reader without those whom they ignore."""

import asyncio
import heapq
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tafelrunde.features.chronicle import queries, sentences
from tafelrunde.features.chronicle.messages import Happening, ServerChronicle, Upcoming
from tafelrunde.features.chronicle.queries import Entry
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.service import Tournaments, is_listed_for
from tafelrunde.features.tournaments.views import starts
from tafelrunde.game import Text
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.output.hints import hint, hinted
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.standings import MAIN

_MOST_SHOWN = 15
_MOST_COMING = 5
_PAST_IN_THE_HALL = 3
_COMING_IN_THE_HALL = 2
_REST_SECONDS = 10
"""The hall's copy is read again at most this often, however many games end."""


@dataclass(eq=False)
class Chronicle:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _tables: Tables
    _sanctions: Sanctions
    _rooms: Rooms
    _tournaments: Tournaments
    _following: Following

    def __post_init__(self) -> None:
        self._entries: list[Entry] = []
        self._changes = self._read_up_to = 0
        self._is_resting = False
        self._last_note: asyncio.Future[Any] | None = None
        self._open = set[int]()
        self._followed = self._following.add(self._followed_list)
        self._following.all_changed.subscribe(self._forget)
        self._tables.vacated.subscribe(self._vacated)
        self._tournaments.changed.subscribe(self._tournament_changed)
        self._rooms.hall.news.append(self._in_the_hall)

    async def load(self) -> None:
        self._open = set(self._tournaments.open)
        self._entries = await self._database.read(queries.load)

    async def read(self, reader: Player) -> tuple[Text, ServerChronicle]:
        """The chronicle as it stands now, as text and as data."""
        await self._catch_up()
        past, coming = self._past(reader, _MOST_SHOWN), self._coming(reader, _MOST_COMING)
        nothing = hinted("Noch ist nichts geschehen.", "; mach mit 'spiele' den Anfang!")
        return self._lines(past, coming) or [nothing], _package(past, coming)

    def _in_the_hall(self, reader: Player) -> Text:
        past, coming = (
            self._past(reader, _PAST_IN_THE_HALL),
            self._coming(reader, _COMING_IN_THE_HALL),
        )
        return self._lines(past, coming, more=hint(" (mehr zeigt 'chronik')"))

    def _lines(
        self, past: Sequence[Happening], coming: Sequence[Tournament], more: str = ""
    ) -> Text:
        now, title_of = self._clock.unix_time(), self._rooms.title_of
        lines = [f"Zuletzt geschehen{more}:"] * bool(past)
        lines += (sentences.happened(each, title_of(each.game), now) for each in past)
        lines += ["Als Nächstes:"] * bool(coming)
        return [*lines, *(sentences.coming(t, title_of(t.game)) for t in coming)]

    def _past(self, reader: Player, most: int) -> list[Happening]:
        shown = (
            entry.happening
            for entry in self._entries
            if entry.names.isdisjoint(reader.settings.ignored)
            and not any(self._sanctions.find("ban", key) for key in entry.names)
        )
        return list(islice(shown, most))

    def _coming(self, reader: Player, most: int) -> list[Tournament]:
        """The public sign-ups: those with a date by that, and then the newest."""
        public = (
            t for t in self._tournaments.open.values() if t.phase == "signup" and not t.private
        )
        listed = (t for t in public if not t.is_series and is_listed_for(reader, t))
        return heapq.nsmallest(
            most, listed, key=lambda t: (t.due if t.has_date else math.inf, -t.id)
        )

    def _vacated(self, vacated: tuple[Table, Vacated]) -> None:
        game, now = vacated[1].game, int(self._clock.unix_time())
        if not (game.result and game.result.winners):
            return
        if game.setup.audience is None:
            self._note(queries.add_game, now, game.id)
        seated = zip(game.setup.seats, game.setup.entrants, strict=True)
        awarded = {seat for seat, award in game.credits.items() if award.list == MAIN}
        if gainers := {entrant.account for seat, entrant in seated if seat in awarded}:
            self._note(queries.note_leader, now, game.edition.game.name, gainers)

    def _tournament_changed(self, t: Tournament) -> None:
        if t.phase != "over":
            self._open.add(t.id)
        elif t.id in self._open:  # an erasure changes one that has long been over
            self._open.remove(t.id)
            if not (t.aborted or t.private or t.is_series):
                self._note(queries.add_tournament, int(self._clock.unix_time()), t.id)
        self._followed.changed()

    def _note(self, change: Callable[..., None], *arguments: object) -> None:
        self._last_note = self._database.write_behind(change, *arguments)
        self._changed()

    def _forget(self, _: None) -> None:
        """Drop the copy at once, since it may hold a name that has been erased or hidden."""
        self._entries, self._is_resting = [], False
        self._changed()

    def _changed(self) -> None:
        self._changes += 1
        self._refresh_soon()

    def _refresh_soon(self) -> None:
        if self._read_up_to < self._changes and not (self._is_resting or self._tasks.stopping):
            self._is_resting = True
            self._tasks.spawn(self._refresh())

    async def _refresh(self) -> None:
        with suppress(StoreError):  # it is tried again after the rest
            await self._catch_up()
        self._clock.call_later(_REST_SECONDS, self._end_rest)

    def _end_rest(self) -> None:
        self._is_resting = False
        self._refresh_soon()

    async def _catch_up(self) -> None:
        if self._read_up_to < (changes := self._changes):
            if self._last_note and not self._last_note.done():
                await asyncio.wait([self._last_note])
            entries = await self._database.read(queries.load)
            if changes > self._read_up_to:
                self._entries, self._read_up_to = entries, changes
                self._followed.changed()

    async def _followed_list(self, session: Session, player: Player) -> ServerChronicle:
        return _package(self._past(player, _MOST_SHOWN), self._coming(player, _MOST_COMING))


def _package(past: Sequence[Happening], coming: Sequence[Tournament]) -> ServerChronicle:
    return ServerChronicle(past, [Upcoming(t.id, t.name, t.game, starts(t)) for t in coming])
