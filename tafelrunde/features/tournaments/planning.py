"""Who sits with whom. All rounds are planned at once, since a good round can spoil the next."""

import asyncio
import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

Seating = tuple[tuple[int, ...], ...]
"""One round: the players at each table."""

_TEMPERATURES = (0.3, 0.2, 0.3, 0.25) * 3
"""One search runs at each, since a search can get stuck. The first perfect plan ends them."""
_STEPS_AT_ONCE = 100
_PATIENCE_FOR_A_SEAT = 100
_MOST_PATIENCE = 10_000
"""How many swaps are tried after the last improvement."""


def table_sizes(players: int, wanted: int, least: int, most: int) -> list[int]:
    """The sizes of a round's tables, as even as the numbers allow, the largest first.

    They add up to more than `players` only if the game cannot seat that number otherwise.
    """
    tables = math.ceil(players / wanted)
    if players < tables * least and players <= (players // least) * most:
        tables = players // least
    size, larger = divmod(max(players, tables * least), tables)
    return [size + (table < larger) for table in range(tables)]


async def plan(
    players: Sequence[int], sizes: Sequence[int], rounds: int, past: Sequence[Seating], seed: bytes
) -> list[Seating]:
    """Plan the next rounds, so that players seldom meet again and share the short tables."""
    random, searches = Random(seed), []
    for temperature in _TEMPERATURES:
        searches.append(search := _Search(players, sizes, rounds, past, random))
        for _ in search.anneal(temperature):
            await asyncio.sleep(0)
        if not search.lowest or len(sizes) == 1:
            break
    return min(searches, key=lambda search: search.lowest).best


class _Search:
    """One search for a plan, by simulated annealing: it swaps two players of a round at a time.

    The cost is the number of repeated meetings, where a pair's third counts twice and so on.
    """

    def __init__(
        self,
        players: Sequence[int],
        sizes: Sequence[int],
        rounds: int,
        past: Sequence[Seating],
        random: Random,
    ) -> None:
        self._random = random
        count = 1 + max((*players, *(p for seating in past for table in seating for p in table)))
        self._met = [[0] * count for _ in range(count)]
        self._short = [0] * count
        """How often each player sits at a table that is smaller than its round's largest."""
        self._cost = 0
        for seating in past:
            self._count(seating)
        self._cost = 0  # what has happened cannot be mended
        self._rounds = [self._deal(players, sizes) for _ in range(rounds)]
        self._seats = len(players) * rounds
        self.best, self.lowest = self._snapshot(), self._cost

    def anneal(self, temperature: float) -> Iterator[None]:
        """Improve the plan until it is perfect or stuck, yielding well within a millisecond."""
        if len(self._rounds[0]) == 1:
            return
        patience = min(_MOST_PATIENCE, _PATIENCE_FOR_A_SEAT * self._seats)
        left = patience
        while self.lowest and left:
            self._try_swap(temperature)
            left -= 1
            if self._cost < self.lowest:
                self.best, self.lowest, left = self._snapshot(), self._cost, patience
                yield
            elif left % _STEPS_AT_ONCE == 0:
                yield

    def _deal(self, players: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
        """Seat a round at random. The large tables go to those who have had most short ones."""
        shuffled = self._random.sample(players, len(players))
        queue = iter(sorted(shuffled, key=lambda player: -self._short[player]))
        tables = [[next(queue) for _ in range(size)] for size in sizes]
        self._count(tables)
        return tables

    def _count(self, tables: Sequence[Sequence[int]]) -> None:
        largest = max(map(len, tables))
        for table in tables:
            for player in table:
                self._short[player] += len(table) < largest
            for one, other in combinations(table, 2):
                self._cost += self._met[one][other]
                self._meet(one, other, 1)

    def _try_swap(self, temperature: float) -> None:
        choose, met = self._random.choice, self._met
        tables = choose(self._rounds)
        here, there = choose(tables), choose(tables)
        if len(here) > len(there):
            here, there = there, here
        one, other = choose(here), choose(there)
        leaves_short = len(here) < len(there)
        if here is there or (leaves_short and self._short[one] <= self._short[other]):
            return
        change = sum(met[other][p] - met[one][p] + 1 for p in here if p != one)
        change += sum(met[one][p] - met[other][p] + 1 for p in there if p != other)
        if change > 0 and self._random.random() >= math.exp(-change / temperature):
            return
        self._cost += change
        self._short[one] -= leaves_short
        self._short[other] += leaves_short
        self._replace(here, one, other)
        self._replace(there, other, one)

    def _replace(self, table: list[int], leaving: int, coming: int) -> None:
        for player in table:
            if player != leaving:
                self._meet(player, leaving, -1)
                self._meet(player, coming, 1)
        table[table.index(leaving)] = coming

    def _meet(self, one: int, other: int, times: int) -> None:
        self._met[one][other] += times
        self._met[other][one] += times

    def _snapshot(self) -> list[Seating]:
        return [tuple(map(tuple, tables)) for tables in self._rounds]
