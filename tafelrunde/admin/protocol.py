"""What the console and the server agree on. Both import this, so it stays light.

A connection carries one line of JSON each way:
`{"words": [...], "password": null}`, then `{"ok": true, "text": "...", "data": {...}}`.
"""

from typing import Any, NamedTuple


class Failure(Exception):
    """A command is not carried out. The message is one line that names the cause."""


class Reply(NamedTuple):
    text: str
    data: dict[str, Any]
    """What the text says, as data for scripts."""
