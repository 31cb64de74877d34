"""Serving one request and one reply on each connection, within bounds and without free descriptors.

The event loops' own servers would not do: they accept and close a socket at moments of their own,
so a player's connection could take the descriptor that was kept for an operator.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tafelrunde.net.acceptor import PAUSE_SECONDS, dismiss
from tafelrunde.net.reserve import Reserve

_SPARE_DESCRIPTORS = 3


class RequestLimits(NamedTuple):
    request_ends: tuple[bytes, ...]
    most_request_bytes: int
    most_connections: int
    patience_seconds: float
    """How long a client may take to send its request, and again to read the reply."""
    too_long: bytes
    busy: bytes


@dataclass(eq=False)
class RequestServer:
    """Reads one request from each connection, and sends the reply that `_answer` gives."""

    _listeners: Sequence[socket.socket]
    _limits: RequestLimits
    _answer: Callable[[bytes], Awaitable[bytes]]

    def __post_init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._unheard: set[socket.socket] = set()
        """Connections whose request has not come yet."""
        self._reserve = Reserve(_SPARE_DESCRIPTORS)
        self._reserve.open()
        for listener in self._listeners:
            listener.setblocking(False)
            self._resume(listener)

    async def close(self, finish_seconds: float) -> None:
        """Stop listening. Requests that are being answered get that long to finish."""
        self._reserve.close()
        for listener in self._listeners:
            self._loop.remove_reader(listener.fileno())
            listener.close()
        for sock in self._unheard:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=finish_seconds)
            for task in unfinished:
                task.cancel()

    def _resume(self, listener: socket.socket) -> None:
        if listener.fileno() >= 0:
            self._loop.add_reader(listener.fileno(), self._accept, listener)

    def _accept(self, listener: socket.socket) -> None:
        with self._reserve.lent():
            try:
                sock, _ = listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError:  # the reserve is in use too, so the client waits for its turn
                self._loop.remove_reader(listener.fileno())
                self._loop.call_later(PAUSE_SECONDS, self._resume, listener)
                return
            if len(self._tasks) >= self._limits.most_connections:
                dismiss(sock, self._limits.busy)
                return
        sock.setblocking(False)
        self._unheard.add(sock)
        task = asyncio.create_task(self._serve(sock))
        self._tasks.add(task)
        task.add_done_callback(partial(self._ended, sock))

    def _ended(self, sock: socket.socket, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self._unheard.discard(sock)
        with self._reserve.lent():
            sock.close()

    async def _serve(self, sock: socket.socket) -> None:
        try:
            # Not `wait_for`: on Python 3.11 each error that it passes on is left in a cycle.
            async with asyncio.timeout(self._limits.patience_seconds):
                request = await self._request(sock)
            self._unheard.discard(sock)
            reply = self._limits.too_long if request is None else await self._answer(request)
            async with asyncio.timeout(self._limits.patience_seconds):
                await self._loop.sock_sendall(sock, reply)
        except (OSError, EOFError) as error:  # the client has left, or dawdles
            # A frame in the traceback holds asyncio's future, which holds the error: a cycle.
            error.__traceback__ = None

    async def _request(self, sock: socket.socket) -> bytes | None:
        """Read the request. None if it is too long."""
        received = b""
        while room := self._limits.most_request_bytes - len(received):
            data = await self._loop.sock_recv(sock, room)
            if not data:
                raise EOFError
            received += data
            for end in self._limits.request_ends:
                if end in received:
                    return received.partition(end)[0]
        return None
