"""Styled text: plain strings with colour codes, which the server strips where it must.

This is safe because every control character is removed from players' input on arrival.
"""

import re
from collections.abc import Sequence

from colorama import Fore, Style

Text = Sequence[str]
"""Lines of output. Each is wrapped to the window, unless it is a `Picture`."""

BOLD: str = Style.BRIGHT
ALERT: str = Style.BRIGHT + Fore.RED
MARKED = "\x1b[7m"
"""Reverse video, for the piece that has moved last."""
RESET: str = Style.RESET_ALL
# No yellow, white or dark blue: each of them vanishes on a light or a dark background.
SEAT_COLOURS: tuple[str, ...] = (Fore.RED, Fore.GREEN, Fore.MAGENTA, Fore.CYAN, Fore.LIGHTBLUE_EX)

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


class Picture(str):
    """Rows, joined by newlines, whose columns matter and which are never wrapped."""

    __slots__ = ()


def paint(colour: str, text: str) -> str:
    return f"{colour}{text}{RESET}"


def printable(text: str) -> str:
    """Outside text with its control characters spelled out, for a log or an operator's terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def plain(text: str) -> str:
    """The text without its colour codes."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text
