"""Listen for telnet and TLS, admit or refuse each client, and hand on its connection as a link."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Literal, NamedTuple

from tafelrunde.config.schema import Config, Limits
from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.house.runtime.workload import Workload, WorkMeter, WorkShare
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.link import Client, Link, Listener
from tafelrunde.house.sessions.session import Identify, Session
from tafelrunde.net import admission
from tafelrunde.net.acceptor import Acceptor, dismiss
from tafelrunde.net.admission import Admission, Visitor
from tafelrunde.net.attach import attach
from tafelrunde.net.connection import Connection
from tafelrunde.net.hangup import Rejection
from tafelrunde.net.proxy import BadHeader, read_header
from tafelrunde.net.sockets import CannotListen, listen, tls_context

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 10.0
DRAIN_SECONDS = 1.0
MOST_REFUSALS = 32
"""Refused clients that are given time to read why. Any more at once are closed without waiting."""
MOST_AWAITED_HEADERS = 256
"""Connections of proxies that have not yet named their client, and so count for no other limit."""

SERVER_FULL = f"{admission.SERVER_FULL}\r\n".encode()

Kind = Literal["telnet", "tls"]
Connect = Callable[[Link, Client, Identify | None], Session]
"""Opens a session, for a door that knows its client and perhaps who is behind it."""
Attach = Callable[[asyncio.Protocol], Awaitable[bool]]
_Receive = Callable[[socket.socket, Visitor, bytes], None]
"""Takes a new socket, its visitor, and input that was read along with a PROXY header."""


class Endpoint(NamedTuple):
    kind: Kind
    host: str
    port: int


@dataclass(eq=False)
class Gateway:
    """Owns the listening sockets and all telnet connections.

    `accept` greets each new link and returns its listener. `status` gives the MSSP variables.
    Other doors share the limits through `admission`, `meter` and `adopt`.
    """

    _config: Config
    _accept: Callable[[Link], Listener]
    status: Callable[[], Mapping[str, str]]
    workload: Workload

    def __post_init__(self) -> None:
        self.admission = Admission(self._config)
        self.other_doors: list[str] = []
        """A sentence in ASCII for each, which the plain port says while it lets nobody in."""
        self.ssh_fingerprint: str | None = None
        self._plain_telnet = self._config.access.plain_telnet
        self._tls_port: int | None = None
        self.tls: ssl.SSLContext | None = None
        self._acceptors: list[Acceptor] = []
        self._admitted: dict[Connection, Visitor] = {}
        """Each connection with its visitor, from before its TLS handshake to its end."""
        self._own_accepts: dict[Connection, Callable[[Link], Listener]] = {}
        self._open: set[Connection] = set()
        self._arrivals: dict[asyncio.Task[None], socket.socket] = {}
        self._refusals = self._awaited_headers = 0
        self._header_warnings = Allowance(seconds=60)
        self._closing = False
        self._all_ended = asyncio.Event()

    @property
    def connections(self) -> int:
        return self.admission.connections

    @property
    def limits(self) -> Limits:
        return self.admission.limits

    async def start(self) -> list[Endpoint]:
        """Listen on all ports or, raising `CannotListen`, on none."""
        self.tls = tls_context(self._config.tls)
        try:
            endpoints = [self._listen("telnet", self._config.listen.port)]
            if self.tls:
                endpoints.append(self._listen("tls", self._config.tls.port))
                self._tls_port = endpoints[-1].port
        except CannotListen:
            self.stop_listening()
            raise
        return endpoints

    def _listen(self, kind: Kind, port: int) -> Endpoint:
        host = self._config.listen.host
        sockets = listen(host, port)
        self.serve(sockets, partial(self._receive, kind), SERVER_FULL if kind == "telnet" else b"")
        return Endpoint(kind, host, sockets[0].getsockname()[1])

    def serve(self, listeners: Sequence[socket.socket], receive: _Receive, full: bytes) -> None:
        """Accept on these sockets until `stop_listening`. `full` says that the server is full."""
        arrived = partial(self._arrived, receive, full)
        self._acceptors += [Acceptor(listener, arrived, full) for listener in listeners]

    def reconfigure(self, config: Config) -> None:
        """Take new limits, proxies and access, and read the certificate again.

        Ports open and close only at a start. Raises `CannotListen`, and then changes nothing.
        """
        if not config.access.plain_telnet and self._tls_port is None and not self.other_doors:
            raise CannotListen(
                "access.plain_telnet: false would leave no way in, since the TLS port opens only"
                " at a start"
            )
        self.tls = tls_context(config.tls) or self.tls
        self._plain_telnet = config.access.plain_telnet
        before = self.limits
        self.admission.reconfigure(config)
        if self.limits != before:
            for connection in list(self._open):
                connection.apply(self.limits)

    def meter(self, visitor: Visitor) -> WorkMeter:
        """A meter for a new connection's input, also if it is refused. A proxy has no limit."""
        if visitor.is_proxy:
            return WorkShare(self.workload.clock, lambda: 0).meter()
        return self.workload.meter(address_group(visitor.address))

    def stop_listening(self) -> None:
        while self._acceptors:
            self._acceptors.pop().close()

    async def close(self) -> None:
        """End every connection, after a moment for its output. All listeners hear `link_lost`."""
        self.stop_listening()
        self._closing = True
        for sock in self._arrivals.values():
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
        for connection in list(self._open):
            connection.close_without_lingering()
        await self._wait_for_the_end()
        for connection in list(self._open):
            connection.abort()
        await self._wait_for_the_end()
        if self._arrivals:
            await asyncio.wait(self._arrivals, timeout=DRAIN_SECONDS)

    async def _wait_for_the_end(self) -> None:
        if self._admitted:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_ended.wait(), DRAIN_SECONDS)

    # Arrivals

    def _arrived(self, receive: _Receive, full: bytes, sock: socket.socket, peer: str) -> None:
        if not self.admission.trusts(peer):
            receive(sock, Visitor(peer), b"")
        elif self._awaited_headers < MOST_AWAITED_HEADERS:
            self._awaited_headers += 1
            self.run(sock, self._receive_from_proxy(receive, sock, peer))
        else:
            dismiss(sock, full)

    async def _receive_from_proxy(self, receive: _Receive, sock: socket.socket, proxy: str) -> None:
        try:
            client, unread = await read_header(sock)
        except BadHeader as fault:
            if not self._header_warnings.take(1, monotonic()):
                log.warning("%s is in proxy.trusted, but sent no PROXY header: %s", proxy, fault)
            sock.close()
        except OSError as error:
            error.__traceback__ = None  # it holds asyncio's future, which holds the error
            sock.close()
        else:
            visitor = Visitor(client or proxy, is_proxy=client in (None, proxy))
            if self._closing:
                sock.close()
            else:
                receive(sock, visitor, unread)
        finally:
            self._awaited_headers -= 1

    def _receive(self, kind: Kind, sock: socket.socket, visitor: Visitor, unread: bytes) -> None:
        tls = self.tls if kind == "tls" else None
        connect = partial(attach, sock, unread, self.meter(visitor), tls, HANDSHAKE_SECONDS)
        is_open = tls or self._plain_telnet
        reason = self.admission.admit(visitor) if is_open else self._other_doors()
        if reason is None:
            connection = Connection(self, visitor.address)
            self._admitted[connection] = visitor
            self.run(sock, self._admit(connection, connect))
        else:
            self.refuse(sock, f"{reason}\r\n".encode(), connect, encrypted=tls is not None)

    def refuse(
        self, sock: socket.socket, last_words: bytes, connect: Attach, encrypted: bool = False
    ) -> None:
        if self._refusals < MOST_REFUSALS:
            self._refusals += 1
            self.run(sock, self._refuse(Rejection(last_words), connect))
        else:
            dismiss(sock, b"" if encrypted else last_words)

    def _other_doors(self) -> str:
        """What the plain port says while it lets nobody in: where else to connect."""
        tls = (
            f"Verbinde dich mit TLS auf Port {self._tls_port}: Schalte in deinem MUD-Client TLS\r\n"
            f"ein, oder nimm 'openssl s_client -quiet -connect SERVER:{self._tls_port}'."
        )
        closed = "Unverschluesseltes Telnet ist auf diesem Server abgeschaltet."
        return "\r\n".join([closed, *[tls] * (self._tls_port is not None), *self.other_doors])

    def run(self, sock: socket.socket, arrival: Coroutine[None, None, None]) -> None:
        """Keep a task that attaches the socket. Closing shuts the socket down, and waits for it."""
        task = asyncio.create_task(arrival)
        self._arrivals[task] = sock
        task.add_done_callback(self._arrivals.pop)

    async def _admit(self, connection: Connection, connect: Attach) -> None:
        if not await connect(connection):
            self.ended(connection)

    async def _refuse(self, rejection: Rejection, connect: Attach) -> None:
        try:
            if await connect(rejection):
                await rejection.ended.wait()
        finally:
            self._refusals -= 1

    def adopt(
        self, connection: Connection, visitor: Visitor, accept: Callable[[Link], Listener]
    ) -> None:
        """Keep another door's connection, whose visitor is admitted, like one of telnet.

        The door calls `connection_made` next, and `connection_lost` at the end.
        """
        self._admitted[connection] = visitor
        self._own_accepts[connection] = accept

    # For connections

    def opened(self, connection: Connection) -> Listener | None:
        self._open.add(connection)
        accept = self._own_accepts.pop(connection, self._accept)
        if self._closing:
            connection.abort()
            return None
        return accept(connection)

    def ended(self, connection: Connection) -> None:
        self._open.discard(connection)
        if visitor := self._admitted.pop(connection, None):
            self.admission.release(visitor)
        if self._closing and not self._admitted:
            self._all_ended.set()
