"""Fit Eladin's network by temporal differences: a position learns its worth from a later one."""

import argparse
import signal
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event

import numpy as np

from eladin.bots.network import WEIGHTS_FILE, Network, load
from training.adam import save
from training.eladin.arena import Arena
from training.eladin.model import Learner, new_network

HIDDEN = (128, 32)
BATCHES_PER_STEP = 4
LEARNING_RATE = 4e-4
STEPS_PER_REPORT = 500


def rates(steps: int, enough: Event) -> Iterator[float]:
    """Each step's learning rate: full for so many steps, then falling for half as many again."""
    done = 0
    while done < steps and not enough.is_set():
        done += 1
        yield LEARNING_RATE
    print(f"cooling down after --steps {done}", flush=True)
    yield from np.linspace(LEARNING_RATE, 0, done // 2, endpoint=False).tolist()


def fit(
    network: Network, schedule: Iterable[float], games: int, random: np.random.Generator
) -> None:
    learner, arena = Learner(network), Arena(network, games, random)
    for step, rate in enumerate(schedule, start=1):
        active, targets = arena.step()
        pairs = np.arange(len(targets)).reshape(2, -1)
        for first in range(BATCHES_PER_STEP):
            batch = pairs[:, first::BATCHES_PER_STEP].ravel()
            learner.learn(active.take(batch, axis=1), targets[batch], rate)
        if step % STEPS_PER_REPORT == 0:
            print(f"step {step}: {arena.finished} games", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.eladin.fit", description=__doc__)
    parser.add_argument("--steps", type=int, default=12000, help="Ctrl-C cuts them short")
    parser.add_argument("--games", type=int, default=768, help="games played side by side")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of random ones")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="the weights file to write")
    options = parser.parse_args()
    enough = Event()

    def cut_short(*_: object) -> None:
        enough.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, cut_short)
    random = np.random.default_rng(options.seed)
    network = load(options.start) if options.start else new_network(HIDDEN, random)
    fit(network, rates(options.steps, enough), options.games, random)
    save(options.out, network.layers)


if __name__ == "__main__":
    main()
