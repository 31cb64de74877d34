"""Building the next state and its events: moving figures, and drawing and passing cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from druiden.rules.components import DECKS, Deck
from druiden.rules.events import CardsDrawn, CardsTaken, Cause, Drew, Took
from druiden.rules.kit import Kit, find
from druiden.rules.state import Figure, Glimpse, Question, State
from tafelrunde.game import Chance, Event, Step

T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    """The cards, less one copy of each that is gone."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


@dataclass(eq=False, slots=True)
class StepBuilder:
    """Collects what one action does: each change replaces `state`, and events are appended."""

    kit: Kit
    state: State
    chance: Chance
    events: list[Event] = field(default_factory=list)

    def finish(self) -> Step[State]:
        return Step(self.state, self.events)

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self.state.turn.seat

    def update(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def update_turn(self, **changes: object) -> None:
        self.state = replace(self.state, turn=replace(self.state.turn, **changes))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def ask(self, question: Question) -> None:
        self.state = replace(self.state, question=question)

    def players(self) -> list[int]:
        """The seats still in the game, from the one that began."""
        hands, first = self.state.hands, self.state.first
        return [s for s in (*range(first, len(hands)), *range(first)) if hands[s] is not None]

    def figure(self, name: str | None) -> Figure:
        return find(self.state.figures, name)

    def change(self, name: str, **changes: object) -> None:
        """Give a figure another place or owner."""
        figures = [replace(f, **changes) if f.id == name else f for f in self.state.figures]
        self.update(figures=tuple(figures))

    def spend(self, figure: str) -> None:
        """Mark a figure as moved, so that no die moves it for the rest of the turn."""
        self.update_turn(spent=(*self.state.turn.spent, figure))

    def hand(self, seat: int) -> tuple[str, ...]:
        return self.state.hands[seat] or ()

    def draw(self, deck: Deck, count: int = 1) -> None:
        seat, index = self.seat, DECKS.index(deck)
        pile = self.state.decks[index]
        cards = pile[:count]
        self.tell(Drew(seat, deck, len(cards)))
        if cards:
            self.tell(CardsDrawn(seat, deck, cards))
            self.update(decks=with_item(self.state.decks, index, pile[count:]))
            self._set_hand(seat, self.hand(seat) + cards, 0 if deck == "pflanze" else len(cards))

    def take_at_random(self, giver: int, count: int, cause: Cause) -> tuple[str, ...]:
        hand = list(self.hand(giver))
        cards = [hand.pop(self.chance.roll(len(hand)) - 1) for _ in range(min(count, len(hand)))]
        self.hand_over(giver, self.seat, cards, cause)
        return tuple(cards)

    def hand_over(self, giver: int, taker: int, cards: Sequence[str], cause: Cause) -> None:
        self.tell(Took(taker, giver, len(cards), cause))
        if not cards:
            return
        self.tell(CardsTaken(taker, giver, tuple(cards), cause))
        spells = min(len(cards), self.state.most_spells[giver])
        self._set_hand(giver, without(self.hand(giver), cards), 0)
        self._set_hand(taker, (*self.hand(taker), *cards), spells)
        self._lose_sight(giver, cards, witness=taker)
        known = next((g for g in self.state.glimpses if (g.seat, g.holder) == (giver, taker)), None)
        if known:
            self.note(Glimpse(giver, taker, self.kit.in_order((*known.cards, *cards)), known.sure))
        else:
            self.note(Glimpse(giver, taker, self.kit.in_order(cards), True))

    def discard(self, seat: int, spell: str) -> None:
        self._set_hand(seat, without(self.hand(seat), (spell,)), -1)
        self._lose_sight(seat, (spell,), witness=None)
        self.update(played=(*self.state.played, spell))

    def note(self, glimpse: Glimpse) -> None:
        """Remember what a seat has seen of a hand, in place of what it saw there before."""
        pair = glimpse.seat, glimpse.holder
        others = [g for g in self.state.glimpses if (g.seat, g.holder) != pair]
        self.update(glimpses=(*others, glimpse))

    def _lose_sight(self, holder: int, cards: Sequence[str], witness: int | None) -> None:
        """Update what others know of a hand that loses cards, seen by one witness or by all."""
        glimpses = []
        for glimpse in self.state.glimpses:
            if glimpse.holder != holder:
                glimpses.append(glimpse)
            elif witness not in (None, glimpse.seat):
                glimpses.append(replace(glimpse, sure=False))
            elif left := without(glimpse.cards, cards):
                glimpses.append(replace(glimpse, cards=left))
        self.update(glimpses=tuple(glimpses))

    def _set_hand(self, seat: int, cards: Sequence[str], more_spells: int) -> None:
        state = self.state
        most = min(len(cards), state.most_spells[seat] + more_spells)
        self.update(
            hands=with_item(state.hands, seat, self.kit.in_order(cards)),
            most_spells=with_item(state.most_spells, seat, most),
        )
