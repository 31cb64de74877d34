"""Fit the network by temporal differences: each position learns its worth from the next one."""

import argparse
import signal
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event

import numpy as np

import eladin.bots
from eladin.bots.network import WEIGHTS_FILE
from training.arena import TABLES, Arena
from training.model import Model

HIDDEN = (128, 32)
BATCHES_PER_STEP = 4
LEARNING_RATE = 8e-4
STEPS_PER_REPORT = 500


def rates(steps: int, enough: Event) -> Iterator[float]:
    """Each step's learning rate: full for so many steps, then falling for half as many again."""
    done = 0
    while done < steps and not enough.is_set():
        done += 1
        yield LEARNING_RATE
    print(f"cooling down after --steps {done}", flush=True)
    yield from np.linspace(LEARNING_RATE, 0, done // 2, endpoint=False).tolist()


def fit(schedule: Iterable[float], games: int, seed: int) -> Model:
    random = np.random.default_rng(seed)
    model, arena = Model(HIDDEN, random), Arena(games, random)
    for step, rate in enumerate(schedule, start=1):
        active, targets = arena.step(model)
        for first in range(BATCHES_PER_STEP):
            batch = slice(first, None, BATCHES_PER_STEP)
            model.learn(active[:, batch], targets[batch], rate)
        if step % STEPS_PER_REPORT == 0:
            print(f"step {step}: {_win_rates(arena)}", flush=True)
            arena.outcomes[:] = 0
    return model


def _win_rates(arena: Arena) -> str:
    rates = [
        f"{name} {won / (lost + won):.1%}"
        for name, (lost, won) in zip(TABLES, arena.outcomes, strict=True)
        if lost + won
    ]
    return f"{arena.outcomes.sum()} games; won against {'; '.join(rates) or 'nobody yet'}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.fit", description=__doc__)
    parser.add_argument("--steps", type=int, default=12000, help="Ctrl-C cuts them short")
    parser.add_argument("--games", type=int, default=2048, help="games played side by side")
    parser.add_argument("--seed", type=int, default=1)
    shipped = Path(eladin.bots.__file__).with_name(WEIGHTS_FILE)
    parser.add_argument("--out", type=Path, default=shipped, help="the weights file to write")
    options = parser.parse_args()
    enough = Event()

    def cut_short(*_: object) -> None:
        enough.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, cut_short)
    model = fit(rates(options.steps, enough), options.games, options.seed)
    options.out.write_bytes(model.export())


if __name__ == "__main__":
    main()
