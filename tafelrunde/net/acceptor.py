"""Accept connections, also when the process has no file descriptors left.

The event loops' own servers hide a connection until its TLS handshake is done, and asyncio's logs
a traceback for each accept that fails.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.net.reserve import Reserve

log = logging.getLogger(__name__)

ACCEPTS_PER_TURN = 8
_SECONDS_FOR_AN_ACCEPT = 0.02
"""Each turn of the loop accepts one connection, plus one for each such span since the last accept.
An arrival costs as much CPU as two actions, so a rush waits in the kernel while play goes on."""
PAUSE_SECONDS = 0.25
_SECONDS_BETWEEN_WARNINGS = 60
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


@dataclass(eq=False)
class Acceptor:
    """Owns one listening socket. `last_words` go to a client for which there is no descriptor."""

    _listener: socket.socket
    _arrived: Callable[[socket.socket, str], None]
    _last_words: bytes

    def __post_init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._spare = Reserve(1)
        self._pause: asyncio.TimerHandle | None = None
        self._next_warning = self._accepted_at = self._loop.time()
        self._resume()

    def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._loop.remove_reader(self._listener.fileno())
        self._listener.close()
        self._spare.close()

    def _resume(self) -> None:
        self._spare.open()
        self._loop.add_reader(self._listener.fileno(), self._accept)

    def _accept(self) -> None:
        before, self._accepted_at = self._accepted_at, self._loop.time()
        earned = int((self._accepted_at - before) / _SECONDS_FOR_AN_ACCEPT)
        for _ in range(min(1 + earned, ACCEPTS_PER_TURN)):
            try:
                sock, peer = self._listener.accept()
            except BlockingIOError:
                return
            except OSError as error:
                # Any other error is that of a connection which died while it waited.
                if error.errno in _EXHAUSTED and not self._turn_away(error):
                    return
            else:
                sock.setblocking(False)
                self._arrived(sock, peer[0].removeprefix("::ffff:") if "." in peer[0] else peer[0])

    def _turn_away(self, cause: OSError) -> bool:
        """Use the spare descriptor to refuse one client. Returns whether more may be waiting."""
        if self._loop.time() >= self._next_warning:
            self._next_warning = self._loop.time() + _SECONDS_BETWEEN_WARNINGS
            log.warning("Refusing new connections: %s", cause.strerror)
        try:
            with self._spare.lent():
                dismiss(self._listener.accept()[0], self._last_words)
        except BlockingIOError:
            return False
        except OSError:
            self._loop.remove_reader(self._listener.fileno())
            self._pause = self._loop.call_later(PAUSE_SECONDS, self._resume)
            return False
        return True


def dismiss(sock: socket.socket, last_words: bytes) -> None:
    """Close at once, after one try at saying why."""
    with sock, suppress(OSError):
        sock.setblocking(False)
        sock.send(last_words)
        sock.recv(4096)  # unread input would turn the close into a reset
