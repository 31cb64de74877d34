"""telnetlib3's command parser, cut down to what ten thousand connections can afford."""

import logging
import struct
from collections import deque
from contextlib import suppress
from typing import Any

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import IAC, SB

MOST_SUBNEGOTIATION_BYTES = 4096
SHORT_COMMANDS = tuple(bytes([code]) for code in range(236, 250))
"""EOF to GA: the commands without an option. After any other byte, IAC is dropped."""

# The library reports each malformed command, and its trace shows passwords.
_SILENT = logging.Logger(__name__)
_SILENT.disabled = True


class _Options(dict[bytes, bool]):
    """The library's `Option` without its logging and waiters. Only what is on takes memory."""

    __slots__ = ()

    def enabled(self, key: bytes) -> bool:
        return key in self

    def __setitem__(self, key: bytes, value: bool) -> None:
        if value:
            super().__setitem__(key, True)
        else:
            self.pop(key, None)


class LeanWriter(TelnetWriter):
    """Parses as `TelnetWriter` does, and collects its replies so that they go out in one write.

    The inherited constructor builds some seventy callbacks and a table of editing keys for each
    connection. This one sets only what `feed_byte` and the handlers in use read.
    """

    log = _SILENT
    slc_simulated = False
    _server = True
    _protocol = None
    _sb_overflow = False
    _in_loop_detection = False
    _mccp2_activated = _mccp3_activated = mccp3_active = False
    _mccp3_remainder = None

    def __init__(self) -> None:
        self.pending_option: Any = _Options()
        self.local_option: Any = _Options()
        self.remote_option: Any = _Options()
        self._sb_buffer: Any = []
        self._replies = b""

    def send_iac(self, buf: bytes) -> None:
        self._replies += buf

    def take_replies(self) -> bytes:
        replies, self._replies = self._replies, b""
        return replies

    def skips(self, data: bytes) -> bool:
        """Whether the data is from the middle of an oversized subnegotiation, and needs no look."""
        if len(self._sb_buffer) > MOST_SUBNEGOTIATION_BYTES:
            self._sb_buffer.clear()
            self._sb_overflow = True
        inside = self._sb_overflow and self.cmd_received == SB and not self.iac_received
        return inside and IAC not in data

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        # Each of these is the library's answer to some malformed content.
        with suppress(ValueError, LookupError, NotImplementedError, struct.error):
            super().handle_subnegotiation(deque(buf))
