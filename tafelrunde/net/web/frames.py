"""A WebSocket's way out, as the transport that a connection writes to.

aiohttp sends each frame with a coroutine and a system call of its own. One action makes several
frames for each player, so they are put together here and leave in one write.
"""

import asyncio
import struct
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import WSCloseCode

TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A
"""The first byte of a frame that is a whole message (RFC 6455, section 5.2)."""

_SHORT, _MEDIUM, _LONG = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


def frame(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return _SHORT(kind, size) + payload
    return (_MEDIUM(kind, 126, size) if size < 65536 else _LONG(kind, 127, size)) + payload


@dataclass(eq=False)
class Frames(asyncio.Transport):
    _transport: asyncio.Transport
    _framed: Callable[[bytes], bytes]
    _close_code: Callable[[], WSCloseCode]

    def __post_init__(self) -> None:
        self._closing = False

    def write(self, data: bytes) -> None:  # type: ignore[override]
        if data:
            self._transport.write(self._framed(data))

    def control(self, kind: int, payload: bytes) -> None:
        if not self.is_closing():
            self._transport.write(frame(kind, payload))

    def close(self) -> None:
        """Send the closing frame. The socket stays open, lest a reset destroy the last words."""
        self.control(CLOSE, self._close_code().to_bytes(2))
        self._closing = True

    def abort(self) -> None:
        self._transport.abort()

    def is_closing(self) -> bool:
        return self._closing or self._transport.is_closing()

    def can_write_eof(self) -> bool:
        return False

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._transport.set_write_buffer_limits(high, low)
