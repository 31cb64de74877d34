"""Turn messages into the bytes that one kind of connection gets."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

import msgspec

from tafelrunde.game import Picture, Text, plain
from tafelrunde.output.charsets import transliterate, transliterate_picture
from tafelrunde.output.hints import MARK, worded
from tafelrunde.output.message import Charset, Message, Profile, Speech
from tafelrunde.output.packages import ChannelText
from tafelrunde.output.wrap import wrap

_LINE_END = b"\r\n"
_SPEECH_INDENT = 2
_GMCP_START = b"\xff\xfa\xc9"  # IAC SB GMCP
_GMCP_END = b"\xff\xf0"  # IAC SE
_OPEN_COLOUR = re.compile(r"\x1b\[(?!0m)[^\x1b\n]*+(?!\x1b)")
"""Finds a row whose last colour code is not a reset."""

_to_json = msgspec.json.Encoder().encode


class _JsonLine(msgspec.Struct, gc=False):
    package: str
    data: object


def render(messages: Iterable[Message], profile: Profile) -> bytes:
    """The messages as whole lines and GMCP frames, ready to be written to the connection."""
    parts = []
    for message in messages:
        if profile.mode == "json":
            if not message.package and (lines := plain_lines(message.text, profile)):
                parts.append(render_data("Text", {"text": "\n".join(lines)}, profile))
        elif profile.chat_text or message.package != ChannelText.package:
            for line in message.text:
                parts.append(_line(line, profile))
        if message.package and (profile.gmcp or profile.mode == "json"):
            parts.append(render_data(message.package, message.data, profile))
    return b"".join(parts)


def plain_lines(text: Text, profile: Profile) -> list[str]:
    """The lines as data carries them: without colour, and with hints only if they are wanted."""
    lines = map(str, text)  # JSON takes no `Speech` or `Picture`
    return [shown for line in lines if (shown := plain(worded(line, profile.hints))) or not line]


def render_recurring(text: Text, profile: Profile) -> bytes:
    """Render text for a terminal and cache each line, for lines that several players get."""
    return b"".join(map(_recurring_line, text, repeat(profile)))


def render_data(package: str, data: object, profile: Profile) -> bytes:
    """One package, for a connection that takes JSON lines or GMCP."""
    if profile.mode == "json":
        return _to_json(_JsonLine(package, data)) + _LINE_END
    frame = gmcp_frame(package, data, profile.gmcp_declined)
    fits = profile.gmcp_most_bytes is None or len(frame) <= profile.gmcp_most_bytes
    return frame if fits else b""


def render_prompt(text: str, profile: Profile) -> bytes:
    """A prompt, without a line end. JSON connections get none."""
    return b"" if profile.mode == "json" else _prose(text, profile)


def gmcp_frame(package: str, data: object = None, declined: frozenset[str] = frozenset()) -> bytes:
    """A GMCP subnegotiation, or nothing if the package is in a declined module."""
    if declined and not declined.isdisjoint(_modules(package)):
        return b""
    if data is None:
        return _GMCP_START + package.encode() + _GMCP_END
    # UTF-8 has no byte 255, so there is nothing to escape.
    return b"".join((_GMCP_START, package.encode(), b" ", _to_json(data), _GMCP_END))


@lru_cache(maxsize=64)
def _modules(package: str) -> tuple[str, ...]:
    """The modules that hold a package: comm, comm.channel and so on for Comm.Channel.Text."""
    words = package.lower().split(".")
    return tuple(".".join(words[: count + 1]) for count in range(len(words)))


def _line(text: str, profile: Profile) -> bytes:
    if MARK in text and not (text := type(text)(worded(text, profile.hints))):
        return b""
    if type(text) is Picture:
        return _picture(text, profile) + _LINE_END
    return _prose(text, profile) + _LINE_END


# Typed, because a `Picture` or `Speech` equals the plain string but is rendered differently.
_recurring_line = lru_cache(maxsize=256, typed=True)(_line)


def _prose(text: str, profile: Profile) -> bytes:
    """The text in the profile's colours and charset, wrapped if it does not fit on one row."""
    shown = text
    coloured = "\x1b" in text
    if coloured and profile.mode != "ansi":
        shown, coloured = plain(text), False
    shown = transliterate(shown, profile.charset)
    data = shown.encode(profile.charset, "replace")
    # No character has more columns than bytes, and no colour code is shorter than four bytes.
    columns = len(data)
    if columns > profile.width and coloured:
        columns -= 4 * shown.count("\x1b")
    if columns <= profile.width and "\n" not in shown and not (coloured and _ends_in_colour(shown)):
        return data
    hanging = _SPEECH_INDENT if type(text) is Speech else None
    return _wrapped(shown, profile.width, profile.charset, hanging)


def _ends_in_colour(text: str) -> bool:
    return text.rpartition("\x1b")[2][:3] != "[0m"


@lru_cache(maxsize=512)
def _wrapped(text: str, width: int, charset: Charset, hanging: int | None) -> bytes:
    """The wrapped and encoded text. Cached, since most long lines are greetings and help."""
    return "\r\n".join(wrap(text, width, hanging)).encode(charset, "replace")


def _picture(text: str, profile: Profile) -> bytes:
    if profile.mode != "ansi":
        text = plain(text)
    elif _OPEN_COLOUR.search(text):
        text = "\n".join(wrap(text, None))
    text = transliterate_picture(text, profile.charset)
    return text.replace("\n", "\r\n").encode(profile.charset, "replace")
