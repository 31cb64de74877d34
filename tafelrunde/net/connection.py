"""One telnet connection: the `Link` that a session writes to, and the source of its lines."""

import asyncio
import logging
import re
import sys
from collections.abc import Mapping
from time import monotonic
from typing import Protocol

from msgspec.structs import replace

from tafelrunde.config.schema import Limits
from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.house.sessions.link import Client, Listener
from tafelrunde.net.hangup import hang_up
from tafelrunde.net.lines import LineSplitter
from tafelrunde.net.negotiation import UNKNOWN_CLIENT, Negotiator
from tafelrunde.net.typed import decode

log = logging.getLogger(__name__)

BURST_SECONDS = 32
"""A client may send this many seconds' worth of `limits.bytes_per_second` at once."""

# The parser takes commands a byte at a time, so they have a budget of their own, in parsed bytes.
COMMAND_BURST_BYTES = 32768
COMMAND_REFILL_SECONDS = 8
_COST_OF_IAC = 16

_IAC = 255
_MOST_WRITE_BUFFER = 2**31 - 1
_OPENING_BYTES = 300
_OTHER_PROTOCOL = re.compile(
    rb"\x16\x03|SSH-\d\.|[A-Z-]+ \S+ HTTP/\d"
    rb"|(?:GET|HEAD|POST|PUT|DELETE|OPTIONS|PATCH|TRACE) (?:/|https?://)"
)


class ConnectionOwner(Protocol):
    """What a connection needs from the gateway."""

    @property
    def limits(self) -> Limits: ...

    def opened(self, connection: "Connection") -> Listener | None: ...

    def ended(self, connection: "Connection") -> None: ...

    def status(self) -> Mapping[str, str]: ...


