"""What the play-outs of both games start from."""

from typing import Any, NamedTuple


class Fork(NamedTuple):
    """A position in which the judge has found a mistake."""

    state: Any
    seat: int
    played: str
    better: str
    cost: float
