"""Judging single moves at once, in the bots' worker."""

from dataclasses import dataclass
from functools import partial

from tafelrunde.game import Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.play.analysis.position import Verdict, verdict
from tafelrunde.play.edition import Edition

VERDICTS_PER_MINUTE = 60
"""For one account, or the guests of one address."""


@dataclass(eq=False)
class Verdicts:
    _config: LiveConfig
    _clock: Clock
    _bots: BotPool

    def __post_init__(self) -> None:
        self._allowances = Allowances(60)

    async def on(
        self, player: Player, edition: Edition, state: object, line: str, viewer: Viewer
    ) -> Verdict:
        """Judge a legal line of the viewer's seat by what that seat can see."""
        limit = self._config.current.limits.rate(VERDICTS_PER_MINUTE)
        if self._allowances.take(player.budget_key, limit, self._clock.now()):
            raise Refused(Code.TOO_FAST, f"Beurteilt werden höchstens {limit} Züge in der Minute.")
        assert viewer.seat is not None
        view, legal = (
            edition.rules.view(state, viewer.seat),
            edition.rules.legal(state, viewer.seat),
        )
        return await self._bots.think(partial(verdict, edition, view, legal, line, viewer))
