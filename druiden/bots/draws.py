"""The other cards that a draw could have given, for measuring luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, prod

from msgspec.structs import replace

from druiden.rules.components import DECKS
from druiden.rules.events import CardsDrawn
from druiden.rules.kit import Kit
from druiden.rules.state import State
from druiden.rules.step_builder import with_item, without
from tafelrunde.game import Step


def redrawn(kit: Kit, step: Step[State]) -> list[tuple[float, State]]:
    """The state after a step for each order that the decks could have had, with its probability."""
    draws = [event for event in step.events if isinstance(event, CardsDrawn)]
    outcomes = [(1.0, step.state)]
    for index, deck in enumerate(DECKS):
        if drawn := [card for draw in draws if draw.deck == deck for card in draw.cards]:
            pile = (*drawn, *step.state.decks[index])
            outcomes = [
                (earlier * probability, _swapped(kit, state, draws[0].seat, index, drawn, cards))
                for earlier, state in outcomes
                for probability, cards in _selections(pile, len(drawn))
            ]
    return outcomes


def _selections(pile: Sequence[str], count: int) -> Iterator[tuple[float, Sequence[str]]]:
    """Each set of so many cards that a shuffled pile can give, with its probability."""
    copies = Counter(pile)
    for cards in combinations_with_replacement(sorted(copies), count):
        if ways := prod(comb(copies[card], cards.count(card)) for card in set(cards)):
            yield ways / comb(len(pile), count), cards


def _swapped(
    kit: Kit, state: State, seat: int, deck: int, drawn: Sequence[str], instead: Sequence[str]
) -> State:
    hand = kit.in_order((*without(state.hands[seat] or (), drawn), *instead))
    pile = without((*drawn, *state.decks[deck]), instead)
    return replace(
        state, hands=with_item(state.hands, seat, hand), decks=with_item(state.decks, deck, pile)
    )
