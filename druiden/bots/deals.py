"""Some ways in which the cards that a seat cannot see may lie."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from druiden.bots.board_inputs import Floats
from druiden.bots.cards import Unseen
from druiden.rules.components import CULTS, DECKS, MAX_DECK, Deck
from druiden.rules.events import CardsTaken, Cast, Drew
from druiden.rules.kit import Kit
from druiden.rules.state import View
from tafelrunde.game import Event

DEALS = 24

_EACH = np.arange(DEALS)


@cache
def _lots(purpose: str) -> NDArray[np.float64]:
    """Random numbers for each deal. They never change, so a view always gets the same deals."""
    random = Random(purpose)
    return np.array([[random.random() for _ in range(2 * MAX_DECK)] for _ in _EACH])


class Deals:
    """All hands as (player, deal, card), and the order of the decks in each deal."""

    def __init__(self, kit: Kit, view: View, unseen: Unseen) -> None:
        assert view.seat is not None
        self._rank = kit.rank
        seats = [seat for seat, size in enumerate(view.hand_sizes) if size is not None]
        self._rows = {seat: row for row, seat in enumerate(seats)}
        self._hands = np.zeros((len(seats), DEALS, len(kit.rank)), np.float32)
        for seat, cards in {view.seat: [card.id for card in view.hand], **unseen.known}.items():
            for card in cards:
                self._hands[self._rows[seat], :, kit.rank[card]] += 1
        self._decks = {deck: self._shuffled(deck, unseen.cards(deck)) for deck in DECKS}
        self._deal(view, unseen)

    def _shuffled(self, deck: Deck, cards: Sequence[str]) -> NDArray[np.intp]:
        lots = _lots(deck)[:, : len(cards)].copy()
        if cards:
            # Each card comes on top in its share of the deals, which makes a draw's worth steady.
            lots[_EACH, (2 * _EACH + 1) * len(cards) // (2 * DEALS)] = -1
        return np.array([self._rank[card] for card in cards], np.intp)[lots.argsort(1)]

    def _deal(self, view: View, unseen: Unseen) -> None:
        """Give the rivals the cards that no deck holds, and spells only to who may have any."""
        places = [(seat, n) for seat in unseen.known for n in range(unseen.unknown(seat))]
        rows = np.array([self._rows[seat] for seat, _ in places], np.intp)
        no_spell = [place >= view.most_spells[seat] for seat, place in places]
        holders = rows[(_lots("hands")[:, : len(places)] + no_spell).argsort(1)]
        spells_first: tuple[Deck, ...] = (*CULTS, "pflanze")
        dealt = [self._decks[deck][:, getattr(view.decks, deck) :] for deck in spells_first]
        cards = np.concatenate(dealt, axis=1)
        # What was seen in a hand may have moved on since, so the two numbers can differ.
        count = min(len(places), cards.shape[1])
        np.add.at(self._hands, (holders[:, :count], _EACH[:, None], cards[:, :count]), 1)

    def after(self, events: Sequence[Event]) -> Floats:
        """The hands after one step of the seat, whose events say how many cards went where."""
        hands, drawn = self._hands.copy(), Counter[Deck]()
        for event in events:
            if isinstance(event, Cast):
                hands[self._rows[event.seat], :, self._rank[event.spell]] -= 1
            elif isinstance(event, Drew):
                for card in self._decks[event.deck].T[drawn[event.deck] :][: event.count]:
                    hands[self._rows[event.seat], _EACH, card] += 1
                drawn[event.deck] += event.count
            elif isinstance(event, CardsTaken):
                self._hand_over(hands, event)
        return hands

    def _hand_over(self, hands: Floats, event: CardsTaken) -> None:
        giver, taker = hands[self._rows[event.giver]], hands[self._rows[event.seat]]
        for place, name in enumerate(event.cards):
            card = np.full(DEALS, self._rank[name])
            if event.cause != "return":
                lots = _lots("taken")[:, place] if place else (_EACH + 0.5) / DEALS
                held = giver.cumsum(1)
                card = (held > (lots * held[:, -1])[:, None]).argmax(1)
            moved = np.minimum(giver[_EACH, card], 1)
            giver[_EACH, card] -= moved
            taker[_EACH, card] += moved
