"""One connection to the web port, between its pacer and aiohttp."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from aiohttp import web

from tafelrunde.net.admission import Visitor
from tafelrunde.net.pacing import Pacer

PATIENCE_SECONDS = 30.0
"""From the start of one request to that of the next, so it bounds slow sending and reading too."""


@dataclass(eq=False)
class WebWire(asyncio.Protocol):
    """Passes a connection's input to aiohttp, and drops a connection that takes too long."""

    _sock: socket.socket | None
    peer: Visitor
    _http: asyncio.Protocol | None
    _release: Callable[["WebWire"], None]
    """Hears when the connection ends or becomes a WebSocket."""

    def __post_init__(self) -> None:
        self.encrypted = self.upgraded = self.closed = False
        self._deadline = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.abort)

    @staticmethod
    def of(request: web.BaseRequest) -> "WebWire | None":
        """The wire of a request, or None once the connection is gone."""
        return cast(_PacedTransport, request.transport).wire if request.transport else None

    def renew_patience(self) -> None:
        self._deadline.cancel()
        if not self.closed:
            self._deadline = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.abort)

    def upgrade(self) -> None:
        """Make this a WebSocket, which the admission counts and pings watch over."""
        self.upgraded = True
        self._deadline.cancel()
        self._release(self)

    def abort(self) -> None:
        self._release(self)
        if self._sock is None:
            self.transport.abort()
        else:  # it is still being attached, which this makes fail
            with suppress(OSError):
                self._sock.shutdown(socket.SHUT_RDWR)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport, self._sock = transport, None
        if self._http:
            self._http.connection_made(cast(asyncio.Transport, _PacedTransport(self)))

    def data_received(self, data: bytes) -> None:
        if self._http:
            self._http.data_received(data)

    def pause_writing(self) -> None:
        if self.upgraded:  # it holds more than `limits.output_bytes`
            self.abort()
        elif self._http:
            self._http.pause_writing()

    def resume_writing(self) -> None:
        if self._http and not self.upgraded:
            self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self._deadline.cancel()
        self._release(self)
        http, self._http = self._http, None
        if http and self._sock is None:
            http.connection_lost(None)


class _PacedTransport:
    """The transport as aiohttp gets it. The pacer would undo a pause that went past it."""

    def __init__(self, wire: WebWire) -> None:
        self.wire = wire
        self._pacer = cast(Pacer, wire.transport.get_protocol())

    def pause_reading(self) -> None:
        self._pacer.hold(True)

    def resume_reading(self) -> None:
        self._pacer.hold(False)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wire.transport, name)
