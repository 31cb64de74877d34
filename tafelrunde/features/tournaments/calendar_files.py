"""A tournament's date as a file for a calendar (RFC 5545)."""

import asyncio
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tafelrunde.config.schema import USUAL_ROUND_MINUTES
from tafelrunde.features.tournaments import views
from tafelrunde.features.tournaments.model import Tournament
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.game import number
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.hooks import Document

_MINUTES_OVER_DAYS = 15
"""How long the entry of a tournament over days lasts, which only marks its start."""


@dataclass(eq=False)
class CalendarFiles:
    _config: LiveConfig
    _clock: Clock
    _rooms: Rooms
    _tournaments: Tournaments

    async def download(self, file: str) -> Document:
        id_ = number(file.removesuffix(".ics")) if file.endswith(".ics") else None
        t = await self._tournaments.find(id_ or 0)
        return Document("text/calendar; charset=utf-8", await self.of(t), f"turnier-{t.id}.ics")

    def link(self, t: Tournament) -> str | None:
        page = self._config.current.web.address
        return page and f"{page}turnier/{t.id}.ics"

    async def of(self, t: Tournament) -> bytes:
        if not (t.has_date and t.phase == "signup"):
            raise Refused(Code.NO_TOURNAMENT, "Dieses Turnier hat keinen Termin vor sich.")
        # On a thread, since the first call loads the library.
        return await asyncio.to_thread(self._file, t, self._rooms.title_of(t.game))

    def _file(self, t: Tournament, game_title: str) -> bytes:
        from icalendar import Calendar, Event

        config, now = self._config.current, int(self._clock.unix_time())
        minutes = (t.rounds + t.final) * (t.minutes or USUAL_ROUND_MINUTES)
        start, page = datetime.fromtimestamp(t.due, UTC), config.web.address
        event = Event()
        event.add(
            "uid", str(uuid.uuid5(uuid.NAMESPACE_URL, f"{page or config.name}turnier/{t.id}"))
        )
        event.add("dtstamp", datetime.fromtimestamp(now, UTC))
        event.add("sequence", now // 60)  # so that a later download replaces an earlier one
        event.add("dtstart", start)
        event.add("dtend", start + timedelta(minutes=_MINUTES_OVER_DAYS if t.fern else minutes))
        event.add("summary", t.name)
        event.add("description", views.terms(t, game_title))
        event.add("location", config.name)
        if page:
            event.add("url", f"{page}#/turnier/{t.id}")
        calendar = Calendar()
        calendar.add("version", "2.0")
        calendar.add("prodid", "-//Tafelrunde//Turniere//DE")
        calendar.add_component(event)
        return bytes(calendar.to_ical())
