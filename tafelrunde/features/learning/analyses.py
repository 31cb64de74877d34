"""Analysing each finished game once, in the order in which people ask."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from tafelrunde.features.learning import queries
from tafelrunde.features.learning.analyst import Analyst
from tafelrunde.features.learning.messages import AnalysisEnded, AnalysisWaits
from tafelrunde.features.records.history import GameSummary
from tafelrunde.features.records.steps import replaying
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.session import Session
from tafelrunde.play.analysis.game import analyse
from tafelrunde.play.analysis.position import NoJudge
from tafelrunde.play.analysis.results import Analysis
from tafelrunde.store import archive
from tafelrunde.store.database import Database, StoreError

log = logging.getLogger(__name__)

MOST_WAITING = 500
PROGRESS_SECONDS = 3


@dataclass(eq=False)
class Order:
    """A game that waits for its analysis, and the connections that wait for that."""

    game: str
    id: int
    outcome: Analysis | Refused | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)
    told: dict[Session, int | None] = field(default_factory=dict)
    """For each connection, the place in the queue of which it has heard last."""
    gone_on: set[Session] = field(default_factory=set)
    """Those of them whose command has not waited, and that are told of the end."""

    async def result(self) -> Analysis:
        await self.done.wait()
        if isinstance(self.outcome, Refused):
            raise Refused(self.outcome.code, self.outcome.line)
        assert self.outcome is not None
        return self.outcome


@dataclass(eq=False)
class Analyses:
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _quotas: Quotas
    _rooms: Rooms
    _analyst: Analyst

    def __post_init__(self) -> None:
        self._orders: dict[int, Order] = {}
        self._progress = Alarm(self._clock)

    async def of(self, session: Session, player: Player, summary: GameSummary) -> Analysis:
        """A game's analysis, for which the connection waits if need be."""
        found = await self.ask_for(session, player, summary)
        return await found.result() if isinstance(found, Order) else found

    async def ask_for(
        self, session: Session, player: Player, summary: GameSummary
    ) -> Analysis | Order:
        """A game's analysis, or else its order, of whose progress the connection is then told."""
        id_ = summary.setup.id
        order = self._orders.get(id_)
        if order is None and (stored := await self._database.read(queries.load, id_)):
            return stored
        order = order or self._orders.get(id_) or self._order(player, summary)
        order.told[session] = None
        self._progress.ring_by(self._clock.now() + 1, self._tell_progress)
        return order

    def ahead_of(self, order: Order) -> int:
        return next((place for place, id_ in enumerate(self._orders) if id_ == order.id), 0)

    def _order(self, player: Player, summary: GameSummary) -> Order:
        edition = self._rooms.editions.get(summary.game)
        if edition and edition.judge is None:
            raise no_analysis(summary.title)
        if len(self._orders) >= MOST_WAITING:
            raise Refused(Code.BUSY, "Gerade warten zu viele Partien auf ihre Analyse.")
        self._quotas.analyse(player)
        order = self._orders[summary.setup.id] = Order(summary.game, summary.setup.id)
        if len(self._orders) == 1:
            self._tasks.spawn(self._work())
        return order

    async def _work(self) -> None:
        while order := next(iter(self._orders.values()), None):
            try:
                order.outcome = await self._analyse(order)
            except Refused as refused:
                order.outcome = Refused(refused.code, refused.line)  # without its frames
            except Exception:
                log.exception("game %d cannot be analysed", order.id)
                order.outcome = Refused(Code.INTERNAL_ERROR, "Die Analyse ist leider gescheitert.")
            del self._orders[order.id]
            order.done.set()
            for session in order.gone_on:
                session.screen.notify(AnalysisEnded(order.id, isinstance(order.outcome, Analysis)))

    async def _analyse(self, order: Order) -> Analysis:
        record = await self._database.read(archive.record, order.id)
        if record is None:
            raise Refused(Code.NO_GAME, "Diese Partie gibt es nicht mehr.")
        try:
            with replaying(record):
                analysis = await self._analyst.run(partial(analyse, record))
        except NoJudge:
            raise no_analysis(self._rooms.title_of(order.game)) from None
        with suppress(StoreError):  # it is then made anew for whoever asks next
            await self._database.write(queries.save, order.game, analysis)
        return analysis

    def _tell_progress(self) -> None:
        for ahead, order in enumerate(self._orders.values()):
            for session, told in order.told.items():
                # A terminal keeps every line, so it hears only when the queue has halved.
                is_news = told is None or ahead <= told // 2 or session.screen.wants_data
                if is_news and ahead != told:
                    order.told[session] = ahead
                    session.screen.notify(AnalysisWaits(order.id, ahead))
        if self._orders:
            self._progress.ring_by(self._clock.now() + PROGRESS_SECONDS, self._tell_progress)


def no_analysis(title: str) -> Refused:
    return Refused(Code.NO_ANALYSIS, f"Für {title} gibt es keine Analyse.")
