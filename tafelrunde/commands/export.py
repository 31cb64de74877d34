"""A record as text that survives being copied from a terminal."""

import json
import re

import msgspec

from tafelrunde.game import Picture
from tafelrunde.output.message import DEFAULT_WIDTH, Message
from tafelrunde.output.record_packages import GAME_RECORD
from tafelrunde.play.record import Record

_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(rf'{_STRING}[,:]?|[^",]+,?|,')


def exported(record: Record, width: int | None) -> Message:
    """Without a width there is no text, only the data."""
    data = msgspec.Raw(msgspec.json.encode(record))
    if width is None:
        return Message((), GAME_RECORD, data)
    text = (
        f"Die Aufzeichnung der Partie {record.id}:",
        Picture("\n".join(json_rows(record, min(width, DEFAULT_WIDTH) - 1))),
        "Kopiere sie in eine Datei; 'tafelrunde verify DATEI' prüft dann jeden Wurf und Zug.",
    )
    return Message(text, GAME_RECORD, data)


def json_rows(record: Record, width: int) -> list[str]:
    """ASCII, and broken only between tokens: the rows are valid JSON, and none ends in a blank."""
    text = json.dumps(msgspec.to_builtins(record), separators=(",", ":"))
    rows, row = [], ""
    for found in _TOKEN.finditer(text):  # findall would keep the interpreter lock throughout
        token = found[0]
        if len(row) + len(token) > width:
            rows.append(row)
            row = ""
            if len(token) > width:  # the terminal will break it, and may drop a blank there
                token = token.replace(" ", "\\u0020")
        row += token
    return [*rows, row]
