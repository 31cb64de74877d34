"""The Unix socket of the admin console: one line in and one line out for each connection."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from tafelrunde.net.adminaddress import MOST_REQUEST_BYTES, SOCKET_FILE, socket_address
from tafelrunde.net.sockets import CannotListen

MOST_CONNECTIONS = 32
PATIENCE_SECONDS = 10.0
"""How long a client may take to send its request, and again to read the reply."""
FINISH_SECONDS = 5.0
"""How long running commands may go on once the server stops."""

_BUSY = b'{"ok":false,"text":"too many admin commands are running","data":{}}\n'
_TOO_LONG = b'{"ok":false,"text":"the request is too long","data":{}}'


class AdminSocket:
    """Listens in the data folder, and has `answer` turn each request into its reply.

    The caller must hold the folder's lock, since `start` removes any socket file that it finds.
    """

    def __init__(self, folder: Path, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
        self._path = folder / SOCKET_FILE
        self._answer = answer
        self._server: asyncio.Server | None = None
        self._visits: set[asyncio.Task[None]] = set()
        self._unheard: set[asyncio.StreamWriter] = set()
        """Connections whose request has not come yet."""

    async def start(self) -> None:
        self._server = await asyncio.start_unix_server(
            self._arrived, sock=self._bind(), limit=MOST_REQUEST_BYTES
        )

    async def close(self) -> None:
        if self._server is None:
            return
        self._server.close()
        self._server = None
        with suppress(OSError):
            self._path.unlink()
        for writer in self._unheard:
            writer.close()
        if self._visits:
            _, unfinished = await asyncio.wait(self._visits, timeout=FINISH_SECONDS)
            for visit in unfinished:
                visit.cancel()

    def _bind(self) -> socket.socket:
        listener = socket.socket(socket.AF_UNIX)
        try:
            self._path.unlink(missing_ok=True)  # a killed server leaves it behind
            with socket_address(self._path.parent) as address:
                umask = os.umask(0o177)  # a chmod after the bind would leave a gap
                try:
                    listener.bind(address)
                finally:
                    os.umask(umask)
        except OSError as error:
            listener.close()
            cause = error.strerror or error
            raise CannotListen(f"cannot open the admin socket {self._path}: {cause}") from error
        return listener

    def _arrived(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._server is None:
            writer.close()
        elif len(self._visits) >= MOST_CONNECTIONS:
            writer.write(_BUSY)
            writer.close()
        else:
            self._unheard.add(writer)
            visit = asyncio.create_task(self._serve(reader, writer))
            self._visits.add(visit)
            visit.add_done_callback(self._visits.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            request = await self._request(reader, writer)
            reply = _TOO_LONG if request is None else await self._answer(request)
            if not writer.is_closing():
                writer.write(reply + b"\n")
                writer.close()
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await writer.wait_closed()
        except (OSError, asyncio.IncompleteReadError) as error:
            # The stream keeps the error, whose traceback would hold the stream in a cycle.
            error.__traceback__ = None
            writer.transport.abort()  # the client has left, or dawdles

    async def _request(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> bytes | None:
        try:
            # Not `wait_for`: on Python 3.11 each error that it passes on is left in a cycle.
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await reader.readuntil()
        except asyncio.LimitOverrunError:
            return None
        finally:
            self._unheard.discard(writer)
