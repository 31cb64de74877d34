"""Hold the input of one address to its share of the loop's time.

What a byte costs varies a thousandfold between plain text, a telnet command and a TLS record. So
input is handed on in small slices, and the time that each one takes is measured.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from time import monotonic, thread_time
from typing import TypeVar, cast

log = logging.getLogger(__name__)

T = TypeVar("T")

TURN_BYTES = 1024
"""What one connection may hand on in one turn of the loop."""
BURST_SECONDS = 0.003
"""The work that an address may cause in one go before it has to wait."""


class WorkShare:
    """The time that all connections of one address may take. `percent` gives 0 for no limit."""

    __slots__ = ("_percent", "_ready_at", "_running", "_waiting")

    def __init__(self, percent: Callable[[], int]) -> None:
        self._percent = percent
        self._ready_at = float("-inf")
        self._running = False
        self._waiting: list[Callable[[], None]] = []

    @property
    def ready(self) -> bool:
        """Whether more work may run at once."""
        return self._running or self._ready_at <= monotonic()

    def run(self, work: Callable[[T], object], argument: T) -> None:
        """Do the work now, and charge for it. Work within other work is charged once."""
        if self._running or not (percent := self._percent()):
            work(argument)
            return
        # CPU time, so that nobody pays for a moment in which the system ran something else.
        self._running, began = True, thread_time()
        try:
            work(argument)
        finally:
            self._running, stretch = False, 100 / percent
            rested = max(self._ready_at, monotonic() - BURST_SECONDS * stretch)
            self._ready_at = rested + (thread_time() - began) * stretch

    def when_ready(self, callback: Callable[[], None]) -> None:
        """Call back in a later turn of the loop, after all that have waited longer."""
        if not self._waiting:
            self._wake_later()
        self._waiting.append(callback)

    def _wake_later(self) -> None:
        asyncio.get_running_loop().call_later(max(self._ready_at - monotonic(), 0), self._wake)

    def _wake(self) -> None:
        # A callback leaves the list only after it has run, so `when_ready` sets no second timer.
        for _ in range(len(self._waiting)):
            if not self.ready:
                break
            self._waiting[0]()
            del self._waiting[0]
        if self._waiting:
            self._wake_later()


class Pacer(asyncio.Protocol):
    """Stands between a transport and its protocol, and hands on input as the share allows.

    Input is kept until `serve` names the protocol. Nothing is read while any of it waits, so
    nothing is lost and at most one read is held.
    """

    transport: asyncio.Transport

    def __init__(self, share: WorkShare, unread: bytes = b"", below: "Pacer | None" = None) -> None:
        """`unread` was taken from the socket earlier. Above TLS, `below` paces the socket."""
        self.share = share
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
        if self._receive and not in_the_way and self.share.ready:
            self.share.run(self._receive, data)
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
                self.share.when_ready(self._take_turn)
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
                self._hand_on_slice(self._receive)
                self._go_on()
            except Exception:
                log.exception("Could not take in a connection's input")
                self._finish(None)
                self.transport.abort()

    def _hand_on_slice(self, receive: Callable[[bytes], None]) -> None:
        data, self._backlog = self._backlog[:TURN_BYTES], self._backlog[TURN_BYTES:]
        self.share.run(receive, data)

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
