"""`Message` holds anything that the server says, and `Profile` how one connection wants it."""

from typing import Literal

from msgspec import Struct

from tafelrunde.game import Text

Charset = Literal["utf-8", "latin-1", "ascii"]
Mode = Literal["ansi", "text", "json"]

DEFAULT_WIDTH = 80
CHOSEN_WIDTHS = range(20, 251)
"""Those that a player may choose."""
UNWRAPPED = 1_000_000
"""The width of a connection whose client wraps lines itself."""


class Speech(str):
    """A line with a player's words. Its wrapped rows are indented, so none can fake a game line."""

    __slots__ = ()


class Message(Struct, frozen=True):
    """Text for people and data for scripts; either may be missing.

    A text connection gets the text, and the data beside it if it speaks GMCP. A JSON connection
    gets the data in place of the text, and the package `Text` for a message that has no package.
    """

    text: Text = ()
    package: str | None = None
    data: object = None


class Profile(Struct, frozen=True, cache_hash=True):
    """All that decides a message's bytes. Connections with equal profiles share a rendering."""

    mode: Mode = "text"
    charset: Charset = "ascii"
    width: int = DEFAULT_WIDTH
    gmcp: bool = False
    gmcp_declined: frozenset[str] = frozenset()
    """The modules, in lower case, that the client has turned off."""
    gmcp_most_bytes: int | None = None
    """A longer message would crash the client, and goes as text alone."""
    hints: bool = True
    chat_text: bool = True
