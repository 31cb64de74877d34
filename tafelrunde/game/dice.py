"""Dice drawn as graphics."""

from collections.abc import Sequence

from tafelrunde.game.style import Picture

Face = tuple[str, str, str]
"""Three rows of five characters."""

PIPS: dict[int, Face] = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}


def draw_dice(faces: Sequence[Face]) -> Picture:
    """The dice side by side, each in its frame."""
    edge = "  +-------+" * len(faces)
    rows = ("".join(f"  | {face[row]} |" for face in faces) for row in range(3))
    return Picture("\n".join((edge, *rows, edge)))
