"""Finding the record in a file that a player has saved or pasted."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from tafelrunde.game.textfile import BadFile, read_text
from tafelrunde.play.record import RECORD_FORMAT, Record

_MAX_FALSE_STARTS = 100


def read_record(path: Path) -> Record:
    """The record in a file: bare or as `Game.Record`, amid any other lines. Raises `BadFile`."""
    # JSON needs no line break, and a terminal puts them anywhere.
    text = read_text(path).replace("\n", "")
    payloads = map(_payload, _objects(text))
    found = [data for data in payloads if isinstance(data, dict) and "actions" in data]
    if not found:
        cut = "; it is cut off or damaged" if '"commitment"' in text else ""
        raise BadFile(f"{path}: this is no game record as 'partie <nr> export' gives it{cut}")
    data = found[0]
    if any(other != data for other in found):
        raise BadFile(f"{path}: there are several records here; save each in a file of its own")
    if isinstance(data.get("format"), int) and not 1 <= data["format"] <= RECORD_FORMAT:
        raise BadFile(
            f"{path}: the record has format {data['format']}, and this release reads"
            f" formats 1 to {RECORD_FORMAT}"
        )
    try:
        return msgspec.json.decode(json.dumps(data), type=Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(f"{path}: the record is damaged: {error}") from None


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder = json.JSONDecoder()
    position = false_starts = 0
    while (start := text.find("{", position)) >= 0 and false_starts < _MAX_FALSE_STARTS:
        try:
            data, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            position, false_starts = start + 1, false_starts + 1
        else:
            yield data


def _payload(data: dict[str, Any]) -> Any:
    return data.get("data") if data.get("package") == "Game.Record" else data
