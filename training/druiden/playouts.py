"""Paired play-outs of Merlins Erben: what one line wins more often than another.

Both get the same newly shuffled decks and the same dice. The rules of thumb play them, which are
five times as fast as `schwer` and owe nothing to the network.
"""

from random import Random

from druiden.rules.state import State
from tafelrunde.game import Chance, Refusal
from training.druiden.games import RULES, RULES_OF_THUMB
from training.playouts import Fork


def gains(forks: list[Fork], pairs: int, seed: int) -> list[float]:
    """For each fork, the wins after the better line less those after the played one, per pair."""
    found = []
    for number, fork in enumerate(forks):
        seeds = [f"play-out {seed} {number} {pair}" for pair in range(pairs)]
        wins = [_won(fork, fork.better, each) - _won(fork, fork.played, each) for each in seeds]
        found.append(sum(wins) / pairs)
    return found


def _won(fork: Fork, line: str, seed: str) -> float:
    state, random = RULES.reseed(fork.state, Chance(seed.encode())).state, Random(seed)
    state = _act(state, fork.seat, line, seed)
    while turn := RULES.turn(state):
        line, *others = legal = RULES.legal(state, turn[0])
        if others:
            line = RULES_OF_THUMB.choose(RULES.view(state, turn[0]), legal, random)
        state = _act(state, turn[0], line, seed)
    assert state.outcome is not None
    return (fork.seat in state.outcome.winners) / len(state.outcome.winners)


def _act(state: State, seat: int, line: str, seed: str) -> State:
    # Each turn has dice of its own, so that a pair stays in step whatever else draws chance.
    salt = f"{state.turn.round} {seat} {line.split()[0]}"
    step = RULES.act(state, seat, line, Chance(seed.encode(), salt.encode()))
    assert not isinstance(step, Refusal)
    return step.state
