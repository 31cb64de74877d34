"""The measures that come from analysing games between different levels."""

import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, field

from tafelrunde.game import LEVELS, Level
from tafelrunde.play.analysis.game import analyse
from training.playouts import Fork
from training.targets.games import Played

_Z_999 = statistics.NormalDist().inv_cdf(0.9995)


def line_up(players: int, number: int) -> list[Level]:
    """The levels of one game. Over twelve games, each meets every other equally often."""
    first, *others = (LEVELS[(number + place) % len(LEVELS)] for place in range(len(LEVELS)))
    shift = number // len(LEVELS) % len(others)
    return [first, *others[shift:], *others[:shift], first][:players]


@dataclass
class Levels:
    forks: list[Fork] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    _luck: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    _lost: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, game: Played) -> None:
        before = time.process_time()
        analysis = analyse(game.record)
        self.seconds.append(time.process_time() - before)
        for player, figures in zip(game.record.players, analysis.players, strict=True):
            self._luck[player.name].append(figures.luck)
            self._lost[player.name].append(figures.lost)
        self.forks += [
            Fork(game.states[each.step], each.seat, each.played, each.better, each.cost)
            for each in analysis.mistakes
        ]

    def luck(self, level: str) -> tuple[float, float]:
        """A level's mean luck in a game, and half the width of its 99.9 % interval."""
        luck = self._luck[level]
        return statistics.fmean(luck), _Z_999 * statistics.stdev(luck) / len(luck) ** 0.5

    def lost(self, level: str) -> float:
        """What a level loses by its choices in a game."""
        return statistics.fmean(self._lost[level])
