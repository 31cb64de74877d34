"""A second reckoning of everyone's time, held against each announced warning and removal."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables.events import IdleWarning, Paused
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.updates import Progress
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.play.match import Removed, StandInBegan
from tafelrunde.store import unfinished

_SLOWEST_COMMIT = 600
"""A parked game's clock starts before its commit, and is announced after it."""


@dataclass
class _Turn:
    since: float
    warned: float | None = None
    promised: float = 0


class Timekeeper:
    """It listens at the tables, since a deadline also falls when nobody is connected."""

    def __init__(self, clock, monkeypatch):
        self.downtime = 0
        self.faults = []
        self.seen = Counter()
        self._clock = clock
        self._vacations = defaultdict(list)
        self._games = {}
        self._after_pause = defaultdict(dict)
        """By game and seat, one turn that stands for all since the pause: they share their days."""
        publish, take = Table._publish, Vacations.take

        def overhear(table, update):
            if isinstance(update, Progress):
                self._hear(update.game, update.events)
            publish(table, update)

        async def note_vacation(vacations, account, days):
            now = self._now()
            await take(vacations, account, days)
            earlier = [(start, min(end, now)) for start, end in self._vacations[account]]
            self._vacations[account] = [*earlier, (now, now + days * DAY)]
            self.seen["vacation"] += 1

        monkeypatch.setattr(Table, "_publish", overhear)
        monkeypatch.setattr(Vacations, "take", note_vacation)

    def _now(self):
        return self._clock.now() - self.downtime

    def _hear(self, game, events):
        parked = game.parking is not None
        seq, was_parked, turns = self._games.get(game.id, (game.seq, parked, {}))
        for event in events:
            if isinstance(event, IdleWarning):
                self._warning(game, turns[event.seat], event)
            elif isinstance(event, Removed | StandInBegan) and event.reason == "idle":
                self._removal(game, turns[event.seat], event.seat)
            if isinstance(event, Paused | StandInBegan):
                self.seen["pause" if isinstance(event, Paused) else "stand-in"] += 1
        if seq != game.seq and game.log:
            turns.pop(unfinished.actions_of(game.log.splitlines()[-1])[0].seat, None)
        if parked != was_parked:
            turns = {}
        asked = () if game.paused else game.turn
        turns = {seat: turns.get(seat) or _Turn(self._now()) for seat in asked}
        if parked and not (game.fern or game.paused):
            turns = {s: self._after_pause[game.id].setdefault(s, t) for s, t in turns.items()}
        else:
            self._after_pause.pop(game.id, None)
        self._games[game.id] = game.seq, parked, turns

    def _warning(self, game, turn, warning):
        if game.parking and turn.warned is not None:
            self.faults.append(f"game {game.id}: a second reminder")
        turn.warned, turn.promised = self._now(), warning.seconds

    def _removal(self, game, turn, seat):
        account, slack, allowed = None, 0.001, game.setup.clock.kick_seconds
        if game.parking:
            account = game.setup.entrants[game.setup.seats.index(seat)].account
            slack, allowed = _SLOWEST_COMMIT, game.setup.options.days * DAY
            self.seen["deadline"] += 1
        if turn.warned is None or self._used(account, turn.warned) < turn.promised - slack:
            self.faults.append(f"game {game.id}: a removal without the warning's time")
        if self._used(account, turn.since) < allowed - slack:
            self.faults.append(f"game {game.id}: an early removal")

    def _used(self, account, since):
        now = self._now()
        away = (min(end, now) - max(start, since) for start, end in self._vacations[account])
        return now - since - sum(seconds for seconds in away if seconds > 0)
