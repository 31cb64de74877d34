"""Break styled text into rows, each of which opens and closes its own colours.

Breaks are found in the plain text and the colours put back afterwards, so colour never moves one.
"""

# `wcwidth.wrap` does not serve here. It takes six times as long for a line of a game and seventy
# times as long for 1,000 Chinese characters, which anyone can say in chat. It also splits a word
# that is longer than a row, such as a link or the dice seed, before giving it a row of its own.

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from wcwidth import iter_graphemes, wcswidth

from tafelrunde.game.style import RESET

Row = tuple[int, int, int]
"""The blanks to put in front, and where the row starts and ends in the plain text."""

_COLOUR_CODE = re.compile(r"(\x1b\[[0-9;]*m)")
_NOT_ONE_COLUMN = re.compile(r"[^\n\x20-\u02ff\u2010-\u2027]")
# A terminal breaks a long link by itself, and puts its tail at the left edge. That tail cannot be
# made to read like a line of the server's, since nothing here is or looks like a blank.
_LINK = re.compile(r"(?=[^ ]{0,40}?(?:://|www\.))[!-~\w„“”«»…]++(?= |$)")
_LIST_MARK = re.compile(r" *(?:[-*•]|\d{1,2}[.)]) (?=\S)")
_COLUMN_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")


def wrap(text: str, width: int | None, hanging: int | None = None) -> list[str]:
    """The rows of the text, at most `width` columns each. Without a width only newlines break.

    A link that is longer than a row stays whole, on a row of its own.
    `hanging` is the indent of a paragraph's later rows, which otherwise follows its layout.
    """
    parts = _COLOUR_CODE.split(text)
    bare = "".join(parts[::2])
    rows: list[Row] = []
    offset = 0
    for paragraph in bare.split("\n"):
        found = [(0, 0, len(paragraph))] if width is None else _rows(paragraph, width, hanging)
        rows += [(indent, offset + start, offset + end) for indent, start, end in found]
        offset += len(paragraph) + 1
    if len(parts) == 1:
        return [" " * indent + bare[start:end] for indent, start, end in rows]
    return list(_painted(bare, rows, _codes(parts)))


def _rows(text: str, width: int, hanging: int | None) -> Iterator[Row]:
    one_column_each = not _NOT_ONE_COLUMN.search(text)
    length = len(text.rstrip(" "))
    margin = length - len(text[:length].lstrip(" "))
    indent, start = min(margin, width // 2), margin
    while True:
        room = max(width - indent, 1)
        end = start + room if one_column_each else _row_end(text, start, room)
        if end < length and (link := _LINK.match(text, start)):
            end = max(end, link.end())
        if end >= length:
            yield indent, start, min(end, len(text)) if length else 0
            return
        blank = text.rfind(" ", start, end + 1)
        if blank > start:
            end = start + len(text[start:blank].rstrip(" "))
        yield indent, start, end
        if hanging is None:
            hanging = _hanging_indent(text, margin, width // 2)
        indent, start = hanging, len(text) - len(text[end:].lstrip(" "))


def _row_end(text: str, start: int, room: int) -> int:
    """Where the characters from `start` on stop fitting: whole graphemes only, and at least one."""
    offsets, columns = _ruler(text)
    first = bisect_right(offsets, start) - 1
    last = max(bisect_right(columns, columns[first] + room) - 1, first + 1)
    return offsets[min(last, len(offsets) - 1)]


@lru_cache(maxsize=8)
def _ruler(text: str) -> tuple[list[int], list[int]]:
    """The offset and the column of each boundary between graphemes.

    Cached, since a line of chat is wrapped for one window after another.
    """
    graphemes = list(iter_graphemes(text))
    offsets = accumulate(map(len, graphemes), initial=0)
    return list(offsets), list(accumulate(map(_columns, graphemes), initial=0))


def _columns(grapheme: str) -> int:
    """The width of a grapheme. Each part of a joined emoji counts: many terminals draw them all."""
    return sum(max(wcswidth(part), 0) for part in grapheme.split("\u200d"))


def _hanging_indent(text: str, margin: int, most: int) -> int:
    """The indent of later rows: to a table's last column, a list item's text, or the margin."""
    # Two blanks in a line at the left edge are more often a slip than a table.
    columns = [gap.end() for gap in _COLUMN_GAP.finditer(text) if margin or len(gap[0]) > 2]
    if near := [column for column in columns if column <= most]:
        return near[-1]
    if mark := _LIST_MARK.match(text):
        return min(mark.end(), most)
    return min(margin + 2 if columns else margin, most)


def _codes(parts: list[str]) -> list[tuple[int, str]]:
    """Each colour code with its place in the plain text, the last one first."""
    codes = []
    place = 0
    for before, code in zip(parts[::2], parts[1::2], strict=False):
        place += len(before)
        codes.append((place, code))
    return codes[::-1]


def _painted(bare: str, rows: list[Row], codes: list[tuple[int, str]]) -> Iterator[str]:
    active = ""
    for indent, start, end in rows:
        while codes and codes[-1][0] <= start:
            code = codes.pop()[1]
            active = "" if code == RESET else active + code
        row = " " * indent + active
        while codes and codes[-1][0] < end:
            place, code = codes.pop()
            row += bare[start:place] + code
            active = "" if code == RESET else active + code
            start = place
        yield row + bare[start:end] + (RESET if active else "")
