"""Alerts about a player's games: their turn, a near deadline, and the end."""

from dataclasses import dataclass

from tafelrunde.game import listing
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.uptime import DAY, Uptime
from tafelrunde.house.sessions.alerts import GATHER_SECONDS, Alerts
from tafelrunde.house.sessions.attention import look_of
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.day_clocks import DayClocks
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.output.alert import Alert
from tafelrunde.output.times import span
from tafelrunde.store import archive, parking
from tafelrunde.store.archive import EndedGame
from tafelrunde.store.database import Database
from tafelrunde.store.editions import name_and_title
from tafelrunde.store.parking import ParkedGame, Wait
from tafelrunde.store.unfinished import GameSetup

_NEWS_SECONDS = 3 * DAY
"""For how long a game's end is news."""
_MOST_ENDS = 20
_YOUR_TURN = "Du bist am Zug"


@dataclass(eq=False)
class GameAlerts:
    _database: Database
    _clock: Clock
    _uptime: Uptime
    _tables: Tables
    _day_clocks: DayClocks
    _vacations: Vacations
    _roster: Roster
    _sessions: Sessions
    _alerts: Alerts

    def __post_init__(self) -> None:
        self._tables.changed.subscribe(self._game_changed)

    async def of(self, player: Player) -> list[Alert]:
        assert player.account is not None
        now, alerts = self._clock.unix_time(), []
        if until := self._vacations.until(player.account):
            self._alerts.changed([player.identity], until - now + GATHER_SECONDS)
        else:
            parked = await self._database.read(parking.games_of, player.identity)
            alerts += [self._parked(player, game, game.wait) for game in parked if game.wait]
        since = now - _NEWS_SECONDS
        ended = await self._database.read(archive.ended_since, player.account, since, _MOST_ENDS)
        for table in self._tables.of(player.identity):
            if (seat := table.game.people[player.identity]).number in table.game.waiting:
                alerts.append(self._live(player, table.game, seat))
        return alerts + [_ended(player, game, now) for game in ended]

    def _game_changed(self, game: RunningGame) -> None:
        if not (subscribers := self._alerts.subscribers):
            return
        if game.ending is not None:
            self._alerts.changed(entrant.identity for entrant in game.setup.entrants)
        for seat in (game.seats[number] for number in game.waiting):
            if (identity := seat.entrant.identity) in subscribers:
                self._alerts.changed([identity], self._seconds_at_the_table(seat))

    def _seconds_at_the_table(self, seat: Seat) -> float:
        """Until a person is taken to look no longer. Till then their moves need no review."""
        player = None if seat.away else self._roster.here(seat.entrant)
        ends = (look_of(session).until for session in self._sessions.of(player)) if player else ()
        return max([GATHER_SECONDS, *(end - self._clock.now() for end in ends)])

    def _parked(self, player: Player, game: ParkedGame, wait: Wait) -> Alert:
        deadline = self._day_clocks.unix_deadline(player.account, wait.deadline)
        left, id_ = deadline - self._clock.unix_time(), game.setup.id
        return Alert(
            kind="deadline" if wait.reminded else "turn",
            topic=f"game {id_}",
            mark=f"{'deadline' if wait.reminded else 'turn'} {int(wait.since * 1000)}",
            title="Deine Zeit läuft bald ab" if wait.reminded else _YOUR_TURN,
            text=f"{_named(player, game.setup, game.module)}: noch {span(left)}",
            link=f"#/spiel/{id_}",
            age=self._uptime.now() - wait.since,
            seconds_left=left,
            game=id_,
            pressing=wait.reminded,
        )

    def _live(self, player: Player, game: RunningGame, seat: Seat) -> Alert:
        deadline = game.clock.deadlines[seat.number]
        return Alert(
            kind="turn",
            topic=f"game {game.id}",
            mark=f"question {seat.question.seq}",
            title=_YOUR_TURN,
            text=f"{_named(player, game.setup, game.edition.module)}: Deine Uhr läuft",
            link=f"#/spiel/{game.id}",
            age=0,
            seconds_left=deadline - self._clock.unix_time() if deadline else DAY,
            game=game.id,
            pressing=True,
            live=True,
        )


def _ended(player: Player, game: EndedGame, now: float) -> Alert:
    setup, winners = game.setup, game.result.winners if game.result else ()
    names = [e.name for seat, e in zip(setup.seats, setup.entrants, strict=True) if seat in winners]
    outcome = f"{listing(names)} {'haben' if names[1:] else 'hat'}" if names else "Niemand hat"
    return Alert(
        kind="end",
        topic=f"game {setup.id}",
        mark="end",
        title="Deine Partie ist zu Ende",
        text=f"{_named(player, setup, game.module)}: "
        f"{'Du hast' if player.name in names else outcome} gewonnen",
        link=f"#/spiel/{setup.id}",
        age=now - game.ended,
        seconds_left=game.ended + _NEWS_SECONDS - now,
        game=setup.id,
        live=setup.options.clock != "fern",
    )


def _named(player: Player, setup: GameSetup, module: str) -> str:
    others = [entrant.name for entrant in setup.entrants if not player.entered_as(entrant)]
    return f"Partie {setup.id}, {name_and_title(module)[1]} gegen {listing(others)}"
