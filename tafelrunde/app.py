"""The server short of its sockets, put together. Each part is handed what it uses, and no more.

Only `serve`, tests and benchmarks hold an `App`. Tests hand in their own clock, chance and threads.
"""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from tafelrunde.commands.interpreter import Interpreter
from tafelrunde.config.schema import Config, Mail
from tafelrunde.features.email.composer import MailComposer
from tafelrunde.features.email.reminders import MailReminders
from tafelrunde.features.email.sender import MailSender
from tafelrunde.features.email.service import MailCodes
from tafelrunde.features.email.transport import Transport
from tafelrunde.features.friends.service import Arrivals
from tafelrunde.features.matchmaking.challenges import Challenges
from tafelrunde.features.matchmaking.seeks import Seeks
from tafelrunde.features.records.admin import ListLock
from tafelrunde.features.tournaments.calendar import Calendar
from tafelrunde.features.tournaments.director import Director
from tafelrunde.features.tournaments.entries import Entries
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.seating import TournamentSeating
from tafelrunde.features.tournaments.series import SeriesStarter
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.pairing.expiry import SignupExpiry
from tafelrunde.house.pairing.full_tables import FullTables
from tafelrunde.house.pairing.hosts import Hosts
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.passwords import Passwords
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.recovery import Recovery
from tafelrunde.house.refusals import Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.meter import Meter
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.runtime.wiring import build
from tafelrunde.house.runtime.workload import Workload
from tafelrunde.house.sessions.catch_up import CatchUp
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.game_starter import GameStarter
from tafelrunde.house.sessions.inbox import Post
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.sessions.player_games import PlayerGames
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.screen import ScreenFlusher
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
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Database

T = TypeVar("T")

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
        self.config = LiveConfig(settings)
        self.database = database
        self.clock = clock
        self.bots = bots or BotPool()
        self._passwords = new_passwords(self.config)
        self._random_bytes = random_bytes
        self.parts: dict[type, object] = {
            LiveConfig: self.config,
            Database: database,
            Clock: clock,
            BotPool: self.bots,
            Passwords: self._passwords,
            ListLock: ListLock(),
        }
        """What later parts, and the handlers of players' and operators' commands, may ask for."""
        self.tasks = self._add(Tasks)
        self.meter = self._add(Meter)
        self.outage = self._add(Outage)
        self._build_tables()
        self._build_house(editions)
        self._build_meeting()
        self._build_tournaments()
        self._build_mail()
        withdrawals = (self._seeks.withdraw, self._challenges.withdraw, self._entries.withdraw)
        self._add(Eviction, withdrawals=withdrawals)
        self._add(Eraser, rename_elsewhere=self.tournaments.rename)
        self._workload = Workload(clock, settings.limits)
        self._interpreter = Interpreter(self.rooms, self.parts)
        self._new_session = partial(
            Session,
            interpreter=self._interpreter,
            ended=self._reception.session_ended,
            config=self.config,
            clock=clock,
            tasks=self.tasks,
            flusher=ScreenFlusher(),
            meter=self.meter,
            workload=self._workload,
        )

    def _add(self, kind: type[T], **given: object) -> T:
        return build(self.parts, kind, **given)

    def _build_tables(self) -> None:
        self._add(Autopilot, random_bytes=self._random_bytes)
        self._uptime = self._add(Uptime)
        self.journal = self._add(Journal)
        self._vacations = self._add(Vacations)
        self._add(DayClocks)
        self.tables = self._add(Tables)
        self._add(Pauses)
        self._scheduler = self._add(Scheduler)

    def _build_house(self, editions: Mapping[str, Edition]) -> None:
        self.roster = self._add(Roster)
        self.sanctions = self._add(Sanctions)
        self._add(Authenticator, random_bytes=self._random_bytes)
        self._add(Quotas)
        self._add(Directory)
        self.rooms = self._add(Rooms)
        self.rooms.configure(self.config.current.rooms, editions)
        self._add(Locations)
        self._add(Bookings, closer=self.rooms.closer, random_bytes=self._random_bytes)
        for kind in (SignUps, Hosts, SignupExpiry, FullTables):
            self._add(kind)
        self.sessions = self._add(Sessions)
        self.chat = self._add(Chat)
        self._add(CatchUp)
        self._reception = self._add(Reception)

    def _build_meeting(self) -> None:
        post = self._add(Post)
        self._add(GameStarter)
        player_games = self._add(PlayerGames)
        self._seeks = self._add(Seeks)
        self._challenges = self._add(Challenges)
        arrivals = self._add(Arrivals)
        self._reception.greeters += (
            player_games.greet,
            post.greet,
            self._challenges.greet,
            arrivals.greet,
        )

    def _build_tournaments(self) -> None:
        self.tournaments = self._add(Tournaments)
        self._add(TournamentNotifier)
        self._entries = self._add(Entries)
        self._seating = self._add(TournamentSeating)
        self._director = self._add(Director, random_bytes=self._random_bytes)
        self._add(SeriesStarter)
        self._calendar = self._add(Calendar)
        self._reception.greeters.append(self._calendar.greet)

    def _build_mail(self) -> None:
        self._add(MailComposer, random_bytes=self._random_bytes)
        self.sender = self._add(MailSender, new_transport=_relay)
        self._add(MailCodes)
        self._watch = self._add(MailReminders)
        self._reception.greeters.append(self._watch.greet)
        self._reception.departed.subscribe(self._watch.note_visit)

    async def open(self) -> None:
        stored = self.sanctions, self._uptime, self._vacations, self._seeks, self._challenges
        for part in (*stored, self.tournaments):
            await part.load()
        await build(dict(self.parts), Recovery).run(self.database)  # needed only this once
        self._scheduler.ring()
        self._seating.interrupted(t.id for t in self.tournaments.open.values() if t.round)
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
        try:
            self.sanctions.check_address(session.address_group)
        except Refused as banned:
            session.close(banned.text)
            return session
        if identify:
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
        self.sender.configure()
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
    from tafelrunde.features.email.smtp import Relay  # a server without mail need not load it

    return Relay(settings)
