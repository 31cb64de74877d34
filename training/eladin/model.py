"""How Eladin's network learns from a game and its twin."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from eladin.bots.features import Active, inputs
from eladin.bots.network import Floats, Network, sigmoid
from training.adam import Adam, gradient, new_layer

LEVEL_WEIGHT = 0.3
"""How much an error that twins share counts, against one in the difference between them."""

_FIRST_SPREAD = 0.05


def new_network(hidden: Sequence[int], random: np.random.Generator) -> Network:
    shapes = enumerate(pairwise((inputs().count - 1, *hidden, 1)))
    # A quiet first layer leaves little noise on inputs that are seldom on.
    return Network(
        [
            new_layer(rows, width, np.sqrt(2 / rows) if depth else _FIRST_SPREAD, random)
            for depth, (rows, width) in shapes
        ]
    )


class Learner:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._adam = Adam(network.layers)

    def learn(self, active: Active, targets: Floats, rate: float) -> None:
        """One step towards the targets, in which the second half are the twins of the first."""
        layers = self._network.layers
        *signals, output = self._network.signals(active)
        twins = (sigmoid(output[:, 0]) - targets).reshape(2, -1)
        error = (twins - (1 - LEVEL_WEIGHT) * twins.mean(0)).reshape(-1, 1) / len(targets)
        gradients = []
        for depth in reversed(range(len(layers))):
            gradients.append(gradient(signals[depth], error))
            if depth:
                error = (error @ layers[depth][1:].T) * (signals[depth] > 0)
        self._adam.step(gradients[::-1], rate)
