"""Accept connections on the web port, and bound those that are no WebSocket."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from aiohttp import web

from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.house.sessions.web_logins import WebLogins
from tafelrunde.house.tables.tables import Tables
from tafelrunde.net.acceptor import Acceptor, dismiss
from tafelrunde.net.admission import Visitor
from tafelrunde.net.attach import attach
from tafelrunde.net.gateway import DRAIN_SECONDS, HANDSHAKE_SECONDS, Connect, Gateway
from tafelrunde.net.limits import MOST_UNADMITTED
from tafelrunde.net.web.files import Files
from tafelrunde.net.web.forms import Forms
from tafelrunde.net.web.routes import Routes
from tafelrunde.net.web.websockets import WebSockets
from tafelrunde.net.web.wire import WebWire
from tafelrunde.store.database import Database

CONNECTIONS_OF_A_BROWSER = 6
"""What one opens to load a page, beside the WebSocket that `connections_per_address` counts."""
MOST_HEADERS = 48
MOST_HEADER_BYTES = 8190

_TLS_HANDSHAKE = b"\x16"
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"

# aiohttp would log a traceback for each malformed request. `Routes` logs the faults that are ours.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)


class _HttpHandler(web.RequestHandler):
    __slots__ = ()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        if exc:  # a frame in the traceback of a malformed request holds the error: a cycle
            exc.__traceback__ = None
        return super().handle_error(request, status, exc, message)


class WebDoor:
    def __init__(
        self,
        listeners: Sequence[socket.socket],
        gateway: Gateway,
        connect: Connect,
        logins: WebLogins,
        *,
        config: LiveConfig,
        clock: Clock,
        database: Database,
        rooms: Rooms,
        tables: Tables,
        hooks: Hooks,
    ) -> None:
        self._gateway = gateway
        self._sockets = WebSockets(gateway, connect, logins)
        files = Files(rooms)
        forms = Forms(config, clock, rooms, tables, files, logins)
        routes = Routes(config, database, hooks, gateway, files, forms, logins, self._sockets)
        self._http = web.Server(routes.answer)
        self._new_handler = partial(
            _HttpHandler,
            self._http,
            loop=asyncio.get_running_loop(),
            auto_decompress=False,
            max_headers=MOST_HEADERS,
            max_field_size=MOST_HEADER_BYTES,
            max_line_size=MOST_HEADER_BYTES,
        )
        self._wires: dict[WebWire, str] = {}
        """The connections that are no WebSocket, oldest first, with their address groups."""
        self._per_group: Counter[str] = Counter()
        self._arrivals: set[asyncio.Task[None]] = set()
        self._acceptors = [Acceptor(listener, self._arrived, _BUSY) for listener in listeners]

    def stop_listening(self) -> None:
        self._sockets.restarting = True
        while self._acceptors:
            self._acceptors.pop().close()
        for wire in list(self._wires):
            wire.abort()

    async def close(self) -> None:
        """Stop serving HTTP. The gateway has ended the WebSockets by now."""
        self.stop_listening()
        if self._arrivals:
            await asyncio.wait(self._arrivals, timeout=DRAIN_SECONDS)
        await self._http.shutdown(DRAIN_SECONDS)

    def _arrived(self, sock: socket.socket, peer: str) -> None:
        admission, group = self._gateway.admission, address_group(peer)
        visitor = Visitor(peer, is_proxy=admission.trusts(peer))
        most = CONNECTIONS_OF_A_BROWSER * admission.limits.connections_per_address
        if not visitor.is_proxy and 0 < most <= self._per_group[group]:
            dismiss(sock, _BUSY)
            return
        if len(self._wires) >= MOST_UNADMITTED:
            # The oldest is idle or dawdles. Refusing the newest would let those keep everyone out.
            next(iter(self._wires)).abort()
        wire = WebWire(sock, visitor, self._new_handler(), self._release)
        self._wires[wire] = group
        self._per_group[group] += 1
        task = asyncio.create_task(self._attach(wire, sock))
        self._arrivals.add(task)
        task.add_done_callback(self._arrivals.discard)

    async def _attach(self, wire: WebWire, sock: socket.socket) -> None:
        """Attach the socket, with TLS if there is a certificate and the client begins with it."""
        tls, unread = self._gateway.tls, b""
        if tls:
            with suppress(OSError):
                unread = await asyncio.get_running_loop().sock_recv(sock, 1)
        wire.encrypted = unread == _TLS_HANDSHAKE
        meter = self._gateway.meter(wire.peer)
        tls = tls if wire.encrypted else None
        if not await attach(sock, unread, meter, tls, HANDSHAKE_SECONDS, wire):
            wire.connection_lost(None)

    def _release(self, wire: WebWire) -> None:
        if group := self._wires.pop(wire, None):
            self._per_group[group] -= 1
            if not self._per_group[group]:
                del self._per_group[group]
