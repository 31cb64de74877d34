"""The Unix socket of the admin console: one line in and one line out for each connection."""

import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from tafelrunde.net.adminaddress import MOST_REQUEST_BYTES, SOCKET_FILE, socket_address
from tafelrunde.net.requests import RequestLimits, RequestServer
from tafelrunde.net.sockets import CannotListen

MOST_CONNECTIONS = 32
PATIENCE_SECONDS = 10.0
FINISH_SECONDS = 5.0
"""How long running commands may go on once the server stops."""

_BUSY = b'{"ok":false,"text":"too many admin commands are running","data":{}}\n'
_TOO_LONG = b'{"ok":false,"text":"the request is too long","data":{}}\n'


class AdminSocket:
    """Listens in the data folder, and has `answer` turn each request into its reply.

    The caller must hold the folder's lock, since `start` removes any socket file that it finds.
    """

    def __init__(self, folder: Path, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
        self._path = folder / SOCKET_FILE
        self._answer = answer
        self._server: RequestServer | None = None

    async def start(self) -> None:
        limits = RequestLimits(
            (b"\n",), MOST_REQUEST_BYTES, MOST_CONNECTIONS, PATIENCE_SECONDS, _TOO_LONG, _BUSY
        )
        self._server = RequestServer([self._listen()], limits, self._reply_line)

    async def close(self) -> None:
        server, self._server = self._server, None
        if server:
            with suppress(OSError):
                self._path.unlink()
            await server.close(FINISH_SECONDS)

    def _listen(self) -> socket.socket:
        listener = socket.socket(socket.AF_UNIX)
        try:
            self._path.unlink(missing_ok=True)  # a killed server leaves it behind
            with socket_address(self._path.parent) as address:
                umask = os.umask(0o177)  # a chmod after the bind would leave a gap
                try:
                    listener.bind(address)
                finally:
                    os.umask(umask)
            listener.listen()
        except OSError as error:
            listener.close()
            cause = error.strerror or error
            raise CannotListen(f"cannot open the admin socket {self._path}: {cause}") from error
        return listener

    async def _reply_line(self, request: bytes) -> bytes:
        return await self._answer(request) + b"\n"
