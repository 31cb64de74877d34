"""Choosing the moves that nobody types: those of bots, and those of `automatik`."""

import asyncio
import logging
from contextlib import nullcontext
from dataclasses import dataclass

from tafelrunde.game import Level
from tafelrunde.house.runtime.clock import Clock, sleep
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.wiring import RandomBytes
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.store.unfinished import Tempo

log = logging.getLogger(__name__)

STAND_IN_LEVEL: Level = "mittel"
_RETRY_SECONDS = 5
_SEED_BYTES = 16
TEMPOS: dict[Tempo, float] = {"langsam": 2, "normal": 1, "schnell": 0.2, "sofort": 0}
"""Factors on `bots.delay_seconds`."""


@dataclass(eq=False)
class Autopilot:
    _config: LiveConfig
    _clock: Clock
    _bots: BotPool
    _random_bytes: RandomBytes

    def __post_init__(self) -> None:
        self._deserted = asyncio.Lock()
        """A tournament may have hundreds of tables without people. They think one at a time, so
        that any other table waits for one move of theirs at most."""

    async def choose(
        self, game: RunningGame, seat: int, same_turn: bool, at_once: bool = False
    ) -> str | None:
        """The line for the game as it stands at the call, or None to be asked again."""
        if game.seats[seat].controller != "bot":
            return game.rules.automatic(game.match.state, seat)
        level = game.seats[seat].entrant.level or STAND_IN_LEVEL
        view, legal = game.view(seat), game.legal(seat)
        # The pause lets people follow; within one turn, half of it is enough.
        pause = self._config.current.bots.delay_seconds * TEMPOS[game.setup.options.tempo]
        deserted = all(s.away for s in game.people.values())
        unwatched = game.parking and deserted
        if pause and not (at_once or unwatched):
            await sleep(self._clock, pause / 2 if same_turn else pause)
        seed = self._random_bytes(_SEED_BYTES)
        queues = deserted and game.setup.tournament and not at_once
        try:
            async with self._deserted if queues else nullcontext():
                return await self._bots.choose(game.edition, level, view, legal, seed)
        except OSError as error:  # such as no descriptor left with which to load its weights
            log.warning("a bot cannot think, and will try again: %s", error)
        await sleep(self._clock, _RETRY_SECONDS)
        return None

    async def advise(self, game: RunningGame, seat: int) -> tuple[str, str]:
        """The strongest bot's line for a person's seat, and its reason."""
        seed = self._random_bytes(_SEED_BYTES)
        return await self._bots.advise(game.edition, game.view(seat), game.legal(seat), seed)
