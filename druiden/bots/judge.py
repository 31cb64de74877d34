"""The judge of Merlins Erben, and the bot that plays what it rates best."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from druiden.bots.draws import redrawn
from druiden.bots.odds import Odds
from druiden.bots.reasons import comparison, reason
from druiden.bots.scorer import Scorer
from druiden.bots.styles import HARD
from druiden.bots.worth import Worth
from druiden.rules.components import Components
from druiden.rules.engine import DruidRules
from druiden.rules.state import Question, State, Turn, View
from druiden.text import review
from tafelrunde.game import Bot, Chances, Event, Judge, Rating, Refusal, Rules, Viewer, every_way

if TYPE_CHECKING:
    from druiden.bots.chances import Estimator

TRAINED_FOR = "4461efb9e0585d25"
"""The `fingerprint` of the components with which the shipped network has learnt."""


def fingerprint(components: Components) -> str:
    return hashlib.sha256(msgspec.json.encode(components)).hexdigest()[:16]


class DruidJudge(Judge[State, View]):
    def __init__(self, components: Components) -> None:
        self._rules = DruidRules(components)
        self._kit = self._rules.kit
        self._odds = Odds(self._kit)
        self.rough = fingerprint(components) != TRAINED_FOR

    @cached_property
    def _estimator(self) -> "Estimator":
        from druiden.bots.chances import Estimator  # imports numpy, which is slow

        return Estimator(self._rules, self._odds)

    def scorer(self, view: View) -> Scorer:
        """The rules of thumb for a view."""
        return Scorer(Worth(self._kit, HARD, view), self._odds)

    def chances(self, states: Sequence[State]) -> Sequence[Chances]:
        return self._estimator.chances(states)

    def set_ups(self, state: State) -> Sequence[State]:
        return [
            replace(state, first=seat, turn=Turn(seat, 1), question=Question("enter", (seat,)))
            for seat, hand in enumerate(state.hands)
            if hand is not None
        ]

    def outcomes(
        self, rules: Rules[State, View], state: State, seat: int, line: str
    ) -> Sequence[tuple[float, State]]:
        outcomes: defaultdict[State, float] = defaultdict(float)
        for rolled, step in every_way(lambda chance: rules.act(state, seat, line, chance)):
            assert not isinstance(step, Refusal)
            for drawn, after in redrawn(self._kit, step):
                outcomes[after] += rolled * drawn
        return [(probability, after) for after, probability in outcomes.items()]

    def rate(self, view: View, legal: Sequence[str]) -> Sequence[Rating]:
        from druiden.bots.rating import rate

        return rate(self.scorer(view), self._estimator, legal, self.rough)

    def describe(self, view: View, line: str, viewer: Viewer) -> str:
        return review.describe(self._kit, view, line, viewer)

    def why(self, view: View, played: str, better: str) -> str:
        return comparison(self.scorer(view), played, better)

    def recount(self, events: Sequence[Event], later: Sequence[Event], viewer: Viewer) -> str:
        return review.recount(self._kit, events, later, viewer)


@dataclass(eq=False)
class Trained(Bot[View]):
    """`schwer` with the shipped components."""

    _judge: DruidJudge

    def choose(self, view: View, legal: Sequence[str], random: Random) -> str:
        lines = view.choices if view.begun else legal
        if len(lines) == 1:
            return lines[0]
        ratings = dict(zip(legal, self._judge.rate(view, legal), strict=True))
        best = max(ratings[line].chance for line in lines)
        return random.choice([line for line in lines if ratings[line].chance == best])

    def reason(self, view: View, line: str) -> str:
        return reason(self._judge.scorer(view), line)