class Connection(asyncio.Protocol):
    """Turns a socket's bytes into lines for its listener, within the limits on input and output."""

    _transport: asyncio.Transport
    _telnet: Negotiator

    def __init__(
        self, owner: ConnectionOwner, address: str, client: Client = UNKNOWN_CLIENT
    ) -> None:
        self.address = address
        self._client = client
        self._owner = owner
        self._listener: Listener | None = None
        self._reading = self._writing = False
        self._input_ended = False
        self._opening: bytes | None = b""
        self._hide_input = False
        self.prompt = b""
        self._closing_timer: asyncio.TimerHandle | None = None
        self._splitter = LineSplitter(owner.limits.line_length)
        self._commands = Allowance(COMMAND_REFILL_SECONDS)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._reading = self._writing = True
        self._telnet = self._new_negotiator()
        try:
            self.apply(self._owner.limits)
            self._send_replies()
            listener = self._owner.opened(self)
        except Exception:
            log.exception("Could not greet %s", self.address)
            self.abort()
        else:
            self._listener = listener

    def _new_negotiator(self) -> Negotiator:
        return Negotiator(self, self._client)

    def apply(self, limits: Limits) -> None:
        self._bytes = Allowance(BURST_SECONDS)
        self._burst_bytes = limits.bytes_per_second * BURST_SECONDS
        self._line_length = limits.line_length or sys.maxsize
        self._splitter.limit_to(limits.line_length)
        if not self._transport.is_closing():
            most = min(limits.output_bytes or _MOST_WRITE_BUFFER, _MOST_WRITE_BUFFER)
            self._transport.set_write_buffer_limits(most, most // 4)

    # Output

    def write(self, data: bytes, prompt: bytes = b"", hide_input: bool = False) -> None:
        if not self._writing or self._transport.is_closing():
            return
        if hide_input != self._hide_input:
            self._hide_input = hide_input
            self._telnet.hide_input(hide_input)
            data = self._telnet.take_replies() + data
        self.prompt = prompt
        if prompt:
            data += prompt + self._telnet.prompt_mark
        self._transport.write(data)

    def _send_replies(self) -> None:
        replies = self._telnet.take_replies()
        if replies and self._writing and not self._transport.is_closing():
            self._transport.write(replies)

    def pause_writing(self) -> None:
        """Drop the client, for whom the transport holds more than `output_bytes`."""
        log.info("Dropping %s, which does not read its output", self.address)
        self.abort()

    # Input

    def data_received(self, data: bytes) -> None:
        if not self.admits(len(data)) or (
            self._opening is not None and self._is_other_protocol(data)
        ):
            return
        if self._telnet.is_plain_text(data):
            self.feed_data(data)
        else:
            self._parse(data)

    def admits(self, size: int) -> bool:
        """Count so many bytes of input, and say whether they are to be read."""
        if self._bytes.take(self._burst_bytes, monotonic(), size):
            self._flooded()
        return self._reading

    def _is_other_protocol(self, data: bytes) -> bool:
        """Close on HTTP or TLS: a web page can make a browser post commands to any port."""
        opening = (self._opening or b"") + data[:_OPENING_BYTES]
        if _OTHER_PROTOCOL.match(opening):
            self.close()
            return True
        decided = len(opening) >= _OPENING_BYTES or b"\n" in opening or b"\r" in opening
        self._opening = None if decided else opening
        return False

    def _parse(self, data: bytes) -> None:
        telnet = self._telnet
        spoke_telnet = telnet.speaks_telnet
        parsed_bytes = telnet.parse(data, self)
        if telnet.speaks_telnet and not spoke_telnet:
            # The first prompt went out before anything was known of the client.
            telnet.hide_input(self._hide_input)
            if self.prompt:
                telnet.send_iac(telnet.prompt_mark)
        self._send_replies()
        self._tell_changes()
        cost = parsed_bytes + _COST_OF_IAC * data.count(_IAC)
        if self._commands.take(COMMAND_BURST_BYTES, monotonic(), cost):
            self._flooded()

    def feed_data(self, data: bytes) -> None:
        """Take input that is free of telnet commands, and pass on each line that it completes."""
        telnet = self._telnet
        for raw in self._splitter.feed(data):
            text, is_utf8 = ("", False) if raw is None else decode(raw)
            if is_utf8 and telnet.known.charset != "utf-8":
                telnet.heard_utf8()
            if telnet.known is not self._client:
                self._tell_changes()
            if not self._reading or self._listener is None:
                return
            if raw is None or len(text) > self._line_length:
                self._listener.line_too_long()
            else:
                self._listener.line_received(text)

    def _tell_changes(self) -> None:
        before, self._client = self._client, self._telnet.known
        if self._client != before and self._reading and self._listener is not None:
            self._listener.client_changed(self._client)

    def log_in(self, name: str, password: str) -> None:
        self._tell_changes()
        if self._reading and self._listener is not None:
            self._listener.credentials_received(name, password)

    def status(self) -> Mapping[str, str]:
        return self._owner.status()

    def _flooded(self) -> None:
        was_reading, self._reading = self._reading, False
        if was_reading and self._listener is not None:
            self._listener.flooded()

    def eof_received(self) -> bool:
        self._input_ended = True
        self._finish_input()
        # True keeps the write side open. asyncio's TLS has no half-close.
        return self._writing and self._transport.can_write_eof()

    def _finish_input(self) -> None:
        if self._splitter.inside_line:
            self.feed_data(b"\n")
        was_reading, self._reading = self._reading, False
        if was_reading and self._listener is not None:
            self._listener.input_ended()

    # The end

    def close(self) -> None:
        if self._writing:
            if self._hide_input:
                self.write(b"")  # gives the client its echo back
            self._reading = self._writing = False
            self._closing_timer = hang_up(self._transport, self._input_ended)
            asyncio.get_running_loop().call_soon(self._release_listener)

    def close_without_lingering(self) -> None:
        self.close()
        if not self._transport.is_closing():
            self._transport.close()

    def abort(self) -> None:
        self._reading = self._writing = False
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._reading = self._writing = False
        self._telnet.peer = None
        if self._closing_timer:
            self._closing_timer.cancel()
        self._owner.ended(self)
        self._release_listener()

    def _release_listener(self) -> None:
        listener, self._listener = self._listener, None
        if listener is not None:
            listener.link_lost()


class BareConnection(Connection):
    """A connection without telnet commands, for a door that learns of its client in another way."""

    def _new_negotiator(self) -> Negotiator:
        negotiator = super()._new_negotiator()
        negotiator.take_replies()  # its offers are never made
        return negotiator

    def data_received(self, data: bytes) -> None:
        if self.admits(len(data)):
            self.feed_data(data)

    def learn(self, **facts: object) -> None:
        """Change fields of what is known of the client."""
        self._telnet.known = replace(self._telnet.known, **facts)
        self._tell_changes()
