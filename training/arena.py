"""Many games played side by side, each with a twin that shows what another move would have done.

A choice changes the chance of winning by far less than the next rolls do. So at each choice the
twin takes another move and then gets the same dice. Between the two, most of the luck cancels out.
"""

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


class Lesson(NamedTuple):
    """Positions with their worth one roll of seat 0 later: first all games, then their twins."""

    active: Active
    targets: Floats


class Candidates(NamedTuple):
    """The positions that a roll can lead to, or the unchanged one if it allows no move."""

    boards: Small
    chances: Floats
    """The chance of winning after each move, as (piece, game). -1 if a piece offers none."""
    columns: Indices
    """As (piece, game): where in `boards` that move stands."""


class Arena:
    """Plays many games at once, and restarts those that end. Each step ends as seat 0 moves."""

    def __init__(self, size: int, random: np.random.Generator) -> None:
        shares, players = zip(*TABLES.values(), strict=True)
        self._size = size
        self._random = random
        self._tables = random.choice(len(TABLES), size, p=shares)
        self._players = np.array(players, np.int8)[np.tile(self._tables, 2)].T
        empty = np.repeat(self._players[:, None] == NOBODY, len(PIECES), axis=1)
        self._opening = np.where(empty, EMPTY, HOUSE).astype(np.int8)
        self._boards = self._opening.copy()
        self._again = np.zeros(2 * size, np.bool_)
        self.outcomes = np.zeros((len(TABLES), 2), np.int64)
        """For each kind of table, the games that seat 0 has lost and won."""

    def step(self, model: Model) -> Lesson:
        """Play on until seat 0 has rolled and moved once more."""
        before = active_inputs(self._boards, self._again)
        for seat in range(1, SEATS):
            self._play_turn(model, seat)
        games = np.arange(2 * self._size)
        roll = self._roll(self._boards[0], games)
        moves = _candidates(model, self._boards, roll)
        picks = moves.chances.argmax(0)
        after = moves.boards.take(moves.columns[picks, games], axis=2)
        lost = (self._boards[1:] >= GOAL).all(1).any(0)
        won = (after[0] >= GOAL).all(0) & ~lost
        targets = np.where(won | lost, won, moves.chances.max(0))

        self._boards, self._again = after, roll == SIX
        self._fork(moves, picks[: self._size], twin_over=(won | lost)[self._size :])
        self._restart(np.flatnonzero((won | lost)[: self._size]), won)
        return Lesson(before, targets)

    def _play_turn(self, model: Model, seat: int) -> None:
        games = np.flatnonzero(~self._again & (self._players[seat] != NOBODY))
        while len(games):
            boards = np.roll(self._boards.take(games, axis=2), -seat, axis=0)
            own, player = boards[0], self._players[seat, games]
            roll = self._roll(own, games)
            legal = legal_moves(own, roll)
            whims = self._random.random((len(PIECES), self._size), np.float32)
            liking = np.where(player == RANDOM, whims.take(games, axis=1, mode="wrap"), own)
            thinking = np.flatnonzero((player == NETWORK) & (legal.sum(0, dtype=np.int8) > 1))
            if len(thinking):
                moves = _candidates(model, boards.take(thinking, axis=2), roll[thinking])
                liking[:, thinking] = moves.chances
            moving = legal & (np.where(legal, liking, -np.inf).argmax(0) == _PIECE_AXIS)
            self._boards[:, :, games] = np.roll(after_moves(boards, moving, roll), seat, axis=0)
            games = games[roll == SIX]

    def _roll(self, own: Small, games: Indices) -> Small:
        """Roll the same die for a game and its twin. A full house gets the best of its tries."""
        dice = self._random.integers(1, SIX + 1, (TRIES, self._size), np.int8)
        dice = dice.take(games, axis=1, mode="wrap")
        roll: Small = np.where((own == HOUSE).all(0), dice.max(0), dice[0])
        return roll

    def _fork(self, moves: Candidates, picks: Indices, twin_over: Flags) -> None:
        """Where a game had a choice, its twin goes on from one of the moves not taken."""
        offered = moves.chances[:, : self._size] >= 0
        others = offered & (picks != _PIECE_AXIS)
        games = np.flatnonzero(others.any(0) | twin_over)
        pieces = (others * self._random.random(others.shape) + offered).argmax(0)[games]
        self._boards[:, :, games + self._size] = moves.boards[:, :, moves.columns[pieces, games]]
        self._again[games + self._size] = self._again[games]

    def _restart(self, games: Indices, won: Flags) -> None:
        np.add.at(self.outcomes, (self._tables[games], won[games].astype(np.intp)), 1)
        both = np.concatenate([games, games + self._size])
        self._boards[:, :, both] = self._opening[:, :, both]
        # Seat 0 rolls first in half of the games, and last in the others.
        self._again[both] = np.tile(self._random.random(len(games)) < 0.5, 2)


def _candidates(model: Model, boards: Small, roll: Small) -> Candidates:
    legal = legal_moves(boards[0], roll)
    offered = legal & ~spare_in_house(boards[0])
    offered[0] |= ~legal.any(0)
    pieces, games = np.nonzero(offered)
    moving = (pieces == _PIECE_AXIS) & legal[offered]
    after = after_moves(boards.take(games, axis=2), moving, roll[games])
    chances = np.full(offered.shape, -1, np.float32)
    chances[offered] = model.chances(active_inputs(after, roll[games] == SIX))
    return Candidates(after, chances, offered.cumsum().reshape(offered.shape) - 1)
