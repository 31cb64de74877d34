"""What a computer player must offer. It gets its seat's view and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, Literal, get_args

from tafelrunde.game.rules import ViewT

Level = Literal["zufall", "leicht", "mittel", "schwer"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Bot(ABC, Generic[ViewT]):
    """Chooses lines for a seat. It keeps no state: one instance serves all tables and processes."""

    @abstractmethod
    def choose(self, view: ViewT, legal: Sequence[str], random: Random) -> str:
        """One of the legal lines. `random` is the bot's own and unrelated to the game's chance."""

    def reason(self, view: ViewT, line: str) -> str:
        """Why this bot chose that line, as a German sentence for `tipp`."""
        return "Dieser Zug ist erlaubt."


class RandomBot(Bot[ViewT]):
    """Plays any legal line, each equally likely: the level `zufall` of every game."""

    def choose(self, view: ViewT, legal: Sequence[str], random: Random) -> str:
        return random.choice(legal)
