"""Join an accepted socket to its protocol, with or without TLS, and with its input paced."""

import asyncio
import socket
import ssl

from tafelrunde.house.runtime.workload import WorkMeter
from tafelrunde.net.pacing import Pacer


async def attach(
    sock: socket.socket,
    unread: bytes,
    meter: WorkMeter,
    tls: ssl.SSLContext | None,
    handshake_seconds: float,
    protocol: asyncio.Protocol,
) -> bool:
    """Connect the socket to the protocol. False if the peer left, or its TLS handshake failed.

    `unread` is input that was taken from the socket along with a PROXY header.
    """
    pacer = Pacer(meter, unread)
    try:
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: pacer, sock)
        top = pacer
        if tls and not transport.is_closing():
            top = await _start_tls(pacer, Pacer(meter, below=pacer), tls, handshake_seconds)
    except OSError as error:
        # A frame in the traceback holds asyncio's future, which holds the error: a cycle.
        error.__traceback__ = None
        return False
    if transport.is_closing():
        return False
    meter.run(protocol.connection_made, top.transport)
    top.serve(protocol)
    return True


async def _start_tls(below: Pacer, above: Pacer, tls: ssl.SSLContext, seconds: float) -> Pacer:
    """Put TLS between two pacers, and give the upper one.

    The lower one bounds handshakes and records, which may never yield a byte of text. The upper
    one cuts up the 16 KiB that a record may yield at once.
    """
    loop, transport = asyncio.get_running_loop(), below.transport

    def step_back_in() -> None:
        encryption = transport.get_protocol()
        transport.set_protocol(below)
        below.serve(encryption)

    # `start_tls` makes its TLS protocol the transport's, and this runs before that gets any input.
    loop.call_soon(step_back_in)
    secure = await loop.start_tls(
        transport, above, tls, server_side=True, ssl_handshake_timeout=seconds
    )
    if secure is None:
        raise ConnectionResetError
    above.connection_made(secure)
    return above
