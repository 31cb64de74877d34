"""The network that gives each player's chance to win, and the file that holds its weights."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from druiden.bots.board_inputs import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


class Signals(NamedTuple):
    """What goes into each layer, with a row for each player of each position."""

    inputs: Floats
    own_and_rivals: Floats
    hidden: Floats
    chances: Floats
    """As (player, position, cult): the chance that this player wins under this cult."""


class Network:
    """Rates each player alone, and then beside the mean of the rivals, with the same weights.

    So it serves any number of players. A layer is one matrix with its biases in row 0.
    """

    def __init__(self, layers: Sequence[Floats]) -> None:
        self.layers = layers

    def signals(self, inputs: Floats) -> Signals:
        """Run the network on inputs of the shape (player, position, input)."""
        first, second, last, shortcut = self.layers
        players, rows = len(inputs), inputs.reshape(-1, inputs.shape[2])
        own = np.maximum(rows @ first[1:] + first[0], 0)
        both = np.concatenate([own, mean_of_rivals(own, players)], axis=1)
        hidden = np.maximum(both @ second[1:] + second[0], 0)
        odds = hidden @ last[1:] + last[0] + rows @ shortcut[1:] + shortcut[0]
        odds = odds.reshape(players, -1, 2)
        odds = np.exp(odds - odds.max(0).max(1, keepdims=True))
        return Signals(rows, both, hidden, odds / odds.sum(0).sum(1, keepdims=True))


def mean_of_rivals(rows: Floats, players: int) -> Floats:
    by_player = rows.reshape(players, -1, rows.shape[1])
    means: Floats = (by_player.sum(0) - by_player) / (players - 1)
    return means.reshape(rows.shape)


def winners(scores: Floats) -> Floats:
    """From scores as (cult, player, position), each player's share of the win under that cult."""
    best = (scores == scores.max(1, keepdims=True)).astype(np.float32)
    shares: Floats = best / best.sum(1, keepdims=True)
    return shares


def load(path: Path) -> Network:
    with np.load(path) as stored:
        return Network([stored[name].astype(np.float32) for name in stored.files])


@cache
def shipped_network() -> Network:
    return load(WEIGHTS_FILE)
