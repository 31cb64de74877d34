"""Summing up simulated games."""

import math
import statistics
from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from tafelrunde.play.selfplay import PlayedGame, Simulation

_Z_95 = statistics.NormalDist().inv_cdf(0.975)
_DIGITS = 4


class Share(Struct, frozen=True):
    """A part of all games, with its 95 % interval. A shared win is split among its winners."""

    share: float
    low: float
    high: float


class Measure(Struct, frozen=True):
    """One of a game's measures over all games. `low` and `high` bound the mean with 95 %."""

    games: int
    mean: float
    low: float
    high: float
    median: float
    least: int
    most: int


class Summary(Struct, frozen=True):
    """The figures of a whole simulation, as `simulate --json` prints them."""

    game: str
    games: int
    seed: int
    bots: tuple[str, ...]
    wins: list[int]
    """How many games each bot has won. A shared win counts for each of its winners."""
    shares: list[Share]
    seat_shares: list[Share]
    """Each seat's share of the wins, counted from the first player."""
    measures: dict[str, Measure]


class SummaryBuilder:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        count = len(simulation.bots)
        self._games = 0
        self._wins = [0] * count
        self._credit = [Fraction()] * count
        self._seat_credit = [Fraction()] * count
        self._values: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._decisions: Counter[str] = Counter()
        self._seconds: defaultdict[str, float] = defaultdict(float)

    def add(self, played: PlayedGame) -> None:
        self._games += 1
        for bot in played.winners:
            part = Fraction(1, len(played.winners))
            self._wins[bot] += 1
            self._credit[bot] += part
            self._seat_credit[played.order.index(bot)] += part
        for name, value in played.measures.items():
            self._values[name][int(value)] += 1
        for bot, name in enumerate(self._simulation.bots):
            self._decisions[name] += played.decisions[bot]
            self._seconds[name] += played.seconds[bot]

    def summary(self) -> Summary:
        return Summary(
            game=self._simulation.edition.game.name,
            games=self._games,
            seed=self._simulation.seed,
            bots=self._simulation.bots,
            wins=self._wins,
            shares=[wilson(float(credit), self._games) for credit in self._credit],
            seat_shares=[wilson(float(credit), self._games) for credit in self._seat_credit],
            measures={name: _measure(values) for name, values in self._values.items()},
        )

    def seconds_per_decision(self) -> dict[str, float]:
        return {name: self._seconds[name] / n for name, n in self._decisions.items() if n}


def wilson(hits: float, tries: int) -> Share:
    """The share of hits, with Wilson's score interval, which stays true near 0 and 100 %."""
    weight = tries + _Z_95**2
    middle = (hits + _Z_95**2 / 2) / weight
    margin = _Z_95 * math.sqrt(hits * (tries - hits) / tries + _Z_95**2 / 4) / weight
    bounds = (hits / tries, max(0.0, middle - margin), min(1.0, middle + margin))
    return Share(*(round(value, _DIGITS) for value in bounds))


def _measure(counts: Counter[int]) -> Measure:
    values = sorted(counts.elements())
    mean = statistics.fmean(values)
    if counts.keys() <= {0, 1}:
        rate = wilson(counts[1], len(values))
        low, high = rate.low, rate.high
    else:
        margin = _Z_95 * statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else 0
        low, high = mean - margin, mean + margin
    mean, low, high = (round(value, _DIGITS) for value in (mean, low, high))
    return Measure(len(values), mean, low, high, statistics.median(values), values[0], values[-1])
