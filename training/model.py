"""The network in numpy, with its gradient and the Adam optimiser."""

from collections.abc import Sequence
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from eladin.bots.features import inputs
from eladin.bots.network import SCALE, StoredLayer
from training.boards import Active

Floats = NDArray[np.float32]

LEVEL_WEIGHT = 0.2
"""How much an error that twins share counts, against one in the difference between them."""

_LIMIT = np.iinfo(np.int16).max / SCALE
_FIRST_SPREAD = 0.05
_MOMENTUM, _SQUARE_MOMENTUM, _EPSILON = 0.9, 0.999, 1e-8


class Model:
    """Each layer is one matrix: the biases in row 0, then a row for each input."""

    def __init__(self, hidden: Sequence[int], random: np.random.Generator) -> None:
        self.layers: list[Floats] = []
        for depth, (rows, width) in enumerate(pairwise((inputs().count, *hidden, 1))):
            # A quiet first layer leaves little noise on inputs that are seldom on.
            spread = np.sqrt(2 / rows) if depth else _FIRST_SPREAD
            layer = random.normal(0, spread, (rows + 1, width)).astype(np.float32)
            layer[0] = 0
            self.layers.append(layer)
        self._means = [np.zeros_like(layer) for layer in self.layers]
        self._squares = [np.zeros_like(layer) for layer in self.layers]
        self._steps = 0

    def chances(self, active: Active) -> Floats:
        """For each position, the chance that the seat that has just moved will win."""
        return _sigmoid(self._forward(active)[-1][:, 0])

    def learn(self, active: Active, targets: Floats, rate: float) -> None:
        """One step towards the targets, in which the second half are the twins of the first."""
        *signals, output = self._forward(active)
        twins = (_sigmoid(output[:, 0]) - targets).reshape(2, -1)
        error = (twins - (1 - LEVEL_WEIGHT) * twins.mean(0)).reshape(-1, 1) / len(targets)
        self._steps += 1
        for depth in reversed(range(len(self.layers))):
            gradient = np.vstack([error.sum(0), signals[depth].T @ error])
            if depth:
                error = (error @ self.layers[depth][1:].T) * (signals[depth] > 0)
            self._adam(depth, gradient, rate)

    def export(self) -> bytes:
        """The weights file, for `eladin.bots.network.Network`."""
        stored = [
            StoredLayer(layer.shape[1], np.rint(layer * SCALE).astype("<i2").tobytes())
            for layer in self.layers
        ]
        return msgspec.msgpack.encode(stored)

    def _forward(self, active: Active) -> list[Floats]:
        """What goes into each layer, and what comes out of the last."""
        signals = [_dense(active)]
        for layer in self.layers:
            sums = signals[-1] @ layer[1:] + layer[0]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return signals

    def _adam(self, depth: int, gradient: Floats, rate: float) -> None:
        layer, mean, square = self.layers[depth], self._means[depth], self._squares[depth]
        mean += (1 - _MOMENTUM) * (gradient - mean)
        square += (1 - _SQUARE_MOMENTUM) * (gradient * gradient - square)
        # Averages of unused inputs would decay into subnormal numbers, which are very slow.
        mean[np.abs(mean) < _EPSILON**2] = 0
        np.maximum(square, _EPSILON**2, out=square)
        warm_up = (1 - _SQUARE_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        layer -= rate * warm_up * mean / np.sqrt(square)
        np.clip(layer, -_LIMIT, _LIMIT, out=layer)


def _dense(active: Active) -> Floats:
    """How often each input is on, as (position, input)."""
    positions, columns = active.shape[1], inputs().count + 1
    dense = np.zeros(positions * columns, np.float32)
    np.add.at(dense, (active + columns * np.arange(positions)).ravel(), np.float32(1))
    return dense.reshape(positions, columns)[:, :-1]


def _sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances
