"""The Adam optimiser, and the file in which the layers that it has fitted are kept."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_MOMENTUM, _SQUARE_MOMENTUM, _EPSILON = 0.9, 0.999, 1e-8


class Adam:
    """Changes some layers in place."""

    def __init__(self, layers: Sequence[Floats]) -> None:
        self._layers = layers
        self._means = [np.zeros_like(layer) for layer in layers]
        self._squares = [np.zeros_like(layer) for layer in layers]
        self._steps = 0

    def step(self, gradients: Sequence[Floats], rate: float, decay: float = 0) -> None:
        """Move each layer against its gradient, and shrink it by `rate` times `decay`."""
        self._steps += 1
        warm_up = (1 - _SQUARE_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        parts = zip(self._layers, self._means, self._squares, gradients, strict=True)
        for layer, mean, square, gradient in parts:
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SQUARE_MOMENTUM) * (gradient * gradient - square)
            # Averages of unused inputs would decay into subnormal numbers, which are very slow.
            mean[np.abs(mean) < _EPSILON**2] = 0
            np.maximum(square, _EPSILON**2, out=square)
            layer -= rate * (warm_up * mean / np.sqrt(square) + decay * layer)


def new_layer(inputs: int, width: int, spread: float, random: np.random.Generator) -> Floats:
    """Random weights, below a row of biases that are 0."""
    layer = random.normal(0, spread, (inputs + 1, width)).astype(np.float32)
    layer[0] = 0
    return layer


def gradient(signal: Floats, error: Floats) -> Floats:
    """The gradient of a layer, from the rows that went into it and the errors of its sums."""
    return np.vstack([error.sum(0), signal.T @ error])


def save(path: Path, layers: Sequence[Floats]) -> None:
    with path.open("wb") as file:
        np.savez(file, *[layer.astype(np.float16) for layer in layers])
