"""Where a transport meets the house. Telnet implements `Link`; a session is its `Listener`."""

from typing import Protocol

from msgspec import Struct

from tafelrunde.output.message import Charset


class Client(Struct, frozen=True):
    """What is known of the program at the other end. A player's own settings beat it."""

    colour: bool = False
    charset: Charset = "ascii"
    width: int | None = None
    height: int | None = None
    screen_reader: bool = False
    gmcp: bool = False
    gmcp_declined: frozenset[str] = frozenset()
    gmcp_most_bytes: int | None = None
    utf8_only: bool = False
    json_only: bool = False
    """These two are set by a transport that can carry nothing else, and no setting beats them."""
    command_prompt: bool = True
    redraws_prompt: bool = False
    """The link takes a standing prompt out of the way of output, so none needs a line end."""
    presets: tuple[tuple[str, object], ...] = ()
    """Settings, by field name, that the client has chosen in place of the account's."""
    chat_text: bool = True
    """False for a client that words chat itself, from its package."""
    lines_show_attention: bool = True
    """False for a client that sends lines by itself, and tells with `blick` if anyone looks."""
    moves_cursor: bool | None = None
    """True for a terminal like the VT100. False for a MUD client, even if it names one too."""


class Link(Protocol):
    address: str
    """The peer's IP address."""

    def write(self, data: bytes, prompt: bytes = b"", hide_input: bool = False) -> None:
        """Send rendered output and then a prompt, in one write and without ever blocking.

        The client's echo stays off for as long as each write has `hide_input`.
        """

    def close(self) -> None:
        """Close after what was written has gone out, or soon if the client does not read."""


class Listener(Protocol):
    def line_received(self, line: str) -> None:
        """A whole line, decoded and free of control characters."""

    def line_too_long(self) -> None:
        """In place of a line that was over the limit."""

    def credentials_received(self, name: str, password: str) -> None:
        """A login that came beside the text. The answer is a `Char.Login.Result`."""

    def client_changed(self, client: Client) -> None: ...

    def window_cleared(self) -> None:
        """The terminal has been emptied, as by Ctrl-L."""

    def flooded(self) -> None:
        """The client sends more than it may. The listener says so and closes the link."""

    def input_ended(self) -> None:
        """The client has sent its last byte. The listener answers what is left, then closes."""

    def link_lost(self) -> None:
        """The connection is gone. Called exactly once, and never from inside a `Link` call."""
