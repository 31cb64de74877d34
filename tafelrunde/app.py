"""The server short of its sockets, put together. Each part is handed what it uses, and no more.

Only `serve`, tests and benchmarks hold an `App`. Tests hand in their own clock, chance and threads.
"""

import secrets
from collections.abc import Callable, Mapping
from functools import partial

from tafelrunde import features
from tafelrunde.commands import basic  # noqa: F401 - registers the commands
from tafelrunde.commands.interpreter import Interpreter
from tafelrunde.config.schema import Config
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
from tafelrunde.house.rewind import Rewind
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.meter import Meter
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.uptime import Uptime
from tafelrunde.house.runtime.wiring import Parts, RandomBytes
from tafelrunde.house.runtime.workload import Workload
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.house.sessions.audiences import Audiences
from tafelrunde.house.sessions.catch_up import CatchUp
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.export import Exports
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.game_alerts import GameAlerts
from tafelrunde.house.sessions.game_starter import GameStarter
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.house.sessions.invitations import Invitations
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.player_games import PlayerGames
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.house.sessions.presence import Presence
from tafelrunde.house.sessions.reception import Reception
from tafelrunde.house.sessions.room_lists import RoomLists
from tafelrunde.house.sessions.screen import ScreenFlusher
from tafelrunde.house.sessions.session import Identify, Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.sessions.turns import Turns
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

_SECONDS_TO_FINISH = 0.5

# The core's parts. Each may name those before it.
_TABLES = Autopilot, Uptime, Journal, Vacations, DayClocks, Tables, Pauses, Scheduler
_PEOPLE = Roster, Sanctions, Authenticator, Quotas, Directory
_SIGN_UP = Bookings, SignUps, Hosts, SignupExpiry, FullTables
_SESSIONS = Sessions, Turns, Following, Preferences, Chat, CatchUp, Movement, Reception, Inbox
_SERVICES = (
    *(Alerts, GameAlerts, GameStarter, PlayerGames, RoomLists, Presence, Invitations, Audiences),
    *(Eviction, Eraser, Exports),
)
_FEATURES = features.modules("install")


class App:
    def __init__(
        self,
        settings: Config,
        editions: Mapping[str, Edition],
        database: Database,
        clock: Clock,
        new_passwords: Callable[[LiveConfig], Passwords] = Passwords,
        bots: BotPool | None = None,
        random_bytes: RandomBytes = secrets.token_bytes,
    ) -> None:
        self.config, self.database, self.clock = LiveConfig(settings), database, clock
        self.bots = bots or BotPool()
        self.parts = parts = Parts(
            {
                LiveConfig: self.config,
                Database: database,
                Clock: clock,
                BotPool: self.bots,
                Passwords: new_passwords(self.config),
                RandomBytes: random_bytes,
            }
        )
        self.tasks = parts.add(Tasks)
        self.meter = parts.add(Meter)
        self.outage = parts.add(Outage)
        self._hooks = parts.add(Hooks)
        self._build_core(editions)
        for feature in _FEATURES:
            feature.install(parts, self._hooks)
        self.workload = Workload(clock, settings.limits)
        self._interpreter = Interpreter(self.rooms, parts)
        ended, flusher = parts.of(Reception).session_ended, ScreenFlusher()
        runtime = self.config, clock, self.tasks, flusher, self.meter, self.workload
        self._new_session = partial(Session, self._interpreter, ended, *runtime)

    def _build_core(self, editions: Mapping[str, Edition]) -> None:
        parts, hooks = self.parts, self._hooks
        parts.add_all(*_TABLES, *_PEOPLE, Rooms)
        self.rooms = parts.of(Rooms)
        self.rooms.configure(self.config.current.rooms, editions)
        parts.add_all(Locations, *_SIGN_UP, *_SESSIONS, *_SERVICES)
        self.journal, self.tables = parts.of(Journal), parts.of(Tables)
        self.roster, self.sanctions = parts.of(Roster), parts.of(Sanctions)
        self.sessions, self.chat = parts.of(Sessions), parts.of(Chat)
        hooks.load += self.sanctions.load, parts.of(Uptime).load, parts.of(Vacations).load
        hooks.start.append(parts.of(Scheduler).ring)
        hooks.stop.append(parts.of(Scheduler).close)
        hooks.ignore.append(parts.of(SignUps).end_ignored)
        hooks.erase.append(parts.of(Invitations).erase)
        hooks.login += parts.of(PlayerGames).greet, parts.of(Inbox).greet, parts.of(Alerts).on_login
        hooks.login.append(parts.of(Preferences).offer_fixed_view)
        hooks.stop.append(parts.of(Alerts).close)
        hooks.alerts += parts.of(GameAlerts).of, parts.of(Invitations).alerts

    async def open(self, seeds_are_secret: bool = False) -> None:
        """Load what is stored, and set the games and clocks going."""
        rewind = self.parts.make(Rewind)
        await rewind.notice(seeds_are_secret, self._hooks.rewind)
        for load in self._hooks.load:
            await load()
        await rewind.renew_games()
        await self.parts.make(Recovery).run(self.database)
        await self.parts.of(Invitations).load()
        for start in self._hooks.start:
            start()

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
            session.close(banned.line)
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
        self.workload.apply(settings.limits)
        self.rooms.configure(settings.rooms, editions)
        for reload in self._hooks.reload:
            reload()
        self.parts.of(Following).refresh()
        for session in list(self.sessions.all):
            session.check_deadlines()

    async def close(self) -> None:
        """Answer what is being saved, tell everyone, and let go of the database."""
        self.tasks.stopping = True
        for stop in self._hooks.stop:
            stop()
        await self.database.settled()
        await self.tasks.finish(_SECONDS_TO_FINISH)
        for session in list(self.sessions.all):
            session.screen.working = False
            session.close(
                "Der Server fährt herunter. Laufende Spiele sind gespeichert und gehen nach dem "
                "Neustart weiter."
            )
        self.parts.of(Passwords).close()
        self.bots.close()
        await self.database.close()
