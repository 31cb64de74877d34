"""Hand on a connection's input only as fast as its address's share of the time allows.

What a byte costs varies a thousandfold between plain text, a telnet command and a TLS record. So
input is handed on in small slices, and the time that each one takes is measured.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import cast

from tafelrunde.house.runtime.workload import WorkMeter

log = logging.getLogger(__name__)

TURN_BYTES = 1024
"""What one connection may hand on in one turn of the loop."""


class Pacer(asyncio.Protocol):
    """Stands between a transport and its protocol, and hands on input as the meter allows.

    Input is kept until `serve` names the protocol. Nothing is read while any of it waits, so
    nothing is lost and at most one read is held.
    """

    transport: asyncio.Transport

    def __init__(self, meter: WorkMeter, unread: bytes = b"", below: "Pacer | None" = None) -> None:
        """`unread` was taken from the socket earlier. Above TLS, `below` paces the socket."""
        self.meter = meter
        self._backlog = unread
        self._below = below
        self._protocol: asyncio.BaseProtocol | None = None
        self._receive: Callable[[bytes], None] | None = None
        self._queued = self._held = self._input_ended = self._lost = False

    def serve(self, protocol: asyncio.BaseProtocol) -> None:
        """Hand all input, and the end of the connection, to this protocol."""
        self._protocol = protocol
        if isinstance(protocol, asyncio.Protocol):
            self._receive = protocol.data_received
        else:
            self._receive = partial(_fill_buffer, cast(asyncio.BufferedProtocol, protocol))
        self._go_on()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        in_the_way = self._backlog or self._held or len(data) > TURN_BYTES
        if self._receive and not in_the_way and self.meter.ready:
            self.meter.run(self._receive, data)
        else:
            self._backlog += data
            self._go_on()

    def eof_received(self) -> bool:
        self._input_ended = True
        self._go_on()
        return self._below is None  # TLS has no half-close

    def _go_on(self) -> None:
        """Wait for a turn if there is a backlog, and otherwise read on or pass on the end."""
        if self._backlog:
            self._allow_input(False)
            if self._receive and not (self._queued or self._held):
                self._queued = True
                self.meter.when_ready(self._take_turn)
        elif not self._input_ended:
            self._allow_input(not self._held)
        elif self._protocol:
            self._input_ended = False
            stays_open = cast(asyncio.Protocol, self._protocol).eof_received()
            if self._lost:
                self._finish(None)
            elif not (stays_open or self.transport.is_closing()):
                self.transport.close()

    def _take_turn(self) -> None:
        self._queued = False
        if self._receive and self._backlog and not self._held:
            try:
                data, self._backlog = self._backlog[:TURN_BYTES], self._backlog[TURN_BYTES:]
                self._receive(data)
                self._go_on()
            except Exception:
                log.exception("Could not take in a connection's input")
                self._finish(None)
                self.transport.abort()

    def _allow_input(self, allowed: bool) -> None:
        if self._below:
            # A paused TLS transport would gather input, and later decrypt all of it in one go.
            self._below.hold(not allowed)
        elif not self.transport.is_closing():
            (self.transport.resume_reading if allowed else self.transport.pause_reading)()

    def hold(self, held: bool) -> None:
        """Hand on nothing for a while, as `pause_reading` would on a transport without a pacer."""
        if held != self._held:
            self._held = held
            self._go_on()

    def pause_writing(self) -> None:
        if self._protocol:
            self._protocol.pause_writing()

    def resume_writing(self) -> None:
        if self._protocol:
            self._protocol.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        # A client that ends TLS properly is gone at once, but its last lines still count.
        if not (self._below and self._input_ended and self._protocol):
            self._finish(exc)

    def _finish(self, exc: Exception | None) -> None:
        protocol = self._protocol
        self._protocol = self._receive = self._below = None
        if protocol:
            protocol.connection_lost(exc)


def _fill_buffer(protocol: asyncio.BufferedProtocol, data: bytes) -> None:
    """Feed the loop's TLS protocol, which offers a buffer of at least the size asked for."""
    memoryview(protocol.get_buffer(len(data)))[: len(data)] = data
    protocol.buffer_updated(len(data))
