"""The server short of its sockets, put together. Each part is handed what it uses, and no more.

Only `serve`, tests and benchmarks hold an `App`. Tests hand in their own clock, chance and threads.
"""

import secrets
from collections.abc import Callable, Mapping
from functools import partial

from tafelrunde.admin.records import ListLock
from tafelrunde.commands.interpreter import Interpreter
from tafelrunde.config.schema import Config
from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.pairing.full_tables import FullTables
from tafelrunde.house.pairing.lapses import Lapses
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.gate import Gate
from tafelrunde.house.people.passwords import Passwords
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions, with_reason
from tafelrunde.house.recovery import Recovery
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.meter import Meter
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.runtime.workload import Workload
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.screen import Outbox
from tafelrunde.house.sessions.session import Identify, Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.autopilot import Autopilot
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.tables import Tables
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Database

_SECONDS_TO_FINISH = 0.5


class App:
    def __init__(
        self,
        settings: Config,
        editions: Mapping[str, Edition],
        database: Database,
        clock: Clock,
        new_passwords: Callable[[LiveConfig], Passwords] = Passwords,
        bots: BotPool | None = None,
        random_bytes: Callable[[int], bytes] = secrets.token_bytes,
    ) -> None:
        self.config = config = LiveConfig(settings)
        self.database = database
        self.clock = clock
        self.tasks = tasks = Tasks()
        self.meter = meter = Meter(clock)
        self.outage = outage = Outage(database, clock, tasks)

        self.bots = bots or BotPool()
        autopilot = Autopilot(config, clock, self.bots, random_bytes)
        self.tables = tables = Tables(Journal(database, clock), autopilot, clock, tasks, outage)

        self.roster = roster = Roster()
        self.sanctions = sanctions = Sanctions(database, clock, tasks, outage)
        self._passwords = passwords = new_passwords(config)
        gate = Gate(config, database, clock, passwords, roster, sanctions, random_bytes)
        quotas = Quotas(config, clock)

        self.rooms = rooms = Rooms(config, database, clock)
        rooms.configure(settings.rooms, editions)
        locations = Locations(config, clock, roster, rooms, tables)

        bookings = Bookings(database, tables, rooms.closer, random_bytes)
        signups = SignUps(config, clock, tables, quotas, locations, bookings)
        lapses = Lapses(config, clock, tasks, outage, roster, locations, bookings)
        FullTables(config, clock, tasks, locations, bookings)  # kept by its subscriptions
        self._recovery = partial(
            Recovery, config, clock, tables, roster, rooms, locations, bookings
        )

        self.sessions = sessions = Sessions()
        self.chat = chat = Chat(config, clock, sanctions, sessions)
        reception = Reception(
            tasks, roster, gate, quotas, rooms, locations, signups, lapses, sessions
        )
        tables.vacated.subscribe(reception.seats_vacated)

        eviction = Eviction(tables, rooms, locations, signups, sessions, reception)
        eraser = Eraser(database, clock, roster, gate, rooms, bookings, eviction)

        offered = (
            *(config, database, tasks, meter, outage, autopilot, tables, roster, sanctions),
            *(passwords, gate, rooms, locations, signups, sessions, chat, reception),
            *(quotas, eviction, eraser, ListLock()),
        )
        self.parts: Parts = {Clock: clock} | {type(part): part for part in offered}
        """What the handlers of players' and operators' commands may ask for."""
        self._workload = Workload(clock, settings.limits)
        self._interpreter = Interpreter(rooms, self.parts)
        self._new_session = partial(
            Session,
            interpreter=self._interpreter,
            ended=reception.session_ended,
            config=config,
            clock=clock,
            tasks=tasks,
            outbox=Outbox(),
            meter=meter,
            workload=self._workload,
        )

    async def open(self) -> None:
        await self.sanctions.load()
        await self._recovery().run(self.database)

    def connect(
        self, link: Link, client: Client | None = None, identify: Identify | None = None
    ) -> Session:
        """A door may already know the client, and who is behind it."""
        session = self._new_session(link)
        if client:
            session.client_changed(client)
        self.sessions.all.add(session)
        if ban := self.sanctions.address_ban(session.address_group):
            session.close(with_reason("Deine Adresse ist gesperrt", ban.reason))
        elif identify:
            self._interpreter.let_in(session, identify)
        elif client:  # as a job, whose receipt tells a script of the first prompt
            session.run_unasked(partial(self._interpreter.greet, session))
        else:
            self._interpreter.greet(session)
        return session

    def reconfigure(self, settings: Config, editions: Mapping[str, Edition]) -> None:
        self.config.current = settings
        self._workload.apply(settings.limits)
        self.rooms.configure(settings.rooms, editions)
        for session in list(self.sessions.all):
            session.check_deadlines()

    async def close(self) -> None:
        """Answer what is being saved, tell everyone, and let go of the database."""
        self.tasks.stopping = True
        await self.database.settled()
        await self.tasks.finish(_SECONDS_TO_FINISH)
        for session in list(self.sessions.all):
            session.screen.working = False
            session.close(
                "Der Server fährt herunter. Laufende Spiele sind gespeichert und gehen nach dem "
                "Neustart weiter."
            )
        self._passwords.close()
        self.bots.close()
        await self.database.close()
