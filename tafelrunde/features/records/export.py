"""A record as text that survives being copied from a terminal."""

import json
import re

import msgspec

from tafelrunde.features.records.messages import GAME_RECORD
from tafelrunde.game import Picture
from tafelrunde.output.message import DEFAULT_WIDTH, Message
from tafelrunde.play.record import Record

_ITEM = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^",:]++)*+[,:]')
"""JSON up to the next comma or colon that is not inside a string."""
_ITEMS = re.compile(f"(?:{_ITEM.pattern})+")


def exported(record: Record, width: int | None) -> Message:
    """Without a width there is no text, only the data."""
    data = msgspec.Raw(msgspec.json.encode(record))
    if width is None:
        return Message((), GAME_RECORD, data)
    text = (
        f"Die Aufzeichnung der Partie {record.id}:",
        json_picture(record, width),
        "Kopiere sie in eine Datei; 'tafelrunde verify DATEI' prüft dann jeden Wurf und Zug.",
    )
    return Message(text, GAME_RECORD, data)


def json_picture(data: object, width: int) -> Picture:
    return Picture("\n".join(json_rows(data, min(width, DEFAULT_WIDTH) - 1)))


def json_rows(data: object, width: int) -> list[str]:
    """ASCII, and broken only between items: the rows are valid JSON, and none ends in a blank."""
    text = json.dumps(msgspec.to_builtins(data), separators=(",", ":")) + ","
    rows, start = [], 0
    while found := _ITEMS.match(text, start, start + width) or _ITEM.match(text, start):
        row, start = found[0], found.end()
        # The terminal will break a row that is too long, and may drop a blank there.
        rows.append(row if len(row) <= width else row.replace(" ", "\\u0020"))
    return [*rows[:-1], rows[-1].removesuffix(",")]
