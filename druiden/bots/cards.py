"""Counting cards: how near a hand is to a potion, and where the unseen cards may be."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from druiden.rules.components import CULTS, DECKS, Cult, Deck
from druiden.rules.kit import Kit
from druiden.rules.state import View
from druiden.rules.step_builder import without

Spread = list[tuple[str, float]]
"""Cards, each with a chance or an expected number of copies."""


class Brew(NamedTuple):
    """What the plants of one cult in a hand amount to."""

    points: int
    potions: int
    missing: int
    """The cards that the next potion lacks."""


def plants_of(kit: Kit, cards: Iterable[str], cult: Cult) -> tuple[str, ...]:
    return tuple(sorted([card for card in cards if kit.cards[card].cult == cult]))


@lru_cache(maxsize=8192)
def brew(kit: Kit, plants: tuple[str, ...]) -> Brew:
    potions = [potion for cult in CULTS for potion in kit.potions(plants, cult)]
    left = {kit.cards[card].name for card in without(plants, sum(potions, ()))}
    kinds_missing = max(0, kit.numbers.potion_kinds - len(left - {kit.mistletoe}))
    points = sum(kit.cards[card].value for card in plants)
    return Brew(points, len(potions), kinds_missing + (kit.mistletoe not in left))


class Unseen:
    """What a seat can tell about the cards that it does not hold."""

    def __init__(self, kit: Kit, view: View, remembers: bool) -> None:
        self._view = view
        self.known: dict[int, list[str]] = {
            seat: []
            for seat, size in enumerate(view.hand_sizes)
            if size is not None and seat != view.seat
        }
        """For each rival, the cards that were seen in that hand."""
        self._copies = dict(kit.copies)
        for card in (*(held.id for held in view.hand), *view.played):
            self._copies[card] -= 1
        if remembers:
            self._remember()
        self._pools: dict[Deck, Spread] = {deck: [] for deck in DECKS}
        for card, copies in self._copies.items():
            if copies > 0:
                self._pools[kit.cards[card].deck].append((card, copies))
        self._sizes = {deck: sum(n for _, n in pool) for deck, pool in self._pools.items()}
        self._dealt = {d: max(0, self._sizes[d] - getattr(view.decks, d)) for d in DECKS}

    def _remember(self) -> None:
        view = self._view
        for glimpse in sorted(view.glimpses, key=lambda glimpse: not glimpse.sure):
            self._place(glimpse.cards, glimpse.holder)
        for vote in view.shown:
            if vote.seat in self.known:
                self._place(without(sum(vote.potions, ()), self.known[vote.seat]), vote.seat)

    def _place(self, cards: Iterable[str], seat: int) -> None:
        for card in cards:
            if seat in self.known and self._copies[card] > 0 and self.unknown(seat):
                self._copies[card] -= 1
                self.known[seat].append(card)

    def unknown(self, seat: int) -> int:
        """How many cards of a rival's hand have not been seen."""
        return (self._view.hand_sizes[seat] or 0) - len(self.known[seat])

    def cards(self, deck: Deck) -> list[str]:
        """Each copy of a deck's cards that has not been seen."""
        return [card for card, copies in self._pools[deck] for _ in range(int(copies))]

    def top(self, deck: Deck) -> Spread:
        """What a deck may give next."""
        if not getattr(self._view.decks, deck):
            return []
        return self._scaled(deck, 1)

    def guessed(self, seat: int) -> Spread:
        """What the unseen part of a rival's hand holds on average."""
        room = {s: min(self.unknown(s), self._view.most_spells[s]) for s in self.known}
        dealt = self._dealt["sonne"] + self._dealt["mond"]
        spells = room[seat] * min(1, dealt / sum(room.values())) if room[seat] else 0
        spread = self._scaled("pflanze", self.unknown(seat) - spells)
        if spells:
            for deck in CULTS:
                spread += self._scaled(deck, spells * self._dealt[deck] / dealt)
        return spread

    def _scaled(self, deck: Deck, count: float) -> Spread:
        if not count or not self._sizes[deck]:
            return []
        factor = count / self._sizes[deck]
        return [(card, copies * factor) for card, copies in self._pools[deck]]
