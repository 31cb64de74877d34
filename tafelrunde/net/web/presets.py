"""What a web client may choose for its own connection, in the words of the players' commands."""

from collections.abc import Mapping

from msgspec.structs import replace

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.link import Client
from tafelrunde.output.message import CHOSEN_WIDTHS

_ON_OFF = {"an": True, "aus": False}
_CHOICES: dict[str, tuple[str, Mapping[str, object]]] = {
    "grafik": ("graphics", _ON_OFF),
    "glocke": ("bell", _ON_OFF),
    "hinweise": ("hints", _ON_OFF),
    "farbe": ("output", {"an": "ansi", "aus": "text"}),
    "modus": ("dice", {mode: mode for mode in ("standard", "an", "aus")}),
    "breite": ("width", {"aus": 0} | {str(width): width for width in CHOSEN_WIDTHS}),
    "prompt": ("command_prompt", _ON_OFF),
    "chat": ("chat_text", _ON_OFF),
}


def with_presets(client: Client, wishes: Mapping[str, object]) -> Client:
    """The client with these settings. Unknown keys are ignored, and bad values `Refused`."""
    presets = dict(client.presets)
    for key, (field, values) in _CHOICES.items():
        if key in wishes:
            if (wish := str(wishes[key])) not in values:
                raise Refused(Code.BAD_ARGUMENT, f"Diesen Wert gibt es für '{key}' nicht.")
            presets[field] = values[wish]
    prompt = bool(presets.pop("command_prompt", client.command_prompt))
    chat = bool(presets.pop("chat_text", client.chat_text))
    return replace(client, presets=tuple(presets.items()), command_prompt=prompt, chat_text=chat)
