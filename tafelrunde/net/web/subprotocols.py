"""The three forms of the WebSocket: what a frame means on its way in, and what is put in one."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from telnetlib3.mud import gmcp_decode

from tafelrunde.house.refusals import Refused
from tafelrunde.house.sessions.link import Client
from tafelrunde.net.connection import BareConnection, Connection
from tafelrunde.net.parser import MOST_SUBNEGOTIATION_BYTES
from tafelrunde.net.web.frames import BINARY, TEXT, frame
from tafelrunde.net.web.presets import with_presets

_IAC = b"\xff"
_LINE_BREAKS = re.compile(rb"[\r\n]+")


class GmcpConnection(BareConnection):
    def message_received(self, message: bytes) -> None:
        """Take one GMCP message. Whatever is malformed is ignored, as over telnet."""
        if not self.admits(len(message)) or len(message) > MOST_SUBNEGOTIATION_BYTES:
            return
        try:
            package, data = gmcp_decode(message)
        except (ValueError, RecursionError):
            return
        if package.lower() == "client.settings" and isinstance(data, dict):
            with suppress(Refused):
                self._telnet.known = with_presets(self._telnet.known, data)
        else:
            self._telnet.handle_gmcp(package, data)
        self._send_replies()
        self._tell_changes()


class Subprotocol(NamedTuple):
    connection: type[Connection]
    client: Client
    framed: Callable[[bytes], bytes]
    """From a session's output to frames."""
    as_input: Callable[[bytes], bytes] = bytes
    """From a message to the bytes that a terminal would have sent."""


def _gmcp_frames(output: bytes) -> bytes:
    """Frame text and GMCP apart. In UTF-8 only GMCP's marks have an IAC, which is quick to find."""
    frames = []
    while output:
        text, is_gmcp, rest = output.partition(_IAC)
        message, _, rest = rest.partition(_IAC)
        if text:
            frames.append(frame(BINARY, text))
        if is_gmcp:
            frames.append(frame(TEXT, message[2:]))  # behind SB GMCP
        output = rest[1:]  # behind SE
    return b"".join(frames)


def _json_frames(output: bytes) -> bytes:
    return b"".join([frame(TEXT, line) for line in output.splitlines()])


def _one_line(message: bytes) -> bytes:
    return _LINE_BREAKS.sub(b" ", message.rstrip(b"\r\n")) + b"\n"


JSON = Subprotocol(BareConnection, Client(charset="utf-8", json_only=True), _json_frames, _one_line)
NAMED = {
    "gmcp.mudstandards.org": Subprotocol(
        GmcpConnection,
        Client(colour=True, charset="utf-8", utf8_only=True, gmcp=True),
        _gmcp_frames,
    ),
    "telnet.mudstandards.org": Subprotocol(
        Connection, Client(), lambda output: frame(BINARY, output)
    ),
}
