"""Paired play-outs of Eladin: what one move wins more often than another, with the same dice."""

import numpy as np

from eladin.bots.features import EMPTY
from eladin.bots.network import shipped_network
from eladin.outlook import option
from eladin.rules import PIECE_OF
from eladin.state import State, next_seat
from eladin.track import GOAL, PIECES, SIX
from training.eladin.twins import Twins
from training.playouts import Fork


def gains(forks: list[Fork], pairs: int, seed: int) -> list[float]:
    """For each fork, the wins after the better line less those after the played one, per pair."""
    moves = [(fork.state, fork.better) for fork in forks] + [(f.state, f.played) for f in forks]
    teams = [option(state, PIECE_OF[line]).played(state.pieces) for state, line in moves]
    nobody = (EMPTY,) * len(PIECES)
    boards = np.array([[team or nobody for team in each] for each in teams], np.int8)
    turn = np.array([_next_to_roll(state) for state, _ in moves]).repeat(pairs)
    boards = boards.transpose(1, 2, 0).repeat(pairs, axis=2)
    twins = Twins(shipped_network(), boards, turn, np.random.default_rng(seed))
    while not twins.over().all():
        twins.play_turn()
    seats = np.array([fork.seat for fork in forks] * 2).repeat(pairs)
    won = twins.boards[seats, :, np.arange(len(seats))].min(1) >= GOAL
    better, played = won.reshape(2, len(forks), pairs).mean(2)
    return list(map(float, better - played))


def _next_to_roll(state: State) -> int:
    seat, _, roll = state.question()
    return seat if roll == SIX else next_seat(state.pieces, seat)
