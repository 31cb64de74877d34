"""What a web client may choose for its own connection, in the words of the players' commands."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.link import Client
from tafelrunde.output.message import CHOSEN_WIDTHS

_ON_OFF = {"an": True, "aus": False}
_CHOICES: dict[str, tuple[str, Mapping[str, object]]] = {
    "grafik": ("graphics", _ON_OFF),
    "glocke": ("bell", _ON_OFF),
    "hinweise": ("hints", _ON_OFF),
    "kurz": ("brief", _ON_OFF),
    "farbe": ("output", {"an": "ansi", "aus": "text"}),
    "modus": ("dice", {mode: mode for mode in ("standard", "an", "aus")}),
    "breite": ("width", {"aus": 0} | {str(width): width for width in CHOSEN_WIDTHS}),
    "prompt": ("command_prompt", _ON_OFF),
    "chat": ("chat_text", _ON_OFF),
    "blick": ("lines_show_attention", _ON_OFF),
}
_OF_THE_CLIENT = ("command_prompt", "chat_text", "lines_show_attention")
"""These are fields of `Client`, and the rest are a player's settings."""


def with_presets(client: Client, wishes: Mapping[str, object]) -> Client:
    """The client with these settings. Unknown keys are ignored, and bad values `Refused`."""
    presets = dict(client.presets)
    for key, (field, values) in _CHOICES.items():
        if key in wishes:
            if (wish := str(wishes[key])) not in values:
                raise Refused(Code.BAD_ARGUMENT, f"Diesen Wert gibt es für '{key}' nicht.")
            presets[field] = values[wish]
    own: dict[str, Any] = {name: presets.pop(name) for name in _OF_THE_CLIENT if name in presets}
    return replace(client, presets=tuple(presets.items()), **own)
