"""Listen for telnet and TLS, admit or refuse each client, and hand on its connection as a link."""

import asyncio
import socket
import ssl
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from tafelrunde.config.schema import Config
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.link import Link, Listener
from tafelrunde.net.acceptor import Acceptor, dismiss
from tafelrunde.net.connection import Connection
from tafelrunde.net.hangup import Refusal
from tafelrunde.net.sockets import CannotListen, listen, tls_context

__all__ = ["CannotListen", "Endpoint", "Gateway"]

HANDSHAKE_SECONDS = 10.0
DRAIN_SECONDS = 1.0
MOST_REFUSALS = 32
"""Refused clients that are given time to read why. Any more at once are closed without waiting."""

SERVER_FULL = b"Der Server ist voll. Bitte versuche es gleich noch einmal.\r\n"
ADDRESS_FULL = b"Von deiner Adresse kommen zu viele Verbindungen. Erlaubt sind %d.\r\n"

Kind = Literal["telnet", "tls"]


class Endpoint(NamedTuple):
    kind: Kind
    host: str
    port: int


class Gateway:
    """Owns the listening sockets and all connections, and holds the limits on their number.

    `accept` greets each new link and returns its listener. `status` gives the MSSP variables.
    """

    def __init__(
        self,
        config: Config,
        accept: Callable[[Link], Listener],
        status: Callable[[], Mapping[str, str]],
    ) -> None:
        self.limits = config.limits
        self._config = config
        self._accept = accept
        self._status = status
        self._tls: ssl.SSLContext | None = None
        self._acceptors: list[Acceptor] = []
        self._admitted: dict[Connection, str] = {}
        """Each connection with its address group, from before its TLS handshake to its end."""
        self._open: set[Connection] = set()
        self._per_group: Counter[str] = Counter()
        self._arrivals: dict[asyncio.Task[None], socket.socket] = {}
        self._refusals = 0
        self._closing = False
        self._all_ended = asyncio.Event()

    @property
    def connections(self) -> int:
        return len(self._admitted)

    async def start(self) -> list[Endpoint]:
        """Listen on all ports or, raising `CannotListen`, on none."""
        self._tls = tls_context(self._config.tls)
        try:
            endpoints = [self._listen("telnet", self._config.listen.port)]
            if self._tls:
                endpoints.append(self._listen("tls", self._config.tls.port))
        except CannotListen:
            self.stop_listening()
            raise
        return endpoints

    def _listen(self, kind: Kind, port: int) -> Endpoint:
        host = self._config.listen.host
        sockets = listen(host, port)
        last_words = SERVER_FULL if kind == "telnet" else b""
        self._acceptors += [Acceptor(s, partial(self._arrived, kind), last_words) for s in sockets]
        return Endpoint(kind, host, sockets[0].getsockname()[1])

    def reconfigure(self, config: Config) -> None:
        """Take new limits and read the certificate again. Ports open and close only at a start."""
        self._tls = tls_context(config.tls) or self._tls
        if config.limits != self.limits:
            self.limits = config.limits
            for connection in list(self._open):
                connection.apply(self.limits)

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

    def _arrived(self, kind: Kind, sock: socket.socket, address: str) -> None:
        tls = self._tls if kind == "tls" else None
        group = address_group(address)
        refusal = self._refusal(group)
        if refusal is None:
            connection = Connection(self, address)
            self._admitted[connection] = group
            self._per_group[group] += 1
            self._run(sock, self._admit(connection, sock, tls))
        elif self._refusals < MOST_REFUSALS:
            self._refusals += 1
            self._run(sock, self._refuse(Refusal(refusal), sock, tls))
        else:
            dismiss(sock, b"" if tls else refusal)

    def _refusal(self, group: str) -> bytes | None:
        if 0 < self.limits.connections_per_address <= self._per_group[group]:
            return ADDRESS_FULL % self.limits.connections_per_address
        if 0 < self.limits.connections <= len(self._admitted):
            return SERVER_FULL
        return None

    def _run(self, sock: socket.socket, arrival: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(arrival)
        self._arrivals[task] = sock
        task.add_done_callback(self._arrivals.pop)

    async def _admit(
        self, connection: Connection, sock: socket.socket, tls: ssl.SSLContext | None
    ) -> None:
        if not await self._connect(connection, sock, tls):
            self.ended(connection)

    async def _refuse(
        self, refusal: Refusal, sock: socket.socket, tls: ssl.SSLContext | None
    ) -> None:
        try:
            if await self._connect(refusal, sock, tls):
                await refusal.ended.wait()
        finally:
            self._refusals -= 1

    async def _connect(
        self, protocol: asyncio.Protocol, sock: socket.socket, tls: ssl.SSLContext | None
    ) -> bool:
        """Attach the protocol. False if the peer left, or its TLS handshake failed or timed out."""
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: protocol,
                sock,
                ssl=tls,
                ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
            )
        except OSError as error:
            # A frame in the traceback holds asyncio's future, which holds the error: a cycle.
            error.__traceback__ = None
            return False
        return True

    # For connections

    def opened(self, connection: Connection) -> Listener | None:
        self._open.add(connection)
        if self._closing:
            connection.abort()
            return None
        return self._accept(connection)

    def ended(self, connection: Connection) -> None:
        self._open.discard(connection)
        group = self._admitted.pop(connection, None)
        if group is not None:
            self._per_group[group] -= 1
            if not self._per_group[group]:
                del self._per_group[group]
        if self._closing and not self._admitted:
            self._all_ended.set()

    def status(self) -> Mapping[str, str]:
        return self._status()
