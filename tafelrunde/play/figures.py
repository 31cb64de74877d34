"""Summing up simulated games."""

import math
import statistics
from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from tafelrunde.play.selfplay import Outcome, Series

_Z_95 = statistics.NormalDist().inv_cdf(0.975)
_DIGITS = 4


class Share(Struct, frozen=True):
    """A part of all games, with its 95 % interval. A shared win is split among its winners."""

    share: float
    low: float
    high: float


class Measure(Struct, frozen=True):
    """Over the games that have this measure. `low` and `high` bound the mean with 95 %."""

    games: int
    mean: float
    low: float
    high: float
    median: float
    least: int
    most: int


class Figures(Struct, frozen=True):
    """What `simulate --json` prints."""

    game: str
    games: int
    seed: int
    bots: tuple[str, ...]
    wins: list[int]
    """For each bot. A shared win counts for each of its winners."""
    shares: list[Share]
    seat_shares: list[Share]
    """Counted from the first player."""
    measures: dict[str, Measure]


class Tally:
    def __init__(self, series: Series) -> None:
        self._series = series
        count = len(series.bots)
        self._games = 0
        self._wins = [0] * count
        self._credit = [Fraction()] * count
        self._seat_credit = [Fraction()] * count
        self._values: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._decisions: Counter[str] = Counter()
        self._seconds: defaultdict[str, float] = defaultdict(float)

    def add(self, outcome: Outcome) -> None:
        self._games += 1
        for bot in outcome.winners:
            part = Fraction(1, len(outcome.winners))
            self._wins[bot] += 1
            self._credit[bot] += part
            self._seat_credit[outcome.order.index(bot)] += part
        for name, value in outcome.measures.items():
            self._values[name][int(value)] += 1
        for bot, name in enumerate(self._series.bots):
            self._decisions[name] += outcome.decisions[bot]
            self._seconds[name] += outcome.seconds[bot]

    def figures(self) -> Figures:
        return Figures(
            game=self._series.edition.game.name,
            games=self._games,
            seed=self._series.seed,
            bots=self._series.bots,
            wins=self._wins,
            shares=[wilson(float(credit), self._games) for credit in self._credit],
            seat_shares=[wilson(float(credit), self._games) for credit in self._seat_credit],
            measures={name: _measure(values) for name, values in self._values.items()},
        )

    def seconds_per_decision(self) -> dict[str, float]:
        return {name: self._seconds[name] / n for name, n in self._decisions.items() if n}


def wilson(hits: float, tries: int) -> Share:
    """Wilson's score interval, which stays true near 0 and 100 %."""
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
