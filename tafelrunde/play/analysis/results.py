"""What the analysis of a game holds. The unit is one win.

Step 0 is the set-up, and step n the position after n actions. An analysis holds no name, so it can
be kept when an account is erased: its German has `{0}` for the player in seat 0, and so on.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from tafelrunde.play.record import Ending

_PLACEHOLDER = re.compile(r"\{(\d+)\}")


class PlayerAnalysis(Struct, frozen=True):
    seat: int
    luck: float
    """The sum of what all chance in the game did to this seat, the set-up included."""
    lost: float
    """The sum of the costs of the player's choices, mistakes or not."""
    choices: int
    """How often the player chose. What a stand-in or `automatik` played does not count."""
    left: int | None = None
    """The step with which the player left for good, if they did."""


class Mistake(Struct, frozen=True):
    step: int
    """The position in which the player chose. Their move leads to the next step."""
    seat: int
    played: str
    better: str
    cost: float
    why: str
    played_text: str
    better_text: str
    """Both lines in words, as infinitives that address the player."""


class TurningPoint(Struct, frozen=True):
    step: int
    """The position after the turn. The chances before it are those of the previous step."""
    text: str
    """What happened, for a spectator."""
    own_texts: dict[int, str]
    """The same for the seats that read it in other words."""


class Analysis(Struct, frozen=True):
    id: int
    chances: list[tuple[float, ...]]
    """For each step, the chance to win by seat. An empty seat has 0."""
    players: list[PlayerAnalysis]
    mistakes: list[Mistake]
    turning_points: list[TurningPoint]
    """Both in the order of the game."""
    ending: Ending
    rough: bool
    """Whether the judge was made for other settings, so that all figures are guesses."""


def placeholders(seats: int) -> tuple[str, ...]:
    """What stands for the players' names in an analysis."""
    return tuple(f"{{{seat}}}" for seat in range(seats))


def named(text: str, names: Sequence[str | None]) -> str:
    """German from an analysis with the players' names, which go by seat."""
    return _PLACEHOLDER.sub(lambda found: names[int(found[1])] or "", text)
