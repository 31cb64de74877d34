"""What cards and ghosts are worth to one seat at one moment, in points."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, wraps
from math import inf, sqrt
from typing import Any, TypeVar, cast

from druiden.bots.cards import Spread, Unseen, brew, plants_of
from druiden.bots.forecast import Forecast, chance_in
from druiden.bots.styles import Style
from druiden.rules.board import BIT
from druiden.rules.components import CULTS, Cult, Deck, Symbol
from druiden.rules.kit import Kit
from druiden.rules.state import CENTRE, OUTSIDE, Figure, View, seat_of
from druiden.rules.step_builder import without

F = TypeVar("F", bound=Callable[..., Any])

_PATIENT_ROUNDS = 0.4
"""The part of the round limit after which waiting costs more with every round."""
_POINTS_PER_ROUND_WAITED = 6


def remembered(method: F) -> F:
    """Cache a method's results on its object, which lives for one decision."""

    @wraps(method)
    def wrapper(self: Any, *arguments: Hashable) -> Any:
        key = method, arguments
        if (result := self.memory.get(key)) is None:
            result = self.memory[key] = method(self, *arguments)
        return result

    return cast(F, wrapper)


class Worth:
    def __init__(self, kit: Kit, style: Style, view: View) -> None:
        assert view.seat is not None
        self.kit, self.style, self.view, self.seat = kit, style, view, view.seat
        self.memory: dict[Hashable, Any] = {}
        self.hand = [card.id for card in view.hand]
        self.unseen = Unseen(kit, view, remembers=style.reads_table)
        self.figures = {figure.id: figure for figure in view.figures}
        self.on_rings = [figure for figure in view.figures if figure.at in BIT]
        self.own = [figure for figure in self.on_rings if figure.owner == self.seat]
        self.rival_druids = [f for f in self.on_rings if f.kind == "druid" and f not in self.own]
        self.free_places = kit.numbers.figures_to_end - sum(f.at == CENTRE for f in view.figures)
        in_play = sum(figure.at not in (CENTRE, OUTSIDE) for figure in view.figures)
        self.ends_game = self.free_places == 1 or in_play == 1
        """Whether the next figure on the Platz is the last."""
        self.turns = self._turns_left()
        self.forecast = Forecast(kit, style, view, self.unseen, self.turns)
        self.stakes = self.forecast.stakes
        self.vote = max(abs(self.stakes.sun_vote), style.vote)
        self._plants = {cult: plants_of(kit, self.hand, cult) for cult in CULTS}
        self._hope = style.potion_hope * chance_in(self.turns, 2)

    def _turns_left(self) -> float:
        view = self.view
        if view.question and view.question.kind in ("vote", "vote_spell", "runoff"):
            return 0
        crowd = sqrt((len(self.unseen.known) + 1) / 4)
        unpicked = view.decks.pflanze / (2 * sum(p.count for p in self.kit.components.plants))
        turns = self.free_places * (self.style.pace + self.style.ripening * unpicked**2) / crowd
        return min(turns, self.kit.numbers.last_round - view.turn.round)

    # Cards

    @remembered
    def _brewed(self, cult: Cult, plants: tuple[str, ...]) -> float:
        points, potions, missing = brew(self.kit, plants)
        rate = self.stakes.points[self.seat][cult]
        likely = potions + self._hope**missing
        return points * rate + likely * (self.kit.points.potion * rate + self.vote)

    @remembered
    def spell(self, card: str) -> float:
        match self.kit.cards[card].effect:
            case "curse":
                return -self.kit.points.curse * (1 - chance_in(self.turns, self.style.shedding))
            case "add_vote" | "strike_vote":
                return self.vote
            case "harvest" | "rob":
                return self._average_plant * chance_in(self.turns, 2)
            case "wind":
                return self.style.spell * chance_in(self.turns, 2)
            case "banish":
                return self.style.banishment * chance_in(self.turns, 2)
        return 0.5

    @cached_property
    def _average_plant(self) -> float:
        plants = self.kit.components.plants
        return sum(plant.value for plant in plants) / len(plants) * 0.75

    @remembered
    def gaining(self, card: str) -> float:
        cult = self.kit.cards[card].cult
        if cult is None:
            return self.spell(card)
        plants = self._plants[cult]
        return self._brewed(cult, tuple(sorted((*plants, card)))) - self._brewed(cult, plants)

    @remembered
    def losing(self, *cards: str) -> float:
        """What these cards of the hand are worth, together."""
        loss = sum(self.spell(card) for card in cards if self.kit.cards[card].cult is None)
        for cult, plants in self._plants.items():
            if (left := without(plants, cards)) != plants:
                loss += self._brewed(cult, plants) - self._brewed(cult, left)
        return loss

    def with_rival(self, card: str, seat: int) -> float:
        """What a card in a rival's hand is worth: a loss, unless it is a curse."""
        held = self.kit.cards[card]
        if held.cult:
            return held.value * self.stakes.points[seat][held.cult]
        return self.spell(card) * self.rate(seat)

    def rate(self, seat: int) -> float:
        """What one sure point of that seat is worth."""
        return sum(self.stakes.points[seat].values())

    @remembered
    def drawing(self, deck: Deck) -> float:
        return sum([chance * self.gaining(card) for card, chance in self.unseen.top(deck)])

    @remembered
    def drawing_at(self, symbol: Symbol) -> float:
        """What a landing on a plant or spell field is worth."""
        if symbol == "plant":
            count = 2 if self.kit.has(self.view.figures, self.seat, "two_plants") else 1
            return self.drawing("pflanze") * min(count, self.view.decks.pflanze)
        if self.kit.has(self.view.figures, self.seat, "either_deck"):
            return max(map(self.drawing, CULTS))
        return self.drawing("sonne" if symbol == "sun" else "mond")

    @remembered
    def _loot(self, seat: int) -> list[tuple[float, float]]:
        """The gains that one random card of a rival may bring, each with its chance."""
        size = self.view.hand_sizes[seat] or 1
        known: Spread = [(card, 1) for card in self.unseen.known[seat]]
        return [
            (self.gaining(card) - self.with_rival(card, seat), copies / size)
            for card, copies in known + self.unseen.guessed(seat)
        ]

    @remembered
    def stealing(self, seat: int, count: int) -> float:
        count = min(count, self.view.hand_sizes[seat] or 0)
        return count * sum([gain * chance for gain, chance in self._loot(seat)])

    @remembered
    def exchanging(self, seat: int) -> float:
        """What an exchange is worth: each card drawn replaces a poor one, or is given back."""
        spare = sorted([self.losing(card) - self.with_rival(card, seat) for card in self.hand])
        count = min(2, self.view.hand_sizes[seat] or 0)
        loot = self._loot(seat)
        return sum([p * (gain - cost) for cost in spare[:count] for gain, p in loot if gain > cost])

    def giving(self, cards: Sequence[str], seat: int) -> float:
        return sum(self.with_rival(card, seat) for card in cards) - self.losing(*cards)

    @cached_property
    def average_card(self) -> float:
        return sum(map(self.losing, self.hand)) / len(self.hand) if self.hand else 0

    # Figures

    @cached_property
    def _plant_income(self) -> float:
        """The plants that one figure could still draw, with all the others drawing too."""
        draws = min(self.turns, self.view.decks.pflanze / max(1, len(self.on_rings)))
        return draws * self.drawing("pflanze")

    def _mobility(self, others: int) -> float:
        """What a figure earns by moving. There are two dice, so a third figure adds little."""
        earned = self.style.income * self.turns + self.style.harvest * self._plant_income
        return earned if others < 2 else earned / 4

    def _power(self, ghost: str) -> float:
        match self.kit.ghosts[ghost].power:
            case "two_plants":
                return self.style.double_draw * self._plant_income
            case "reroll" | "one_less" | "protect":
                return self.style.power * self.turns
            case "pass_druids" | "either_deck":
                return self.style.power * self.turns / 2
        return 0

    @cached_property
    def _average_theft(self) -> float:
        thief = self.figures[self.kit.thief or ""]
        rivals = [seat_of(druid.id) for druid in self.rival_druids]
        gains = [self.stealing(seat, 2) + self.rival_owning(thief, seat) for seat in rivals]
        return self.style.thieving * sum(gains) / len(gains) if gains else 0

    def _riddance(self, thief: Figure) -> float:
        """The chance to pass the thief on. The rounds in which she rests do not help."""
        now = self.view.turn.round
        wakes = self.kit.wakes(thief.id, now) if thief.at == OUTSIDE else thief.wakes
        turns = max(0, self.turns - self.style.rest * max(0, wakes - now - 1))
        return chance_in(turns, self.style.riddance * len(self.rival_druids))

    def _on_platz(self, figure: Figure) -> float:
        points = self.kit.points.figure
        if figure.kind == "druid":
            return points + self.kit.numbers.druid_votes * self.vote
        if figure.id == self.kit.thief:
            return points - self.kit.points.thief
        cult = self.kit.ghosts[figure.id].cult
        if cult is None:
            return points + self.vote
        return points + self.stakes.sun_vote * (1 if cult == "sonne" else -1)

    @remembered
    def owning(self, figure: Figure) -> float:
        """What a figure on the rings is worth, if it is or became this seat's."""
        style, turns = self.style, self.turns
        mobility = self._mobility(len(self.own) - (figure in self.own))
        if figure.kind == "druid":
            later = chance_in(turns, style.druid_nerve) * self._on_platz(figure)
            return later + mobility + style.druid_income * turns
        if figure.id == self.kit.thief:
            rid = self._riddance(figure)
            # If she stays, she moves as any ghost does, and may earn points on the Platz.
            kept = mobility - self.kit.points.thief
            kept += chance_in(turns, style.ghost_nerve) * self.kit.points.figure
            return rid * self._average_theft + (1 - rid) * kept
        cult = self.kit.ghosts[figure.id].cult
        staying = self.kit.points.ghost * self.stakes.points[self.seat][cult] if cult else 0
        later = chance_in(turns, style.ghost_nerve) * max(0, self._on_platz(figure) - staying)
        return staying + later + mobility + self._power(figure.id)

    def rival_owning(self, ghost: Figure, seat: int) -> float:
        """What a ghost on the rings is worth, if it is or became a rival's."""
        if ghost.id == self.kit.thief:
            return -self.rate(seat) * self.kit.points.thief * (1 - chance_in(self.turns, 0.5))
        return self.rate(seat) * self.owning(ghost)

    @remembered
    def entering(self, figure: Figure) -> float:
        """What it is worth if one of the seat's figures steps onto the Platz."""
        style, last_round = self.style, self.kit.numbers.last_round
        waited = max(0, self.view.turn.round - _PATIENT_ROUNDS * last_round)
        gain = self._on_platz(figure) - self.owning(figure)
        if figure.kind == "ghost":
            gain += self._power(figure.id)
        if style.reads_table:
            ending = self.forecast.ending_with(figure)
            gain = ending if self.ends_game else gain + style.tempo * ending / self.free_places
        return gain + style.haste + waited * _POINTS_PER_ROUND_WAITED

    @remembered
    def ghost_choice(self, has_room: bool) -> tuple[float, str]:
        """The best that a ghost field offers, and the ghost that it concerns."""
        figures = self.view.figures
        outside = [f for f in figures if has_room and f.at == OUTSIDE and f.kind == "ghost"]
        options = [(self.summoning(ghost), ghost.id) for ghost in outside]
        options += [
            (self.banishing(self.figures[id_]), id_) for id_ in self.kit.banishable(figures)
        ]
        return max([(0.0, ""), *options])

    def summoning(self, figure: Figure) -> float:
        """What it is worth to summon a ghost, with its gift."""
        if self.style.shuns_cultless and self.kit.ghosts[figure.id].cult is None:
            return -inf
        gift = sum([self.drawing(deck) * count for deck, count in self.gift(figure.id)])
        return self.owning(figure) + gift

    def gift(self, ghost: str) -> list[tuple[Deck, int]]:
        """As much of a ghost's gift as the decks still hold."""
        decks = self.kit.ghosts[ghost].gift
        return [
            (deck, min(decks.count(deck), left))
            for deck in dict.fromkeys(decks)
            if (left := getattr(self.view.decks, deck))
        ]

    def banishing(self, ghost: Figure) -> float:
        assert ghost.owner is not None
        if ghost.owner == self.seat:
            return -self.owning(ghost)
        return -self.rival_owning(ghost, ghost.owner)
