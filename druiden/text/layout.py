"""Sharing a screen of 80 by 24 between the picture and a question."""

from collections.abc import Sequence

from tafelrunde.game import Viewer, fold

WIDTH = 79
_ROWS_ABOVE_PROMPT = 23
_ENDLESS = 999


def room_below(pictures: Sequence[str]) -> int:
    """The rows left under the picture. Without one, nothing has to stay in sight."""
    return _ROWS_ABOVE_PROMPT - pictures[0].count("\n") - 1 if pictures else _ENDLESS


def columns(text: str) -> int:
    """The width of uncoloured text on an ASCII client, where an umlaut takes two columns."""
    return len(fold(text))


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
