"""The bot `schwer`."""

from collections.abc import Sequence
from random import Random

from eladin.bots.judge import EladinJudge
from eladin.bots.reasons import reason
from eladin.outlook import options
from eladin.state import State
from tafelrunde.game import Bot


class Trained(Bot[State]):
    """Makes the move that the judge rates best."""

    def choose(self, view: State, legal: Sequence[str], random: Random) -> str:
        if len(legal) == 1 or len(options(view)) == 1:
            return legal[0]
        chances = [rating.chance for rating in EladinJudge().rate(view, legal)]
        return legal[chances.index(max(chances))]

    def reason(self, view: State, line: str) -> str:
        return reason(view, line)
