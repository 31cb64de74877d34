"""What a game may offer so that its games can be analysed (see docs/analysis.md)."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Generic, TypeVar

from msgspec import Struct

from tafelrunde.game.chance import Chance
from tafelrunde.game.presenter import Viewer
from tafelrunde.game.rules import Event, Refusal, Rules, StateT, ViewT

T = TypeVar("T")

Chances = tuple[float, ...]
"""By seat, the chance to win. They add up to 1: a shared win is split, and an empty seat has 0."""


class Rating(Struct, frozen=True):
    """What a judge makes of one legal line."""

    chance: float
    """The player's chance to win after it."""
    margin: float
    """By how much it must fall short of the best line before the judge is sure of a mistake."""


class Judge(ABC, Generic[StateT, ViewT]):
    """Estimates chances and rates choices. The same question always gets the same answer."""

    rough: bool = False
    """Whether these settings differ so much from what it was made for that it can only guess."""

    @abstractmethod
    def chances(self, states: Sequence[StateT]) -> Sequence[Chances]:
        """The chances in each state. They may use every secret but what chance will bring next."""

    @abstractmethod
    def set_ups(self, state: StateT) -> Sequence[StateT]:
        """The equally likely set-ups of which this was one, as far as their chances can differ."""

    def outcomes(
        self, rules: Rules[StateT, ViewT], state: StateT, seat: int, line: str
    ) -> Sequence[tuple[float, StateT]]:
        """Every state that a legal line could lead to, with its probability.

        By default these are the ways in which its rolls can fall. A game that has drawn chance
        ahead, as for the order of a deck, adds the ways in which that could have been.
        """
        outcomes = []
        for probability, step in every_way(lambda chance: rules.act(state, seat, line, chance)):
            assert not isinstance(step, Refusal)
            outcomes.append((probability, step.state))
        return outcomes

    @abstractmethod
    def rate(self, view: ViewT, legal: Sequence[str]) -> Sequence[Rating]:
        """Rate each legal line of a seat that has more than one, by its view alone."""

    @abstractmethod
    def describe(self, view: ViewT, line: str, viewer: Viewer) -> str:
        """A legal line in German, as an infinitive: 'mit Figur 2 ins Ziel ziehen'."""

    @abstractmethod
    def why(self, view: ViewT, played: str, better: str) -> str:
        """What speaks for the better line, in a sentence or two that name no player but 'du'."""

    @abstractmethod
    def recount(self, events: Sequence[Event], later: Sequence[Event], viewer: Viewer) -> str:
        """One step of a finished game in a sentence. `later` are the events of the next step."""


class _Scripted(Chance):
    """Gives the numbers of a script and then ones, and notes the sides of each roll."""

    __slots__ = ("_script", "sides")

    def __init__(self, script: Sequence[int]) -> None:
        super().__init__(b"", b"")
        self._script = iter(script)
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        self.sides.append(sides)
        self.drawn.append(next(self._script, 1))
        return self.drawn[-1]


def every_way(play: Callable[[Chance], T]) -> Iterator[tuple[float, T]]:
    """What `play` gives for each way in which its rolls can fall, with that way's probability."""
    script: list[int] = []
    while True:
        chance = _Scripted(script)
        result = play(chance)
        yield 1 / prod(chance.sides), result
        script = chance.drawn
        while script and script[-1] == chance.sides[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1
