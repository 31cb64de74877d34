"""Played games as the network's inputs, with what each position turned out to be worth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from druiden.bots.board_inputs import BoardInputs, Floats
from druiden.bots.hand_inputs import HandInputs
from druiden.bots.network import Network, winners
from druiden.bots.odds import Odds
from druiden.rules.components import CULTS
from training.druiden.games import RULES, PlayedGame

_BOARDS, _HANDS = BoardInputs(RULES.kit, Odds(RULES.kit)), HandInputs(RULES.kit)
_BATCH = 2048


@dataclass
class Lessons:
    """All positions of some games with the same number of players, game after game."""

    inputs: NDArray[np.float16]
    """As (position, player, input)."""
    tried: NDArray[np.bool_]
    """Whether the line that was played in a position was chosen by lot."""
    lengths: NDArray[np.intp]
    results: Floats
    """As (game, player, cult): the share of the win."""

    @classmethod
    def of(cls, games: Sequence[PlayedGame]) -> "Lessons":
        inputs, tried, results = zip(*map(_lesson, games), strict=True)
        lengths = np.array([len(game.lines) for game in games])
        return cls(np.concatenate(inputs), np.concatenate(tried), lengths, np.stack(results))

    def batch(self, positions: NDArray[np.intp] | slice) -> Floats:
        """The inputs of these positions, as the network takes them."""
        return self.inputs[positions].transpose(1, 0, 2).astype(np.float32, order="C")

    def chances(self, network: Network) -> Floats:
        """What the network says of each position, as (position, player, cult)."""
        batches = (slice(start, start + _BATCH) for start in range(0, len(self.inputs), _BATCH))
        rated = [network.signals(self.batch(batch)).chances for batch in batches]
        return np.concatenate(rated, axis=1).transpose(1, 0, 2)

    def targets(self, chances: Floats, patience: float) -> Floats:
        """The returns of TD(lambda), with `patience` for lambda.

        What follows a line that was chosen by lot says nothing about the positions before it.
        """
        targets, later = np.empty_like(chances), self.results.copy()
        ends = self.lengths.cumsum()
        for back in range(1, self.lengths.max() + 1):
            games = np.flatnonzero(self.lengths >= back)
            at = ends[games] - back
            targets[at] = np.where(self.tried[at, None, None], chances[at], later[games])
            later[games] = patience * targets[at] + (1 - patience) * chances[at]
        return targets


def _lesson(game: PlayedGame) -> tuple[NDArray[np.float16], NDArray[np.bool_], Floats]:
    states = list(game.states())
    boards = np.stack([_BOARDS.of(state).rows for state in states], axis=1)
    hands = [[_HANDS.counts(s.hands[seat]) for s in states] for seat in range(game.players)]
    inputs, scores = _HANDS.joined(boards, np.array(hands, np.float32))
    outcome = states[-1].outcome
    assert outcome is not None
    result = winners(scores)[:, :, -1].T * np.array([cult == outcome.cult for cult in CULTS])
    tried = np.isin(np.arange(len(game.lines)), game.tried)
    return inputs[:, :-1].transpose(1, 0, 2).astype(np.float16), tried, result
