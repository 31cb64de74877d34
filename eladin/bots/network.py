"""The network that gives each seat's chance to win, and the file that holds its weights."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from eladin.bots.features import EMPTY, UNUSED, Active, Indices, Small, inputs, seen_from
from eladin.track import GOAL, SEATS

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


class Network:
    """Sparse inputs and rectified hidden layers. A layer is one matrix with its biases in row 0."""

    def __init__(self, layers: Sequence[Floats]) -> None:
        self.layers = layers

    def chances(self, boards: Small, turn: Indices) -> Floats:
        """Each seat's chance to win, as (seat, position), while the seat `turn` is to roll."""
        seats, games = np.nonzero(boards[:, 0] != EMPTY)
        active = inputs().of(seen_from(boards, games, seats), (turn[games] - seats) % SEATS)
        chances = np.zeros((SEATS, len(turn)), np.float32)
        chances[seats, games] = self.own_chances(active)
        arrived = (boards >= GOAL).all(1)
        chances = np.where(arrived.any(0), arrived, chances)
        chances /= chances.sum(0)
        return chances

    def own_chances(self, active: Active) -> Floats:
        """The chance of the seat from which each position is seen, as that seat alone rates it."""
        return sigmoid(self.signals(active)[-1][:, 0])

    def signals(self, active: Active) -> list[Floats]:
        """What goes into each layer, and what comes out of the last."""
        signals = [_dense(active)]
        for layer in self.layers:
            sums = signals[-1] @ layer[1:] + layer[0]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return signals


def sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances


def _dense(active: Active) -> Floats:
    """How often each input is on, as (position, input)."""
    positions, columns = active.shape[1], inputs().count
    dense = np.zeros(positions * columns, np.float32)
    np.add.at(dense, (active + columns * np.arange(positions)).ravel(), np.float32(1))
    return dense.reshape(positions, columns)[:, UNUSED + 1 :]


def load(path: Path) -> Network:
    with np.load(path) as stored:
        return Network([stored[name].astype(np.float32) for name in stored.files])


@cache
def shipped_network() -> Network:
    return load(WEIGHTS_FILE)
