"""The network's inputs that follow from the hands: scores, potions, spells and the likely vote.

Hands are arrays whose last axis counts the copies of each card, in the order of `Kit.cards`.
"""

from collections.abc import Iterable
from typing import get_args

import numpy as np

from druiden.bots.board_inputs import (
    ASKED,
    COUNTED,
    DRUID_RUNS,
    KINDS,
    MAY_CAST,
    MOON_POINTS,
    POINTS_PER_UNIT,
    SEALED,
    SUN_LEAD,
    SUN_POINTS,
    VOTES,
    VOTES_PER_UNIT,
    VOTING,
    Floats,
)
from druiden.rules.components import CULTS, Effect
from druiden.rules.kit import Kit

_EFFECTS: tuple[Effect, ...] = get_args(Effect)
_RUNOFF = ASKED + KINDS.index("runoff")


class HandInputs:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        cards = kit.cards.values()

        def table(columns: Iterable[Iterable[float]]) -> Floats:
            return np.array([list(column) for column in columns], np.float32)

        self._points = table((c.value * (c.cult in (cult, None)) for c in cards) for cult in CULTS)
        plants = table((card.cult == cult for card in cards) for cult in CULTS)
        self._mistletoes = plants * table([(card.name == kit.mistletoe for card in cards)])
        self._herbs = plants - self._mistletoes
        self._effects = table((card.effect == effect for card in cards) for effect in _EFFECTS)
        self._most_potions = next(plant.count for plant in kit.components.plants if plant.mistletoe)

    def counts(self, cards: Iterable[str] | None) -> list[int]:
        """One hand, as the number of copies of each card."""
        counts, rank = [0] * len(self._kit.rank), self._kit.rank
        for card in cards or ():
            counts[rank[card]] += 1
        return counts

    def joined(self, boards: Floats, hands: Floats) -> tuple[Floats, Floats]:
        """All inputs as (player, position, input), and the scores as (cult, player, position).

        Both arguments have the axes player and position first.
        """
        kit, shape = self._kit, hands.shape[:2]
        cards = hands.reshape(-1, hands.shape[2]).T

        def summed(table: Floats, held: Floats = cards) -> Floats:
            return (table @ held).reshape(-1, *shape)

        needed, mistletoes = kit.numbers.potion_kinds, summed(self._mistletoes)
        potions = np.zeros_like(mistletoes)
        for count in range(self._most_potions, 0, -1):
            herbs = summed(self._herbs, np.minimum(cards, count))
            potions += (herbs >= count * needed) & (mistletoes >= count)
        kinds, mistletoes = np.minimum(herbs, needed), np.minimum(mistletoes, 1)
        figures = np.rint(
            POINTS_PER_UNIT * np.stack([boards[..., SUN_POINTS], boards[..., MOON_POINTS]])
        )
        scores = summed(self._points) + kit.points.potion * potions + figures
        effects = summed(self._effects)
        gaps = scores - _best_of_others(scores)
        shares = np.exp((scores - scores.max(1, keepdims=True)) / 12)
        shares /= shares.sum(1, keepdims=True)
        spells = effects[_EFFECTS.index("add_vote")] + effects[_EFFECTS.index("strike_vote")]
        more = [
            scores / (2 * POINTS_PER_UNIT),
            gaps / POINTS_PER_UNIT,
            np.tanh(gaps / 10),
            shares,
            potions,
            mistletoes,
            kinds / needed,
            kinds + mistletoes == needed,
            effects,
            cards.sum(0).reshape(1, *shape) / 8,
            _vote(boards, scores, shares, potions.sum(0), spells),
        ]
        inputs = np.concatenate(more, dtype=np.float32).transpose(1, 2, 0)
        return np.concatenate([boards, inputs], axis=2), scores


def _best_of_others(scores: Floats) -> Floats:
    ranked = np.sort(scores, axis=1)
    best: Floats = np.where(scores == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
    return best


def _vote(
    boards: Floats, scores: Floats, shares: Floats, potions: Floats, spells: Floats
) -> Floats:
    """How each player leans, and what the vote would come to if all followed their leaning."""
    lean = np.tanh((scores[0] - scores[1]) / 15)
    counted, runoff = boards[..., COUNTED], boards[..., _RUNOFF].max(0)
    votes = VOTES_PER_UNIT * boards[..., VOTES] + potions
    votes = np.where(
        runoff, boards[..., _RUNOFF], votes * (1 - boards[..., SEALED]) * (1 - counted)
    )
    votes += spells * (1 - runoff) * (1 - counted + boards[..., MAY_CAST])
    lead = VOTES_PER_UNIT * boards[..., SUN_LEAD] + (votes * lean).sum(0)
    doubt = np.sqrt(0.3 + (votes**2 * (1 - lean**2)).sum(0) + 3 * (1 - boards[..., VOTING]))
    sun = np.tanh(lead / doubt)
    latecomers = (boards[..., DRUID_RUNS] * lean).sum(0) * (1 - boards[..., VOTING])
    share = (shares[0] * (1 + sun) + shares[1] * (1 - sun)) / 2
    return np.stack(
        [lean, votes / VOTES_PER_UNIT, lead / 6, sun, latecomers / 2, share, lean * sun]
    )
