"""JSON as text that survives being copied from a terminal."""

import json
import re

import msgspec

from tafelrunde.game import Picture
from tafelrunde.output.message import DEFAULT_WIDTH

_ITEM = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^",:]++)*+[,:]')
"""JSON up to the next comma or colon that is not inside a string."""


_ITEMS = re.compile(f"(?:{_ITEM.pattern})+")


def json_picture(data: object, width: int) -> Picture:
    return Picture("\n".join(json_rows(data, min(width, DEFAULT_WIDTH) - 1)))


def json_rows(data: object, width: int) -> list[str]:
    """Encode data as rows of ASCII JSON, broken only between items and never ending in a blank."""
    text = json.dumps(msgspec.to_builtins(data), separators=(",", ":")) + ","
    rows, start = [], 0
    while found := _ITEMS.match(text, start, start + width) or _ITEM.match(text, start):
        row, start = found[0], found.end()
        # The terminal will break a row that is too long, and may drop a blank there.
        rows.append(row if len(row) <= width else row.replace(" ", "\\u0020"))
    return [*rows[:-1], rows[-1].removesuffix(",")]
