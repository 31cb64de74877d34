"""Many games of Eladin played side by side by the network, in pairs that get the same dice."""

import numpy as np

from eladin.bots.features import EMPTY, Flags, Indices, Small, inputs, seen_from, spare_in_house
from eladin.bots.network import Network
from eladin.state import TRIES
from eladin.track import GOAL, HOUSE, PIECES, SEATS, SIX
from training.eladin.boards import after_moves, legal_moves

PIECE_AXIS = np.arange(len(PIECES))[:, None]


class Twins:
    """The second half of the boards are the twins of the first. `turn` is the seat to roll."""

    def __init__(
        self, network: Network, boards: Small, turn: Indices, random: np.random.Generator
    ) -> None:
        self._network, self._random = network, random
        self.boards, self.turn, self.size = boards, turn, len(turn) // 2
        taken = boards[:, 0] != EMPTY
        self.next = np.array(
            [(s + 1 + np.roll(taken, -s - 1, axis=0).argmax(0)) % SEATS for s in range(SEATS)]
        )
        """For each seat and game, the next seat that is taken."""

    def play_turn(self) -> None:
        """Play one seat's turn to its end, in every game that is not over."""
        rolling = np.flatnonzero(~self.over())
        while len(rolling):
            roll = self.roll(rolling)
            self.move(rolling, roll)
            rolling = rolling[(roll == SIX) & ~self.over()[rolling]]

    def over(self) -> Flags:
        over: Flags = (self.boards.min(1) >= GOAL).any(0)
        return over

    def roll(self, games: Indices) -> Small:
        """Roll the same die for a game and its twin. A full house gets the best of its tries."""
        dice = self._random.integers(1, SIX + 1, (TRIES, self.size), np.int8)
        dice = dice.take(games, axis=1, mode="wrap")
        full_house = self.boards[self.turn[games], :, games].max(1) == HOUSE
        roll: Small = np.where(full_house, dice.max(0), dice[0])
        return roll

    def move(self, games: Indices, roll: Small) -> Flags:
        """Make the best move in these games. Gives the pieces that could have moved instead."""
        seat = self.turn[games]
        boards = seen_from(self.boards, games, seat)
        offered = legal_moves(boards[0], roll) & ~spare_in_house(boards[0])
        turn = np.where(roll == SIX, seat, self.next[seat, games])
        liking = offered.astype(np.float32)
        pieces, choosing = np.nonzero(offered & (offered.sum(0, dtype=np.int8) > 1))
        if len(choosing):
            after = after_moves(boards.take(choosing, 2), pieces == PIECE_AXIS, roll[choosing])
            active = inputs().of(after, (turn - seat)[choosing] % SEATS)
            liking[pieces, choosing] += self._network.own_chances(active)
        moving = offered & (liking.argmax(0) == PIECE_AXIS)
        self.put(games, after_moves(boards, moving, roll), seat)
        self.turn[games] = turn
        others: Flags = offered & ~moving
        return others

    def put(self, games: Indices, boards: Small, seats: Indices) -> None:
        """Store boards that are seen from these seats."""
        self.boards[:, :, games] = seen_from(boards, np.arange(len(games)), -seats)
