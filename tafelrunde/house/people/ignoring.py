"""Who may reach whom. Ask at the moment that a thing takes effect, not when it is asked for."""

from collections.abc import Sequence
from itertools import permutations

from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused


def require_not_ignored(sender: Player, recipient: Player) -> None:
    if recipient.ignores(sender.name):
        raise Refused(Code.IGNORED, f"{recipient.name} hört dir nicht zu.")


def may_meet(people: Sequence[Player]) -> bool:
    """Whether these people may be brought together: none of them ignores another."""
    return not any(one.ignores(other.name) for one, other in permutations(people, 2))


def require_may_meet(people: Sequence[Player]) -> None:
    if not may_meet(people):
        raise Refused(Code.IGNORED, "Wer jemanden ignoriert, wird nicht mit ihm zusammengesetzt.")
