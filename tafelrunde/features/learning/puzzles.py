"""Each game's puzzle of the day. It follows from the date, so it is never stored."""

import asyncio
from dataclasses import dataclass
from datetime import date
from functools import partial

from tafelrunde.features.learning.analyses import no_analysis
from tafelrunde.features.learning.analyst import Analyst
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.output.times import wall_time
from tafelrunde.play.analysis.puzzle import NoPuzzle, Puzzle, make_puzzle
from tafelrunde.play.edition import Edition


@dataclass(eq=False)
class Puzzles:
    _clock: Clock
    _config: LiveConfig
    _analyst: Analyst

    def __post_init__(self) -> None:
        self._made: dict[tuple[Edition, date], Puzzle | None] = {}
        self._making = asyncio.Lock()

    def today(self) -> date:
        return wall_time(self._clock.unix_time(), self._config.current.timezone).date()

    async def of(self, edition: Edition, day: date) -> Puzzle:
        if edition.judge is None:
            raise no_analysis(edition.game.title)
        if (edition, day) not in self._made:
            await self._make(edition, day)
        if puzzle := self._made.get((edition, day)):
            return puzzle
        raise Refused(Code.NO_PUZZLE, f"Für {edition.game.title} findet sich heute kein Rätsel.")

    async def _make(self, edition: Edition, day: date) -> None:
        async with self._making:
            if (edition, day) in self._made:
                return
            try:
                puzzle = await self._analyst.run(partial(make_puzzle, edition, day.isoformat()))
            except NoPuzzle:
                puzzle = None
            self._made = {key: made for key, made in self._made.items() if key[1] == day}
            self._made[edition, day] = puzzle
