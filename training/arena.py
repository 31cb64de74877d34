"""Many games played side by side, one roll at a time, each starting anew when it ends."""

from typing import NamedTuple

import numpy as np

from eladin.state import TRIES
from eladin.track import GOAL, HOUSE, PIECES, SEATS, SIX
from training.boards import (
    EMPTY,
    Active,
    Flags,
    Indices,
    Small,
    active_inputs,
    after_moves,
    legal_moves,
    spare_in_house,
)
from training.model import Floats, Model

NOBODY, NETWORK, RANDOM, FRONT_RUNNER = range(4)

# Who sits at a table, and its share of all tables. The network sits in seat 0, and may in others.
TABLES = {
    "3 zufall": (0.30, (NETWORK, RANDOM, RANDOM, RANDOM)),
    "3 vorne": (0.42, (NETWORK, FRONT_RUNNER, FRONT_RUNNER, FRONT_RUNNER)),
    "mixed": (0.04, (NETWORK, RANDOM, NETWORK, FRONT_RUNNER)),
    "3 selves": (0.05, (NETWORK, NETWORK, NETWORK, NETWORK)),
    "2 selves": (0.03, (NETWORK, NETWORK, NETWORK, NOBODY)),
    "2 others, first": (0.02, (NETWORK, RANDOM, FRONT_RUNNER, NOBODY)),
    "2 others, middle": (0.02, (NETWORK, FRONT_RUNNER, NOBODY, RANDOM)),
    "2 others, last": (0.02, (NETWORK, NOBODY, RANDOM, FRONT_RUNNER)),
    "1 self": (0.04, (NETWORK, NOBODY, NETWORK, NOBODY)),
    "1 zufall": (0.03, (NETWORK, NOBODY, RANDOM, NOBODY)),
    "1 vorne": (0.03, (NETWORK, NOBODY, FRONT_RUNNER, NOBODY)),
}
_PIECE_AXIS = np.arange(len(PIECES))[:, None]


class Decisions(NamedTuple):
    """The positions that the network chose in one roll, and what it thought of them."""

    games: Indices
    seats: Small
    active: Active
    chances: Floats


class Endings(NamedTuple):
    games: Indices
    winners: Small


class Arena:
    def __init__(self, size: int, random: np.random.Generator) -> None:
        shares, players = zip(*TABLES.values(), strict=True)
        self.size = size
        self.tables = random.choice(len(TABLES), size, p=shares)
        self._random = random
        self._players = np.array(players, np.int8)[self.tables].T
        self._boards = np.zeros((SEATS, len(PIECES), size), np.int8)
        self._turn = np.zeros(size, np.int8)
        self._misses = np.zeros(size, np.int8)
        self._games = np.arange(size)
        self._begin(self._games)

    def play_roll(self, model: Model) -> tuple[Decisions, Endings]:
        """In every game the seat to act rolls and moves. An empty seat only passes."""
        own = self._boards[0]
        roll = self._random.integers(1, SIX + 1, self.size, np.int8)
        player = self._players[self._turn, self._games]
        legal = legal_moves(own, roll)
        liking = np.where(player == RANDOM, self._random.random(own.shape, np.float32), own)
        picks = np.where(legal, liking, -np.inf).argmax(0)

        choices = legal & ~spare_in_house(own)
        thinking = np.flatnonzero((player == NETWORK) & (choices.sum(0, dtype=np.int8) > 1))
        picks[thinking], decisions = self._think(model, thinking, choices[:, thinking], roll)

        self._boards = after_moves(self._boards, legal & (picks == _PIECE_AXIS), roll)
        ended = np.flatnonzero((self._boards[0] >= GOAL).all(0))
        endings = Endings(ended, self._turn[ended])
        self._pass_turn(roll)
        self._begin(ended)
        return decisions, endings

    def _think(
        self, model: Model, games: Indices, choices: Flags, roll: Small
    ) -> tuple[Indices, Decisions]:
        pieces, columns = np.nonzero(choices)
        rolls = roll[games[columns]]
        boards = self._boards.take(games[columns], axis=2)
        active = active_inputs(after_moves(boards, pieces == _PIECE_AXIS, rolls), rolls == SIX)
        chances = np.full(choices.shape, -1, np.float32)
        chances[choices] = model.chances(active)
        picks = chances.argmax(0)
        picked = np.zeros(len(games), np.intp)
        is_pick = picks[columns] == pieces
        picked[columns[is_pick]] = np.flatnonzero(is_pick)
        return picks, Decisions(games, self._turn[games], active[:, picked], chances.max(0))

    def _pass_turn(self, roll: Small) -> None:
        missed = (self._boards[0] == HOUSE).all(0)
        self._misses = (self._misses + 1) * missed % TRIES
        passing = (roll != SIX) & (self._misses == 0)
        self._turn = (self._turn + passing) % SEATS
        self._boards = np.where(passing, np.roll(self._boards, -1, axis=0), self._boards)

    def _begin(self, games: Indices) -> None:
        turn = self._random.integers(0, SEATS, len(games))
        seats = (turn + np.arange(SEATS)[:, None]) % SEATS
        empty = self._players[seats, games] == NOBODY
        self._boards[:, :, games] = np.where(empty, EMPTY, HOUSE)[:, None]
        self._turn[games] = turn
        self._misses[games] = 0
