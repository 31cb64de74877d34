"""How the text speaks of positions.

Each reader counts the whole track from their own start field, as Feld 1 to Feld 40, whoever owns
the piece. Spectators count from the start field of seat 0.
"""

from eladin.track import GOAL, HOUSE, POSITIONS, SEATS, recount
from tafelrunde.game import Viewer


def _name(position: int, quarter: int) -> str:
    if position == HOUSE:
        return "Haus"
    if position >= GOAL:
        return f"Zielfeld {position - GOAL + 1}"
    return f"Feld {recount(position, quarter, 0) + 1}"


_NAMES = [{at: _name(at, quarter) for at in POSITIONS} for quarter in range(SEATS)]


def field_number(position: int, seat: int, viewer: Viewer) -> int:
    """The 17 of 'Feld 17', for a piece of that seat on the track."""
    return recount(position, seat, viewer.seat or 0) + 1


def place(position: int, seat: int, viewer: Viewer) -> str:
    """'Feld 17' or 'Zielfeld 2', for a piece of that seat."""
    return _NAMES[(seat - (viewer.seat or 0)) % SEATS][position]


def way(origin: int, target: int, seat: int, viewer: Viewer) -> str:
    """'von Feld 3 auf Feld 7'."""
    names = _NAMES[(seat - (viewer.seat or 0)) % SEATS]
    if origin == HOUSE:
        return f"aus dem Haus auf {names[target]}"
    return f"von {names[origin]} auf {names[target]}"


def seats_from(viewer: Viewer) -> list[int]:
    """All seats clockwise, the viewer's own first."""
    return [((viewer.seat or 0) + quarter) % SEATS for quarter in range(SEATS)]
