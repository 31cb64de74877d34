"""The server short of its sockets, put together. Each part is handed what it uses, and no more.

Only `serve`, tests and benchmarks hold an `App`. Tests hand in their own clock, chance and threads.
"""

import secrets
from collections.abc import Callable, Mapping
from functools import partial

from tafelrunde.admin.records import ListLock
from tafelrunde.commands.interpreter import Interpreter
from tafelrunde.config.schema import Config, Mail
from tafelrunde.house.mail.courier import Courier
from tafelrunde.house.mail.desk import MailDesk
from tafelrunde.house.mail.letters import Letters
from tafelrunde.house.mail.transport import Transport
from tafelrunde.house.mail.watch import Watch
from tafelrunde.house.meeting.agenda import Agenda
from tafelrunde.house.meeting.challenges import Challenges
from tafelrunde.house.meeting.friends import Arrivals
from tafelrunde.house.meeting.post import Post
from tafelrunde.house.meeting.seeks import Seeks
from tafelrunde.house.meeting.usher import Usher
from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.pairing.full_tables import FullTables
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.pairing.lapses import Lapses
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.directory import Directory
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
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.runtime.workload import Workload
from tafelrunde.house.sessions.catch_up import CatchUp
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
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.journal import Journal
from tafelrunde.house.tables.pauses import Pauses
from tafelrunde.house.tables.scheduler import Scheduler
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.house.tournaments.calendar import Calendar
from tafelrunde.house.tournaments.calling import Caller
from tafelrunde.house.tournaments.director import Director
from tafelrunde.house.tournaments.entries import Entries
from tafelrunde.house.tournaments.registry import Registry
from tafelrunde.house.tournaments.series import Series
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
        uptime = Uptime(database, clock, outage)
        self.journal = journal = Journal(database, clock, uptime)
        vacations = Vacations(database, uptime)
        days = DayClocks(uptime, vacations)
        self.tables = tables = Tables(database, journal, autopilot, days, clock, tasks, outage)
        pauses = Pauses(clock, days, tables)
        self._scheduler = Scheduler(
            database, clock, tasks, outage, uptime, journal, vacations, tables
        )

        self.roster = roster = Roster()
        self.sanctions = sanctions = Sanctions(database, clock, tasks, outage)
        self._passwords = passwords = new_passwords(config)
        gate = Gate(config, database, clock, passwords, roster, sanctions, random_bytes)
        quotas = Quotas(config, clock)
        directory = Directory(database, roster, sanctions)

        self.rooms = rooms = Rooms(config, database, clock)
        rooms.configure(settings.rooms, editions)
        locations = Locations(config, clock, roster, rooms, tables)

        bookings = Bookings(database, tables, rooms.closer, random_bytes)
        signups = SignUps(config, clock, tables, quotas, locations, bookings)
        hosts = Hosts(tasks, quotas, rooms, locations, bookings)
        lapses = Lapses(config, clock, tasks, outage, roster, locations, bookings)
        FullTables(config, clock, tasks, locations, bookings)  # kept by its subscriptions
        self._recovery = partial(
            Recovery, config, clock, tables, roster, rooms, locations, bookings
        )

        self.sessions = sessions = Sessions()
        self.chat = chat = Chat(config, clock, sanctions, sessions)
        catch_up = CatchUp(database, clock, roster, chat)
        reception = Reception(
            *(tasks, roster, gate, quotas, rooms, locations, signups, lapses),
            *(hosts, tables, sessions, catch_up),
        )

        post = Post(database, clock, roster, rooms, sessions, chat)
        usher = Usher(config, tables, roster, locations, bookings, reception)
        agenda = Agenda(
            database, clock, tasks, tables, days, roster, rooms, locations, sessions, post
        )
        seeks = Seeks(
            *(database, clock, tables, roster, directory, quotas),
            *(rooms, sessions, reception, usher, post),
        )
        challenges = Challenges(
            database, clock, tasks, tables, roster, directory, quotas, rooms, sessions, usher, post
        )
        arrivals = Arrivals(database, clock, roster, sessions)
        reception.greeters += (agenda.greet, post.greet, challenges.greet, arrivals.greet)

        self.tournaments = registry = Registry(database, uptime, roster, sessions)
        entries = Entries(clock, tables, quotas, post, registry)
        self._caller = caller = Caller(config, clock, tasks, tables, rooms, reception, usher)
        self._director = director = Director(
            *(database, clock, tasks, outage, uptime, tables, quotas),
            *(rooms, post, registry, caller, random_bytes),
        )
        series = Series(tables, signups, registry, director)
        self._calendar = calendar = Calendar(config, clock, tasks, rooms, registry, director)
        reception.greeters.append(calendar.greet)
        self._loaded = (sanctions, uptime, vacations, seeks, challenges, registry)

        withdrawals = (seeks.withdraw, challenges.withdraw, entries.withdraw)
        letters = Letters(config, database, clock, days, random_bytes)
        self.courier = courier = Courier(config, database, clock, tasks, letters, _relay)
        mail_desk = MailDesk(config, database, clock, tasks, uptime, gate, courier)
        self._watch = Watch(
            config, database, clock, tasks, uptime, vacations, roster, sanctions, courier
        )
        reception.greeters.append(self._watch.greet)
        reception.departed.subscribe(self._watch.note_visit)

        eviction = Eviction(tables, rooms, locations, signups, sessions, reception, withdrawals)
        eraser = Eraser(
            database, clock, roster, gate, tables, rooms, bookings, eviction, registry.rename
        )

        offered = (
            *(config, database, tasks, meter, outage, autopilot, tables, roster, sanctions),
            *(passwords, gate, rooms, locations, signups, sessions, chat, reception),
            *(quotas, eviction, eraser, ListLock(), uptime, vacations, pauses, directory),
            *(registry, entries, director, series, calendar),
            *(hosts, post, agenda, seeks, challenges, courier, mail_desk),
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
        for part in self._loaded:
            await part.load()
        await self._recovery().run(self.database)
        self._scheduler.ring()
        self._caller.interrupted(t.id for t in self.tournaments.open.values() if t.round)
        self._director.resume()
        self._calendar.ring()
        self._configure_mail()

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
        self._calendar.ring()
        self._configure_mail()
        for session in list(self.sessions.all):
            session.check_deadlines()

    def _configure_mail(self) -> None:
        self.courier.configure()
        self._watch.configure()

    async def close(self) -> None:
        """Answer what is being saved, tell everyone, and let go of the database."""
        self.tasks.stopping = True
        self._scheduler.close()
        self._watch.close()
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


def _relay(settings: Mail) -> Transport:
    from tafelrunde.net.smtp import Relay  # a server without mail need not load it

    return Relay(settings)
