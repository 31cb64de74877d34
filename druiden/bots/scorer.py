"""What each whole line is worth. Passing and rolling are worth nothing."""

from collections.abc import Hashable, Sequence
from typing import Any, cast

from druiden.bots.odds import Odds
from druiden.bots.places import Places
from druiden.bots.worth import Worth, remembered
from druiden.rules.board import Move, fields_of
from druiden.rules.choices import SIDES
from druiden.rules.components import DECKS, Cult, Deck
from druiden.rules.moves import die_reach, movable, obstacles
from druiden.rules.state import druid_of, seat_of

_HAIR = 0.01
"""A tiny cost, by which the plainer of two lines that come to the same is chosen."""


class Scorer:
    def __init__(self, worth: Worth, odds: Odds) -> None:
        self.worth, self._odds, self._view = worth, odds, worth.view
        self.memory: dict[Hashable, Any] = {}
        self._dice = [die.move for die in self._view.dice if not die.used]
        self._movable = [figure.id for figure in movable(self._view)]
        self._plans = worth.style.plans_both_dice and len(self._movable) > 1 < len(self._dice)

    @remembered
    def places(self, name: str) -> Places:
        return Places(self.worth, self._odds, self.worth.figures[name])

    def line(self, line: str) -> float:
        worth = self.worth
        match line.split(" "):
            case ["ziehe", name, field, *die]:
                gain = self.places(name).moving(field)
                return gain + self._rest(name, field, die) if self._plans else gain
            case ["versetze", name, field]:
                return self.setting(name, field)
            case ["setze", star]:
                return self.places(druid_of(worth.seat)).staying(star)
            case ["nimm", *decks]:
                return self._taking(cast(list[Deck], decks))
            case ["nochmal", side]:
                return self._rolling_again(SIDES.index(side)) - _HAIR
            case ["beschwoere", name]:
                return worth.summoning(worth.figures[name])
            case ["vertreibe", name]:
                return worth.banishing(worth.figures[name])
            case ["zaubere", spell, *targets]:
                return self._casting(spell, targets)
            case ["stimme", *cults]:
                return sum(worth.stakes.liking[cast(Cult, cult)] for cult in cults)
            case words:
                return self._at_meeting(words)

    def _at_meeting(self, words: Sequence[str]) -> float:
        question = self._view.question
        if question is None or question.other is None:
            return 0
        match words:
            case ["tausche"]:
                return self.worth.exchanging(question.other)
            case ["gib", *cards]:
                return self.worth.giving(cards, question.other)
            case ["stiehl", count]:
                return self.worth.stealing(question.other, int(count))
        return 0

    def _taking(self, decks: Sequence[Deck]) -> float:
        gain = sum(map(self.worth.drawing, decks))
        question = self._view.question
        if len(decks) == 1 and question and question.kind == "move":
            # A second card is due as well, wanted or not.
            left = (deck for deck in DECKS if getattr(self._view.decks, deck) > (deck in decks))
            gain += max(map(self.worth.drawing, left), default=0) - _HAIR
        return gain

    def _rest(self, name: str, field: str, named: Sequence[str]) -> float:
        """What a second figure can do with the die that this move leaves."""
        if self.worth.ends_game and self.worth.kit.symbols.get(field) == "star":
            return 0
        first, second = self._dice
        uses_first = named[0] == str(first) if named else field in self._targets(name, first)
        return self._best_without(name, second if uses_first else first)

    @remembered
    def _targets(self, name: str, move: Move) -> tuple[str, ...]:
        kit, figures, seat = self.worth.kit, self._view.figures, self.worth.seat
        blockers, full = obstacles(kit, figures, seat)
        one_less = kit.has(figures, seat, "one_less")
        return fields_of(die_reach(self.worth.figures[name].at, move, blockers, one_less) & ~full)

    @remembered
    def _best(self, name: str, move: Move) -> float:
        return max(map(self.places(name).moving, self._targets(name, move)), default=0)

    @remembered
    def _best_without(self, name: str, move: Move) -> float:
        return max([self._best(other, move) for other in self._movable if other != name], default=0)

    def _rolling_again(self, index: int) -> float:
        """What it is worth to roll a die again: the mean of the best moves over its faces."""
        kept, faces = self._view.dice[1 - index], self.worth.kit.components.dice[index]
        if kept.used:
            return sum(self._best_without("", face.move) for face in faces) / len(faces)
        return sum(self._best_with_both(face.move, kept.move) for face in faces) / len(faces)

    def _best_with_both(self, one: Move, other: Move) -> float:
        options = [
            self._best(name, own) + (self._best_without(name, rest) if self._plans else 0)
            for name in self._movable
            for own, rest in ((one, other), (other, one))
        ]
        return max(options, default=0)

    def setting(self, name: str, field: str) -> float:
        """What it is worth to set any figure on a field, without the field acting."""
        figure = self.worth.figures[name]
        if figure.owner == self.worth.seat:
            places = self.places(name)
            return places.staying(field) - places.here
        hits, gain = self._bait(name)
        return (hits[field] - hits[figure.at]) * gain if gain else 0

    @remembered
    def _bait(self, name: str) -> tuple[dict[str, float], float]:
        """The reach of the seat's druid, and the gain in having a rival's figure within it."""
        druid = self.worth.figures[druid_of(self.worth.seat)]
        if druid not in self.worth.own:
            return {}, 0
        gain = self.places(druid.id).meeting(self.worth.figures[name])
        return self._odds.hits[druid.at], gain * self.worth.style.foresight / 2

    def _casting(self, spell: str, targets: Sequence[str]) -> float:
        worth = self.worth
        effect, keeping = worth.kit.cards[spell].effect, worth.spell(spell)
        match effect:
            case "harvest" | "rob":
                return worth.stealing(seat_of(targets[0]), 1) if targets else 1 + keeping
            case "peek":
                return worth.unseen.unknown(seat_of(targets[0])) / 4 - keeping
            case "banish":
                return worth.banishing(worth.figures[targets[0]]) - keeping
            case "wind":
                return self.places(targets[0]).moving(targets[1]) - 2 * keeping
            case "swap":
                one, other = (worth.figures[name] for name in targets)
                return self.setting(one.id, other.at) + self.setting(other.id, one.at) - keeping
        liking = worth.stakes.liking
        lead = 2 * liking[cast(Cult, targets[0])] - sum(liking.values())
        return lead if effect == "add_vote" else -lead
