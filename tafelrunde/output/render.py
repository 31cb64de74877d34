"""Turn messages into the bytes that one kind of connection gets."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

import msgspec

from tafelrunde.game import Picture, Text, plain
from tafelrunde.output.charsets import transliterate, transliterate_picture
from tafelrunde.output.message import Charset, Message, Profile, Speech
from tafelrunde.output.wrap import wrap

_LINE_END = b"\r\n"
_GMCP_START = b"\xff\xfa\xc9"  # IAC SB GMCP
_GMCP_END = b"\xff\xf0"  # IAC SE
_OPEN_COLOUR = re.compile(r"\x1b\[(?!0m)[^\x1b\n]*+(?!\x1b)")
"""Finds a row whose last colour code is not a reset."""

_to_json = msgspec.json.Encoder().encode


class _JsonLine(msgspec.Struct, gc=False):
    package: str
    data: object


def render(messages: Iterable[Message], profile: Profile) -> bytes:
    """Whole lines, ready for the wire."""
    parts = []
    for message in messages:
        if profile.mode != "json":
            for line in message.text:
                parts.append((_picture if type(line) is Picture else _prose)(line, profile))
                parts.append(_LINE_END)
        elif message.text and not message.package:
            text = plain("\n".join(message.text))
            parts.append(render_data("Text", {"text": text}, profile))
        if message.package and (profile.gmcp or profile.mode == "json"):
            parts.append(render_data(message.package, message.data, profile))
    return b"".join(parts)


def render_recurring(text: Text, profile: Profile) -> bytes:
    """Text for a terminal whose lines others are likely to get too, as with a game's."""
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
    """For Comm.Channel.Text: comm, comm.channel and comm.channel.text."""
    words = package.lower().split(".")
    return tuple(".".join(words[: count + 1]) for count in range(len(words)))


@lru_cache(maxsize=256, typed=True)
def _recurring_line(text: str, profile: Profile) -> bytes:
    return (_picture if type(text) is Picture else _prose)(text, profile) + _LINE_END


def _prose(text: str, profile: Profile) -> bytes:
    charset, hanging = profile.charset, 2 if type(text) is Speech else None
    coloured = "\x1b" in text
    if coloured and profile.mode != "ansi":
        text, coloured = plain(text), False
    if charset != "utf-8" and not text.isascii():
        text = transliterate(text, charset)
    data = text.encode(charset, "replace")
    # No character has more columns than bytes, and no colour code is shorter than four bytes.
    columns = len(data)
    if columns > profile.width and coloured:
        columns -= 4 * text.count("\x1b")
    if columns <= profile.width and "\n" not in text and not (coloured and _ends_in_colour(text)):
        return data
    return _wrapped(text, profile.width, charset, hanging)


def _ends_in_colour(text: str) -> bool:
    return text.rpartition("\x1b")[2][:3] != "[0m"


@lru_cache(maxsize=512)
def _wrapped(text: str, width: int, charset: Charset, hanging: int | None) -> bytes:
    """Cached, since most long lines are greetings, descriptions and help."""
    return "\r\n".join(wrap(text, width, hanging)).encode(charset, "replace")


def _picture(text: str, profile: Profile) -> bytes:
    if profile.mode != "ansi":
        text = plain(text)
    elif _OPEN_COLOUR.search(text):
        text = "\n".join(wrap(text, None))
    if not text.isascii():
        text = transliterate_picture(text, profile.charset)
    return text.replace("\n", "\r\n").encode(profile.charset, "replace")
