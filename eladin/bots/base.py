"""What all thinking bots share: they rate each move and make the best."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from eladin.bots.reasons import reason
from eladin.outlook import Option, options
from eladin.rules import LINE_OF
from eladin.state import State
from tafelrunde.game import Bot


class RatingBot(Bot[State]):
    @abstractmethod
    def rate(self, view: State, move: Option) -> float:
        """How good a move is: the higher, the better."""

    def choose(self, view: State, legal: Sequence[str], random: Random) -> str:
        if len(legal) == 1:
            return legal[0]
        moves = options(view)
        best = max(moves, key=lambda move: self.rate(view, move)) if moves[1:] else moves[0]
        return LINE_OF[best.piece]

    def reason(self, view: State, line: str) -> str:
        return reason(view, line)
