"""What the rules of a game must offer. Rules are pure: no I/O, clock, German or global random."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from tafelrunde.game.chance import Chance

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Event(Struct, frozen=True, tag_field="type"):
    """Something that happened. A subclass's `tag` and fields are what scripts receive."""

    seat: int | None

    def visible_to(self, seat: int | None) -> bool:
        """Whether that seat, or a spectator (None), may learn of this."""
        return True


class Refusal(Struct, frozen=True):
    """Why a line is not allowed, as a stable code. The details hold only what the seat may know."""

    code: str
    details: dict[str, int | str] = {}


class Step(Struct, Generic[StateT], frozen=True):
    """A new state, and the events that led to it."""

    state: StateT
    events: Sequence[Event]
    draft: bool = False
    """Whether the line was only a half-typed choice, whose rest the seat is now asked for.

    The server shows that seat its view of the draft state and plays the seat's next line on it.
    It stores nothing, tells nobody else, and drops the draft when anything else happens. So a
    draft has no events, draws no chance, and leaves the turn, the legal lines and everyone else's
    view as they were. A legal line gives the same step with or without a draft before it.
    """


class Result(Struct, frozen=True):
    """How a game ended. The tuples go by seat, with None for a seat that is empty or was left."""

    winners: tuple[int, ...]
    scores: tuple[int | None, ...]
    points: tuple[int | None, ...]
    """What each seat earns on the leaderboard."""


class Rules(ABC, Generic[StateT, ViewT]):
    """The rules of one game under one set of settings.

    A state is immutable data that msgspec can save. An action is a command line in the one
    spelling that `legal` gives, and that spelling is what records keep.
    """

    open_information: bool = False
    """Whether every seat's view equals the spectator's, so that one view can serve them all."""

    @abstractmethod
    def start(self, roles: Sequence[str | None], chance: Chance) -> Step[StateT]:
        """Set up a game. `roles` goes by seat, with None for an empty one."""

    @abstractmethod
    def turn(self, state: StateT) -> tuple[int, ...]:
        """The seats that may act now: at least one until the game is over, then none."""

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> Sequence[str]:
        """Every action that this seat may play now. Besides these, `act` accepts only drafts."""

    @abstractmethod
    def act(self, state: StateT, seat: int, line: str, chance: Chance) -> Step[StateT] | Refusal:
        """Play a line. Any text may come here, and from a seat that is not to act."""

    @abstractmethod
    def remove(self, state: StateT, seat: int, chance: Chance) -> Step[StateT]:
        """Take a player out, at any moment. The server announces the removal itself."""

    def concede(self, state: StateT, seat: int, chance: Chance) -> Step[StateT]:
        """Take out a player who has typed ten actions or more in this game, in place of `remove`.

        They have really played, so the rules may score their leaving as a win for the others.
        """
        return self.remove(state, seat, chance)

    @abstractmethod
    def result(self, state: StateT) -> Result | None:
        """The result, once the game is over."""

    @abstractmethod
    def abandoned(self, state: StateT) -> Result:
        """The result of a game that stops here because only bots are left: nobody wins."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """All that this seat, or a spectator (None), may know. Scripts receive it as JSON."""

    @abstractmethod
    def automatic(self, state: StateT, seat: int) -> str | None:
        """The line that `automatik` plays for a seat to act, or None at a real choice."""

    def standing(self, state: StateT, seat: int) -> tuple[int, ...]:
        """How well a seat that is still in the game stands; more is better. By default all tie.

        In a tournament it parts equal scores, and it alone decides when time runs out.
        """
        return ()

    def reseed(self, state: StateT, chance: Chance) -> Step[StateT] | None:
        """Go on under a new seed, after a restore may have made the old one known.

        Draw anew whatever was drawn ahead, such as the order of a deck. Without `open_information`
        the game is unrated from here. The default, None, has it aborted.
        """
        return None

    def tally(self, event: Event) -> Iterable[tuple[int, str, int]]:
        """What an event adds to players' statistics, as (seat, counter, amount)."""
        return ()
