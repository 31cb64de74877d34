"""Sharing a screen of 80 by 24 between the board and a question."""

from collections.abc import Sequence
from itertools import zip_longest

from tafelrunde.game import Viewer, fold

WIDTH = 79
BOARD_ROWS = 17
QUESTION_ROWS = 6
"""The rows that a screen leaves between the board and the prompt."""
HALF = 37
"""The width up to which items always fit in two columns."""


def too_narrow(viewer: Viewer) -> bool:
    """Whether the viewer wants pictures, in a window that would break their rows."""
    return viewer.graphics and viewer.width is not None and viewer.width <= WIDTH


def columns(text: str) -> int:
    """The width of uncoloured text on an ASCII client, where an umlaut takes two columns."""
    return len(text) if text.isascii() else len(fold(text))


def clipped(text: str, width: int) -> str:
    """Cut uncoloured text to a width. It ends in a full stop if it had to be cut."""
    while columns(text) > width:
        text = f"{text[:-2]}."
    return text


def flow(viewer: Viewer, head: str, items: Sequence[str]) -> list[str]:
    """Uncoloured items after a head, in as few rows as will hold them whole.

    Without graphics there is room for a row each, which a screen reader can step through.
    """
    if not viewer.graphics:
        return [*filter(str.strip, [head]), *(f"  {item}" for item in items)]
    whole = f"{head} {'  '.join(items)}"
    if columns(whole) <= WIDTH:
        return [whole]
    rows = [f"{head} {items[0]}"]
    for item in items[1:]:
        longer = f"{rows[-1]}  {item}"
        if columns(longer) > WIDTH:
            rows.append(f"  {item}")
        else:
            rows[-1] = longer
    return rows


def two_columns(items: Sequence[str]) -> list[str]:
    """Rows that set uncoloured items in two columns, read down the left and then the right."""
    half = (len(items) + 1) // 2
    width = max(map(len, items[:half]))
    pairs = zip_longest(items[:half], items[half:], fillvalue="")
    return [f"  {left:{width}}   {right}".rstrip() for left, right in pairs]


def fits(rows: Sequence[str]) -> bool:
    return max(map(columns, rows)) <= WIDTH
