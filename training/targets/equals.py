"""The measures that come from games in which every seat plays `schwer`."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tafelrunde.play.analysis.game import analyse
from tafelrunde.play.analysis.position import judge_of
from tafelrunde.play.edition import Edition
from training.targets.games import Played

FIFTHS = 5
STRIDE = 5
ENOUGH_GAMES = 100
"""A fifth of the scale has enough cases if positions of so many games fall into it."""


class Fifth(NamedTuple):
    said: float
    won: float
    error: float
    """The standard error of their difference. One game's positions count as one sample."""


@dataclass
class Equals:
    edition: Edition
    _sums: list[np.ndarray] = field(default_factory=list)
    """For each game and fifth: the cases, the sum of what was said, and of what was won."""
    _briers: list[float] = field(default_factory=list)
    _results: list[tuple[float, float]] = field(default_factory=list)

    def add(self, game: Played) -> None:
        """Note what the judge says at every few steps of a game."""
        # The same number from each game would favour the short ones, in which a lead has held.
        said, won = self._said_and_won(game, game.states[:-1:STRIDE])
        fifths = np.minimum(said * FIFTHS, FIFTHS - 1).astype(int).ravel()
        weights = np.ones(said.size), said.ravel(), won.ravel()
        self._sums.append(np.array([np.bincount(fifths, each, FIFTHS) for each in weights]))
        said, won = self._said_and_won(game, game.states[len(game.states) * 3 // 4 : -1])
        self._briers.append(((said - won) ** 2).mean())

    def _said_and_won(self, game: Played, states: list[Any]) -> tuple[np.ndarray, np.ndarray]:
        said = np.array(judge_of(self.edition).chances(states))[:, list(game.wins)]
        return said, np.broadcast_to(list(game.wins.values()), said.shape)

    def add_luck(self, game: Played) -> None:
        self._results += [(game.wins[p.seat], p.luck) for p in analyse(game.record).players]

    def fifths(self) -> list[Fifth]:
        """Said against won, in each fifth of the scale with enough cases."""
        found = []
        for cases, said, won in np.array(self._sums).transpose(2, 1, 0):
            if np.count_nonzero(cases) >= ENOUGH_GAMES:
                total = cases.sum()
                spread = np.linalg.norm(won - said - cases * (won - said).sum() / total)
                found.append(Fifth(said.sum() / total, won.sum() / total, spread / total))
        return found

    def brier(self) -> float:
        """The mean squared error of a seat's chance in the last quarter of a game."""
        return float(np.mean(self._briers))

    def variance_left(self) -> float:
        won, luck = np.array(self._results).T
        return float((won - luck).var() / won.var())
