"""telnetlib3's command parser, cut down to what ten thousand connections can afford.

This is the only module that uses the library's private names. tests/net/test_parser.py checks them
against the installed version.
"""

import logging
import struct
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from telnetlib3._base import _process_data_chunk
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import CHARSET, IAC, NAWS, SB, SE, TTYPE

log = logging.getLogger(__name__)

MOST_SUBNEGOTIATION_BYTES = 4096
_SHORT_COMMANDS = tuple(bytes([code]) for code in range(236, 250))
"""EOF to GA: the commands without an option. After any other byte, IAC is dropped."""
_NAWS_BYTES = 5  # the option, and two bytes each for columns and rows
_IAC_CODE = ord(IAC)  # a number is several times faster to find in bytes than `IAC`

# The library reports each malformed command, and its trace shows passwords.
_SILENT = logging.Logger(__name__)
_SILENT.disabled = True

_Callbacks = dict[bytes, Callable[..., Any]]


class TextReader(Protocol):
    def feed_data(self, data: bytes) -> None:
        """Take the next piece of input from between the telnet commands."""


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


class Parser(TelnetWriter, ABC):
    """Separates telnet commands from text, and collects the replies so that they go in one write.

    A subclass answers the commands, in the library's `handle_...` methods and the abstract ones
    here. The library's constructor is not called, because it builds some seventy callbacks and a
    table of editing keys for each connection. This one sets only what the methods in use read.
    """

    log = _SILENT
    slc_simulated = False
    _server = True
    _protocol = None
    _sb_overflow = False
    _in_loop_detection = False
    _mccp2_activated = _mccp3_activated = False

    def __init__(self) -> None:
        self.pending_option: Any = _Options()
        self.local_option: Any = _Options()
        self.remote_option: Any = _Options()
        self.iac_received = self.cmd_received = False
        self._sb_buffer: Any = []
        self._replies = b""

    @abstractmethod
    def handle_short_command(self, command: bytes) -> None:
        """Take a command that has no option, such as GA or NOP."""

    @abstractmethod
    def charsets_to_offer(self) -> Sequence[str]:
        """The names that `request_charset` sends."""

    @abstractmethod
    def choose_charset(self, offered: list[str]) -> str | None:
        """One of the names that the client offers, or None to reject them all."""

    def is_plain_text(self, data: bytes) -> bool:
        """Whether the data neither begins nor continues a command, and so needs no parsing."""
        return not (_IAC_CODE in data or self.is_oob)

    def parse(self, data: bytes, reader: TextReader) -> int:
        """Handle the commands in the data and give the reader the text, in the order they came.

        Returns how many bytes had to be looked at one by one, which is what takes time.
        """
        self.byte_count = 0
        if not self._continues_oversized_subnegotiation(data):
            _process_data_chunk(data, self, reader, slc_special=None, log_fn=log.warning)
        return self.byte_count

    def feed_byte(self, byte: bytes) -> bool:
        if self.cmd_received == SB and self._lacks_iac_before(byte):
            super().feed_byte(IAC)
        return super().feed_byte(byte)

    def _lacks_iac_before(self, byte: bytes) -> bool:
        """Whether a 255 in this subnegotiation was sent once, where RFC 855 wants it doubled.

        busybox does so with a window of 255 columns or rows.
        """
        if self.iac_received:
            return byte < _SHORT_COMMANDS[0]
        # The last byte of a window size has paired up with the IAC of the closing IAC SE.
        held = self._sb_buffer
        return byte == SE and len(held) == _NAWS_BYTES and (held[0], held[-1]) == (NAWS, IAC)

    def send_iac(self, buf: bytes) -> None:
        self._replies += buf

    def take_replies(self) -> bytes:
        replies, self._replies = self._replies, b""
        return replies

    def _continues_oversized_subnegotiation(self, data: bytes) -> bool:
        if len(self._sb_buffer) > MOST_SUBNEGOTIATION_BYTES:
            self._sb_buffer.clear()
            self._sb_overflow = True
        inside = self._sb_overflow and self.cmd_received == SB and not self.iac_received
        return inside and IAC not in data

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        # Each of these is the library's answer to some malformed content.
        with suppress(ValueError, LookupError, NotImplementedError, struct.error):
            super().handle_subnegotiation(deque(buf))

    # The library looks its callbacks up in these tables. They are built on demand, since stored
    # ones would take memory, and their bound methods would tie the parser into a reference cycle.

    @property
    def _iac_callback(self) -> _Callbacks:  # type: ignore[override]
        return dict.fromkeys(_SHORT_COMMANDS, self.handle_short_command)

    @property
    def _ext_callback(self) -> _Callbacks:  # type: ignore[override]
        return {TTYPE: self.handle_ttype, NAWS: self.handle_naws, CHARSET: self.handle_charset}

    @property
    def _ext_send_callback(self) -> _Callbacks:  # type: ignore[override]
        return {CHARSET: self.choose_charset}

    @property
    def _ext_offer_callback(self) -> _Callbacks:  # type: ignore[override]
        return {CHARSET: self.charsets_to_offer}
