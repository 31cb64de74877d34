"""Serving a WebSocket: admitting it, and handing its messages to a connection."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from tafelrunde.config.schema import Limits
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.workload import WorkMeter
from tafelrunde.house.sessions.link import Client
from tafelrunde.house.sessions.web_logins import WebLogins
from tafelrunde.net.connection import Connection
from tafelrunde.net.gateway import Connect, Gateway
from tafelrunde.net.pacing import TURN_BYTES
from tafelrunde.net.web import subprotocols
from tafelrunde.net.web.frames import PONG, Frames
from tafelrunde.net.web.heartbeat import Heartbeat
from tafelrunde.net.web.presets import with_presets
from tafelrunde.net.web.source import Source
from tafelrunde.net.web.subprotocols import GmcpConnection, Subprotocol

MOST_MESSAGE_BYTES = 16384
_UNLIMITED_LINE = 2**18
_BYTES_PER_CHARACTER = 4
_FRAME_BYTES = 6

_Socket = web.WebSocketResponse[Literal[False]]


@dataclass(eq=False)
class WebSockets:
    _gateway: Gateway
    _connect: Connect
    _logins: WebLogins

    def __post_init__(self) -> None:
        self.restarting = False
        """From now on, a closed socket tells its client to come back."""

    async def serve(self, request: web.BaseRequest, source: Source) -> web.StreamResponse:
        socket: _Socket = web.WebSocketResponse(
            protocols=tuple(subprotocols.NAMED),
            max_msg_size=_most_message_bytes(self._gateway.limits),
            compress=False,  # it would take 100 KiB for each connection
            autoping=False,
            autoclose=False,
            decode_text=False,
        )
        if not (handshake := socket.can_prepare(request)):
            raise Refused(Code.BAD_ARGUMENT, "Hier antwortet nur ein WebSocket.")
        form = subprotocols.NAMED.get(handshake.protocol or "", subprotocols.JSON)
        client = with_presets(form.client, request.query)
        await socket.prepare(request)
        # Refused after the handshake, since a browser hides the answer to a failed one.
        if reason := self._gateway.admission.admit(source.visitor):
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=reason.encode())
        else:
            await self._run_connection(socket, source, form, client)
            await socket.close()
        if error := socket.exception():  # its frames hold the socket, which holds the error
            error.__traceback__ = error.__context__ = None
        return socket

    async def _run_connection(
        self, socket: _Socket, source: Source, form: Subprotocol, client: Client
    ) -> None:
        wire = source.wire
        wire.upgrade()
        identify = partial(self._logins.identify, source.secret) if source.secret else None
        connection = form.connection(self._gateway, source.address, client)
        self._gateway.adopt(
            connection, source.visitor, lambda link: self._connect(link, client, identify)
        )
        frames = Frames(wire.transport, form.framed, partial(self._close_code, socket))
        meter = self._gateway.meter(source.visitor)
        heartbeat = Heartbeat(frames)
        try:
            meter.run(connection.connection_made, frames)
            await _read(socket, frames, heartbeat, connection, form.as_input, meter)
        finally:
            heartbeat.stop()
            frames.close()
            wire.transport.close()
            wire.renew_patience()  # in case its output is never read
            connection.connection_lost(None)

    def _close_code(self, socket: _Socket) -> WSCloseCode:
        # Firefox reports our answer to its own "going away", and 1000 would keep the page offline.
        if socket.close_code == WSCloseCode.GOING_AWAY:
            return WSCloseCode.GOING_AWAY
        return WSCloseCode.SERVICE_RESTART if self.restarting else WSCloseCode.OK


def _most_message_bytes(limits: Limits) -> int:
    return max(MOST_MESSAGE_BYTES, _BYTES_PER_CHARACTER * (limits.line_length or _UNLIMITED_LINE))


async def _read(
    socket: _Socket,
    frames: Frames,
    heartbeat: Heartbeat,
    connection: Connection,
    as_input: Callable[[bytes], bytes],
    meter: WorkMeter,
) -> None:
    """Hand each message to the connection, as the meter allows, until the socket ends."""
    async for kind, payload, _ in socket:
        if kind is WSMsgType.ERROR:
            payload.__traceback__ = None  # a cycle, as with `socket.exception`
            return
        heartbeat.heard = True
        if kind in (WSMsgType.PING, WSMsgType.PONG) or not (data := as_input(payload)):
            if connection.admits(_FRAME_BYTES + len(payload)) and kind is WSMsgType.PING:
                await _paced(meter, partial(frames.control, PONG), bytes(payload))
        elif kind is WSMsgType.TEXT and isinstance(connection, GmcpConnection):
            await _paced(meter, connection.message_received, data)
        else:
            for start in range(0, len(data), TURN_BYTES):
                piece = data[start : start + TURN_BYTES]
                await _paced(meter, connection.data_received, piece, at_once=not start)


async def _paced(
    meter: WorkMeter, receive: Callable[[bytes], None], data: bytes, at_once: bool = True
) -> None:
    """Hand on data now if that is allowed, and otherwise once the meter is ready."""
    if at_once and meter.ready:
        meter.run(receive, data)
        return
    taken = asyncio.Event()

    def take() -> None:
        taken.set()
        receive(data)

    meter.when_ready(take)
    await taken.wait()
