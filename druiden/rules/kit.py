"""A game's components, indexed for look-up, and simple questions about its figures."""

from collections import Counter
from collections.abc import Iterable, Sequence

from druiden.rules.board import BIT, mask_of
from druiden.rules.components import CULTS, DECKS, Components, Cult, Deck, Ghost, Power
from druiden.rules.state import Card, Figure

Figures = Sequence[Figure]


class Kit:
    def __init__(self, components: Components) -> None:
        self.components = components
        self.points = components.points
        self.numbers = components.numbers
        self.symbols = components.board.symbols()
        self.stars = mask_of(components.board.star)
        self.ghosts = {ghost.id: ghost for ghost in components.ghosts}
        self.ghost_with: dict[Power, Ghost] = {g.power: g for g in components.ghosts if g.power}
        self.thief = self.ghost_with["thief"].id if "thief" in self.ghost_with else None
        # The ghosts close the list of figures, so they are found by counting from its end.
        self._places = {
            ghost.power: place
            for place, ghost in enumerate(components.ghosts, -len(components.ghosts))
        }
        stock = list(_stock(components))
        self.cards = {card.id: card for card, _ in stock}
        self.copies = {card.id: count for card, count in stock}
        self.rank = {card: place for place, card in enumerate(self.cards)}
        self.mistletoe = next(plant.name for plant in components.plants if plant.mistletoe)

    def deck(self, deck: Deck) -> list[str]:
        """A whole deck, unshuffled."""
        cards = (card for card in self.cards.values() if card.deck == deck)
        return [card.id for card in cards for _ in range(self.copies[card.id])]

    def deck_index(self, card: str) -> int:
        return DECKS.index(self.cards[card].deck)

    def in_order(self, cards: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(cards, key=self.rank.__getitem__))

    def has(self, figures: Figures, seat: int | None, power: Power) -> bool:
        """Whether a seat owns the ghost with that power, on the rings or on the Platz."""
        place = self._places.get(power)
        return place is not None and seat is not None and figures[place].owner == seat

    def wakes(self, ghost: str, summoned: int) -> int:
        """The first round in which a die can move a ghost that is summoned in that round."""
        return summoned + 1 + (self.numbers.rest_rounds if self.ghosts[ghost].rests else 0)

    def protected(self, figures: Figures, ghost: Figure) -> bool:
        return self.has(figures, ghost.owner, "protect") and (
            self.ghosts[ghost.id].power not in ("protect", "thief")
        )

    def banishable(self, figures: Figures) -> list[str]:
        return [g.id for g in ghosts_on_rings(figures) if not self.protected(figures, g)]

    def potions(self, hand: Iterable[str], cult: Cult) -> tuple[tuple[str, ...], ...]:
        """As many potions of one cult as a hand can make."""
        plants = [card for card in hand if self.cards[card].cult == cult]
        if len(plants) <= self.numbers.potion_kinds:
            return ()
        mistletoes = [card for card in plants if self.cards[card].name == self.mistletoe]
        others = Counter(card for card in self.in_order(plants) if card not in mistletoes)
        potions = []
        for mistletoe in mistletoes:
            if len(others) < self.numbers.potion_kinds:
                break
            # Taking the most plentiful kinds leaves the most kinds for the next potion.
            kinds = [card for card, _ in others.most_common(self.numbers.potion_kinds)]
            others -= Counter(kinds)
            potions.append((mistletoe, *self.in_order(kinds)))
        return tuple(potions)


def _stock(components: Components) -> Iterable[tuple[Card, int]]:
    for cult in CULTS:
        for plant in components.plants:
            yield Card(f"{plant.id}-{cult}", plant.name, cult, plant.value, "pflanze"), plant.count
    for spell in components.spells:
        value = -components.points.curse if spell.effect == "curse" else 0
        yield Card(spell.id, spell.name, None, value, spell.deck, spell.effect), spell.count


def find(figures: Figures, name: str | None) -> Figure:
    for figure in figures:
        if figure.id == name:
            return figure
    raise KeyError(name)


def on_rings(figures: Figures, seat: int) -> list[Figure]:
    """A seat's figures on the rings."""
    return [figure for figure in figures if figure.owner == seat and figure.at in BIT]


def ghosts_on_rings(figures: Figures) -> list[Figure]:
    return [figure for figure in figures if figure.at in BIT and figure.kind == "ghost"]


def standing_at(figures: Figures, place: str) -> list[Figure]:
    return [figure for figure in figures if figure.at == place]


def occupancy(figures: Figures) -> tuple[int, int]:
    """The fields with a druid, and the fields that are full."""
    druids = taken = full = 0
    for figure in figures:
        if bit := BIT.get(figure.at):
            full |= taken & bit
            taken |= bit
            if figure.kind == "druid":
                druids |= bit
    return druids, full
