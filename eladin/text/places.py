"""How the text speaks of positions.

A piece on the track is placed by the steps that it still needs to enter its own goal: 40 on its
start field, 1 on its last field. That number is the same for every reader.
"""

from functools import cache

from eladin.track import GOAL, HOUSE, SEATS, START, Team
from tafelrunde.game import Viewer, listing

_STEPS = {position: str(GOAL - position) for position in range(START, GOAL)}


def fields(count: int) -> str:
    return "ein Feld" if count == 1 else f"{count} Felder"


def place(position: int) -> str:
    """Where a piece outside the house stands: '17 Felder vor dem Ziel', 'auf Zielfeld 2'."""
    if position >= GOAL:
        return f"auf Zielfeld {position - GOAL + 1}"
    return f"{fields(GOAL - position)} vor dem Ziel"


@cache
def way(origin: int, target: int) -> str:
    """Where a move leads: 'bis 17 Felder vors Ziel'."""
    if origin == HOUSE:
        return "aus dem Haus aufs Startfeld"
    if target >= GOAL:
        return f"{'weiter' if origin >= GOAL else 'ins Ziel,'} {place(target)}"
    return f"bis {fields(GOAL - target)} vors Ziel"


def distances(team: Team) -> list[str]:
    """The steps to the goal for each piece on the track, the foremost first."""
    return [_STEPS[position] for position in sorted(team, reverse=True) if position in _STEPS]


def runners(team: Team) -> str:
    """Where the pieces on the track stand, if there are any: '4 und 17 Felder vor dem Ziel'."""
    steps = distances(team)
    if steps == ["1"]:
        return place(GOAL - 1)
    return f"{listing(steps)} Felder vor dem Ziel" if steps else ""


def seats_from(viewer: Viewer) -> list[int]:
    """All seats clockwise, the viewer's own first."""
    return [((viewer.seat or 0) + quarter) % SEATS for quarter in range(SEATS)]
