"""End a connection so that its last words arrive."""

import asyncio

LINGER_SECONDS = 3.0


def hang_up(transport: asyncio.Transport, peer_is_done: bool = False) -> asyncio.TimerHandle:
    """Close once the output is out. Returns the timer that aborts a peer which takes too long.

    Closing a socket with unread input resets it, and a reset can destroy output on its way. So only
    the write side is shut, and the protocol closes the rest when the peer has done the same.
    """
    if not transport.is_closing():
        if peer_is_done or not transport.can_write_eof():
            transport.close()
        else:
            try:
                transport.write_eof()
            except OSError:
                transport.abort()
    return asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.abort)


class Rejection(asyncio.Protocol):
    """Says one line and hangs up. What the client sends is dropped."""

    def __init__(self, line: bytes) -> None:
        self._line = line
        self.ended = asyncio.Event()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        transport.write(self._line)
        self._timer = hang_up(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self.ended.set()
