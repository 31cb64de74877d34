"""What one roll of both dice can reach from a field, on an empty board."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import product

from druiden.rules.board import FIELDS, fields_of, mask_of, reach
from druiden.rules.components import Symbol
from druiden.rules.kit import Kit

SYMBOLS: tuple[Symbol, ...] = ("star", "plant", "ghost", "sun", "moon")


class Odds:
    def __init__(self, kit: Kit) -> None:
        self._components = kit.components

    @cached_property
    def hits(self) -> dict[str, dict[str, float]]:
        """For any two fields, the chance that a die leads from one to the other, either way."""
        hits = {origin: dict.fromkeys(FIELDS, 0.0) for origin in FIELDS}
        for origin in FIELDS:
            for targets, chance in self._rolls(origin):
                for field in fields_of(targets):
                    hits[origin][field] += chance
        return hits

    @cached_property
    def offers(self) -> dict[str, list[tuple[int, float]]]:
        """For each field, the sets of `SYMBOLS` that a roll offers, as bits, with their chances."""
        masks = [mask_of(getattr(self._components.board, symbol)) for symbol in SYMBOLS]
        offers: dict[str, dict[int, float]] = {origin: {} for origin in FIELDS}
        for origin, chances in offers.items():
            for targets, chance in self._rolls(origin):
                offer = sum(1 << place for place, mask in enumerate(masks) if mask & targets)
                chances[offer] = chances.get(offer, 0) + chance
        return {origin: list(chances.items()) for origin, chances in offers.items()}

    def _rolls(self, origin: str) -> list[tuple[int, float]]:
        rolls = product(*self._components.dice)
        masks = Counter(reach(origin, a.move) | reach(origin, b.move) for a, b in rolls)
        return [(mask, count / masks.total()) for mask, count in masks.items()]


def best_of_each_offer(gains: Sequence[float]) -> list[float]:
    """From the gains of the `SYMBOLS`, a table of the best gain for every set of them."""
    table = [0.0]
    for gain in gains:
        table += [gain if gain > best else best for best in table]
    return table
