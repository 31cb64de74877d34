"""Many games played side by side, each with a twin that shows what another move would have done.

A choice changes the chance of winning by far less than the next rolls do. So at each choice the
twin takes another move and then gets the same dice. Between the two, most of the luck cancels out.
"""

from typing import NamedTuple

import numpy as np

from eladin.bots.features import (
    EMPTY,
    Active,
    Flags,
    Indices,
    Small,
    inputs,
    seen_from,
)
from eladin.bots.network import Floats, Network
from eladin.track import HOUSE, PIECES, SEATS
from training.eladin.boards import after_moves
from training.eladin.twins import PIECE_AXIS, Twins

TABLES = {(0, 1, 2, 3): 0.36, (0, 1, 2): 0.26, (0, 2): 0.33, (0, 1): 0.05}
"""The seats that are taken, and the share of such tables. Neighbours remain when others leave."""
TURNS_PER_STEP = 2
STRAYING = 0.1
"""How often a game goes on from its twin's move, so that careless positions are learnt too."""


class Lesson(NamedTuple):
    """Positions from each seat, with their worth a few turns later: all games, then their twins."""

    active: Active
    targets: Floats


class Arena(Twins):
    """Plays many games at once, with the network in every seat, and restarts those that end."""

    def __init__(self, network: Network, size: int, random: np.random.Generator) -> None:
        tables = np.array([[seat in table for seat in range(SEATS)] for table in TABLES])
        chosen = random.choice(len(TABLES), size, p=list(TABLES.values()))
        self._taken: Flags = tables[np.tile(chosen, 2)].T
        self._opening = np.where(self._taken, HOUSE, EMPTY)[:, None].repeat(len(PIECES), 1)
        self.finished = 0
        super().__init__(
            network, self._opening.astype(np.int8), np.zeros(2 * size, np.intp), random
        )

    def step(self) -> Lesson:
        """Play a few turns and one more roll, at which the twins part anew."""
        seats, games = np.nonzero(self._taken[:, : self.size])
        seats, games = np.tile(seats, 2), np.concatenate([games, games + self.size])
        before = seen_from(self.boards, games, seats)
        active = inputs().of(before, (self.turn[games] - seats) % SEATS)
        for _ in range(TURNS_PER_STEP):
            self.play_turn()
        rolling = np.flatnonzero(~self.over())
        boards, turn, roll = self.boards.copy(), self.turn.copy(), self.roll(rolling)
        others = self.move(rolling, roll)
        targets = self._network.chances(self.boards, self.turn)[seats, games]
        forking = others.any(0) & (rolling < self.size)
        self._fork(boards, turn, rolling[forking], roll[forking], others[:, forking])
        self._restart()
        return Lesson(active, targets)

    def _fork(
        self, boards: Small, turn: Indices, games: Indices, roll: Small, others: Flags
    ) -> None:
        """Let the twins of these games go on from one of the moves that were not taken."""
        moving = (others * self._random.random(others.shape)).argmax(0) == PIECE_AXIS
        after = after_moves(seen_from(boards, games, turn[games]), moving, roll)
        twins = games + self.size
        self.put(twins, after, turn[games])
        self.turn[twins] = self.turn[games]
        straying = games[self._random.random(len(games)) < STRAYING]
        pairs = np.array([straying, straying + self.size])
        self.boards[:, :, pairs] = self.boards[:, :, pairs[::-1]]

    def _restart(self) -> None:
        """Begin the games that are over anew. A twin that is over joins its game again."""
        over, twin_over = self.over().reshape(2, -1)
        games = np.flatnonzero(over)
        self.finished += len(games)
        self.boards[:, :, games] = self._opening[:, :, games]
        self.turn[games] = self.next[self._random.integers(SEATS, size=len(games)), games]
        joining = np.flatnonzero(over | twin_over)
        self.boards[:, :, joining + self.size] = self.boards[:, :, joining]
        self.turn[joining + self.size] = self.turn[joining]
