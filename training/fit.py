"""Fit the network by temporal differences: play a round of rolls, learn from it, and repeat."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import eladin.bots
from eladin.bots.network import WEIGHTS_FILE
from eladin.track import SEATS
from training.arena import TABLES, Arena, Decisions, Endings
from training.boards import Active
from training.model import Floats, Model

HIDDEN = (128, 32)
ROLLS_PER_ROUND = 160
BATCH = 1024
LEARNING_RATE = 1e-3
TRACE_DECAY = 0.5
"""The lambda of TD(lambda): how much of a target comes from beyond the seat's next decision."""
REPORTS = 20

History = Sequence[tuple[Decisions, Endings]]


def lessons(history: History, games: int) -> tuple[Active, Floats]:
    """Each chosen position with its lambda-return, but for those whose sequel is still unplayed."""
    outlook = np.full((SEATS, games), np.nan, np.float32)
    positions, targets = [], []
    for decisions, endings in reversed(history):
        outlook[:, endings.games] = np.arange(SEATS)[:, None] == endings.winners
        later = outlook[decisions.seats, decisions.games]
        known = ~np.isnan(later)
        positions.append(decisions.active[:, known])
        targets.append(later[known])
        blend = decisions.chances + TRACE_DECAY * (later - decisions.chances)
        outlook[decisions.seats, decisions.games] = np.where(known, blend, decisions.chances)
    return np.concatenate(positions, axis=1), np.concatenate(targets)


def fit(rounds: int, games: int, seed: int) -> Model:
    random = np.random.default_rng(seed)
    model, arena = Model(HIDDEN, random), Arena(games, random)
    outcomes: list[Endings] = []
    for done in range(rounds):
        history = [arena.play_roll(model) for _ in range(ROLLS_PER_ROUND)]
        positions, targets = lessons(history, games)
        order = random.permutation(len(targets))
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            model.learn(positions[:, batch], targets[batch], LEARNING_RATE * (1 - done / rounds))
        outcomes += [endings for _, endings in history]
        if (done + 1) % max(1, rounds // REPORTS) == 0:
            print(f"round {done + 1}: {_win_rates(arena, outcomes)}", flush=True)
            outcomes.clear()
    return model


def _win_rates(arena: Arena, outcomes: Sequence[Endings]) -> str:
    tables = arena.tables[np.concatenate([endings.games for endings in outcomes])]
    won = np.concatenate([endings.winners for endings in outcomes]) == 0
    rates = [
        f"{name} {won[tables == table].mean():.1%}"
        for table, name in enumerate(TABLES)
        if table in tables
    ]
    return f"{len(won)} games; won against {'; '.join(rates) or 'nobody yet'}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.fit", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="how long to train")
    parser.add_argument("--games", type=int, default=4096, help="games played side by side")
    parser.add_argument("--seed", type=int, default=1)
    shipped = Path(eladin.bots.__file__).with_name(WEIGHTS_FILE)
    parser.add_argument("--out", type=Path, default=shipped, help="the weights file to write")
    options = parser.parse_args(arguments)
    options.out.write_bytes(fit(options.rounds, options.games, options.seed).export())


if __name__ == "__main__":
    main()
