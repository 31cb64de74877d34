"""The chances along a game, and what chance did to them."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from tafelrunde.game import Chances
from tafelrunde.play.analysis.position import judge_of
from tafelrunde.play.edition import Edition

Outcomes = Sequence[tuple[float, Any]]
"""The states that a step could have led to, each with its probability."""


def set_ups(edition: Edition, state: Any) -> Outcomes:
    states = judge_of(edition).set_ups(state)
    return [(1 / len(states), each) for each in states]


def chances_and_luck(
    edition: Edition, steps: Sequence[tuple[Any, Outcomes]]
) -> list[tuple[Chances, Chances]]:
    """For each state and the outcomes of which it was one: its chances, and those less the mean."""
    steps = [(state, outcomes if outcomes[1:] else ()) for state, outcomes in steps]
    states = [each for state, outcomes in steps for each in (state, *(s for _, s in outcomes))]
    rated, found = iter(judge_of(edition).chances(states)), []
    for _, outcomes in steps:
        actual, *possible = islice(rated, 1 + len(outcomes))
        luck = [0.0] * len(actual)
        for (probability, _), chances in zip(outcomes, possible, strict=True):
            for seat, chance in enumerate(chances):
                luck[seat] += probability * (actual[seat] - chance)
        found.append((actual, tuple(luck)))
    return found
