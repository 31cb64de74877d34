"""A player's running games: the list of them, and word from those that they are not looking at."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.game import BOLD, counted, listing, paint
from tafelrunde.house.notices import GameCalls
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations, seat_gone
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.inbox import Inbox
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.events import IdleWarning, PauseAsked, Resumed
from tafelrunde.house.tables.pauses import Pauses
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.updates import Vacated, Wanted
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.house.views.games import event_data
from tafelrunde.output.hints import hint
from tafelrunde.output.lobby_packages import GameList, ListedGame
from tafelrunde.output.message import Message
from tafelrunde.output.packages import GAME_EVENT, CharVacation
from tafelrunde.output.times import span
from tafelrunde.play.match import StandInBegan
from tafelrunde.store import parking
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.editions import name_and_title
from tafelrunde.store.parking import ParkedGame
from tafelrunde.store.unfinished import GameSetup

_SHOWN_AT_LOGIN = 5


@dataclass(eq=False)
class PlayerGames:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _tables: Tables
    _day_clocks: DayClocks
    _pauses: Pauses
    _roster: Roster
    _rooms: Rooms
    _locations: Locations
    _sessions: Sessions
    _inbox: Inbox
    _vacations: Vacations
    _following: Following

    def __post_init__(self) -> None:
        self._followed = self._following.add(self._game_list)
        self._vacation_list = self._following.add(self._vacation)
        self._vacation_ends = Alarm(self._clock)
        self._tables.changed.subscribe(lambda game: self._followed.changed(game.people))
        self._tables.wanted.subscribe(self._notify_wanted)
        self._tables.vacated.subscribe(self._vacated)

    async def games_of(self, player: Player) -> list[ListedGame]:
        """The player's live and parked games, the most urgent first."""
        parked = await self._database.read(parking.games_of, player.identity)
        games = {p.setup.id: self._parked(p, player) for p in parked}
        games |= {t.game.id: self._live(t.game, player) for t in self._tables.of(player.identity)}
        return sorted(games.values(), key=_urgency)

    def lines(self, games: Sequence[ListedGame]) -> list[str]:
        return [self._line(game) for game in games]

    async def greet(self, session: Session, player: Player) -> None:
        games = await self.games_of(player)
        live = {table.game.id for table in self._tables.of(player.identity)}
        others = [game for game in games if game.id not in live]
        pressing = [game for game in others if game.your_turn or game.paused]
        lines = []
        if others:
            lines.append(f"Du hast {counted(len(others), 'offene Partie', 'offene Partien')}.")
            lines += self.lines(pressing[:_SHOWN_AT_LOGIN])
            lines.append(hint(f"{way_on(others)} 'partien laufend' zeigt alle."))
        if games:
            session.screen.send(GameList(games).message(*lines))

    async def _game_list(self, session: Session, player: Player) -> GameList:
        return GameList(await self.games_of(player))

    async def _vacation(self, session: Session, player: Player) -> CharVacation | None:
        if (account := player.account) is None:
            return None
        if until := self._vacations.until(account):
            due = self._clock.now() + until - self._clock.unix_time() + 1
            self._vacation_ends.ring_by(due, self._vacation_list.changed)
        return CharVacation(until, self._vacations.days_left(account))

    def _parked(self, parked: ParkedGame, player: Player) -> ListedGame:
        deadline = None
        if parked.wait:
            deadline = self._day_clocks.unix_deadline(player.account, parked.wait.deadline)
        name, _ = name_and_title(parked.module)
        to_act = deadline is not None
        listed = self._listed(parked.setup, name, player, to_act, deadline, parked.paused)
        return replace(listed, seq=max(listed.seq, parked.seq))

    def _live(self, game: RunningGame, player: Player) -> ListedGame:
        seat = game.people[player.identity].number
        name, deadline = game.edition.game.name, game.clock.deadlines[seat]
        return self._listed(game.setup, name, player, seat in game.waiting, deadline, False)

    def _listed(
        self,
        setup: GameSetup,
        game: str,
        player: Player,
        your_turn: bool,
        deadline: float | None,
        paused: bool,
    ) -> ListedGame:
        opponents = [entrant.name for entrant in setup.entrants if not player.entered_as(entrant)]
        room = self._locations.way_to(setup.id)
        kind = setup.options.clock
        listed = ListedGame(setup.id, game, room, your_turn, deadline, paused, opponents, kind)
        if table := self._tables.get(setup.id):
            return replace(listed, seq=table.game.seq, wish=self._pauses.wish_of(table.game))
        return listed

    def _line(self, game: ListedGame) -> str:
        state = "macht Pause" if game.paused else "wartet auf andere"
        if game.your_turn:
            left = game.deadline and span(game.deadline - self._clock.unix_time())
            state = paint(BOLD, "wartet auf dich") + (f", noch {left}" if left else "")
        title = self._rooms.title_of(game.game)
        return f"  Partie {game.id}, {title} gegen {listing(game.opponents)}: {state}."

    def _notify_wanted(self, wanted: Wanted) -> None:
        for seat in wanted.seats:
            if isinstance(wanted.cause, StandInBegan) and wanted.game.parking:
                self._inbox.notify(seat.entrant, _notice_for(wanted))  # no login takes them there
            elif player := self._roster.here(seat.entrant):
                self._sessions.notify(player, _notice_for(wanted))
                if wanted.cause:
                    data = event_data(wanted.game.id, wanted.game.seq, wanted.cause)
                    self._sessions.send(player, Message((), GAME_EVENT, data))
                self._tasks.spawn(self._send_list(player))

    async def _send_list(self, player: Player) -> None:
        with suppress(StoreError):
            self._sessions.send(player, GameList(await self.games_of(player)).message())
        for screen in self._sessions.screens([player]):
            if screen.looks.bell:
                screen.write(b"\a")

    def _vacated(self, vacated: tuple[Table, Vacated]) -> None:
        table, update = vacated
        self._followed.changed(seat.entrant.identity or "" for seat in update.seats)
        for seat in update.seats:
            # The roster keeps the note of a live game for someone without a connection.
            if seat.away and (table.game.parking or self._roster.here(seat.entrant)):
                self._inbox.notify(seat.entrant, seat_gone(table.game, seat))


def way_on(games: Sequence[ListedGame]) -> str:
    if any(game.your_turn for game in games):
        return "'naechste' führt dich zur dringendsten."
    if paused := next((game for game in games if game.paused), None):
        return f"Mit 'fortsetzen {paused.id}' geht es weiter."
    return f"Mit 'wechsle {games[0].id}' schaust du hinein."


def _urgency(game: ListedGame) -> tuple[bool, float, int]:
    return not game.your_turn, game.deadline or math.inf, game.id


def _notice_for(wanted: Wanted) -> GameCalls:
    id_ = wanted.game.id
    match wanted.cause:
        case IdleWarning(seconds=seconds):
            return GameCalls(id_, "deadline", seconds)
        case PauseAsked():
            return GameCalls(id_, "pause_asked")
        case StandInBegan():
            return GameCalls(id_, "stand_in")
        case Resumed():
            return GameCalls(id_, "resumed")
    return GameCalls(id_, "turn")
