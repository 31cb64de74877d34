"""Fit the network of Merlins Erben to played games, by temporal differences."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from druiden.bots.network import WEIGHTS_FILE, Network, load, mean_of_rivals
from training.adam import Adam, Floats, gradient, new_layer, save
from training.druiden.games import PlayedGame, read
from training.druiden.lessons import Lessons

HIDDEN = (64, 32)
BATCH = 256
DECAY = 0.05
SHARE_PER_PASS = 0.5


class Schedule(NamedTuple):
    rate: float
    """The learning rate at the start. It falls to zero."""
    patience: Sequence[float]
    """Lambda in each pass."""
    confidence: float = 1
    """The factor on the log-odds at the end. Few games leave a network too sure of new ones."""


# A new network knows nothing, so it learns from the results alone, and then trusts itself more.
FROM_SCRATCH = Schedule(2e-3, [1, *(1 - np.geomspace(0.05, 0.4, 14)[1:]).tolist()])
GOING_ON = Schedule(5e-4, [0.9] * 6, confidence=0.82)


def new_network(inputs: int, random: np.random.Generator) -> Network:
    own, both = HIDDEN
    return Network(
        [
            new_layer(inputs, own, 0.1, random),
            new_layer(2 * own, both, 0.1, random),
            new_layer(both, 2, 0.05, random),
            new_layer(inputs, 2, 0, random),
        ]
    )


def gradients(network: Network, inputs: Floats, targets: Floats) -> list[Floats]:
    """The gradients of the cross-entropy, for targets of the shape (player, position, cult)."""
    _, second, last, _ = network.layers
    rows, both, hidden, chances = network.signals(inputs)
    error = (chances - targets).reshape(-1, 2) / inputs.shape[1]
    hidden_error = (error @ last[1:].T) * (hidden > 0)
    own, rivals = np.hsplit(hidden_error @ second[1:].T, 2)
    own_error = (own + mean_of_rivals(rivals, len(inputs))) * (both[:, : own.shape[1]] > 0)
    pairs = (rows, own_error), (both, hidden_error), (hidden, error), (rows, error)
    return [gradient(*pair) for pair in pairs]


def fit(
    network: Network, tables: Sequence[Lessons], schedule: Schedule, random: np.random.Generator
) -> None:
    adam, passes = Adam(network.layers), len(schedule.patience)
    for done, patience in enumerate(schedule.patience):
        targets = [lessons.targets(lessons.chances(network), patience) for lessons in tables]
        batches = []
        for table, lessons in enumerate(tables):
            positions = random.permutation(np.flatnonzero(~lessons.tried))
            positions = positions[: int(SHARE_PER_PASS * len(positions))]
            parts = np.array_split(positions, 1 + len(positions) // BATCH)
            batches += [(table, part) for part in parts]
        for place, index in enumerate(random.permutation(len(batches))):
            table, positions = batches[index]
            wanted = targets[table][positions].transpose(1, 0, 2)
            rate = schedule.rate * (1 - (done + place / len(batches)) / passes)
            adam.step(gradients(network, tables[table].batch(positions), wanted), rate, DECAY)
        print(f"pass {done + 1} of {passes}", flush=True)
    for layer in network.layers[-2:]:
        layer *= schedule.confidence


def by_table_size(games: Sequence[PlayedGame]) -> list[Lessons]:
    sizes = sorted({game.players for game in games})
    return [Lessons.of([game for game in games if game.players == size]) for size in sizes]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.druiden.fit", description=__doc__)
    parser.add_argument("games", type=Path, help="what training.druiden.games has written")
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of random ones")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="the weights file to write")
    options = parser.parse_args()
    tables = by_table_size(read(options.games))
    random = np.random.default_rng(options.seed)
    network = (
        load(options.start) if options.start else new_network(tables[0].inputs.shape[2], random)
    )
    fit(network, tables, GOING_ON if options.start else FROM_SCRATCH, random)
    save(options.out, network.layers)


if __name__ == "__main__":
    main()
