"""Admit connections on the SSH port, and bound those that have not yet opened their session."""

import logging
import socket
import struct
from collections.abc import Sequence
from functools import partial

import asyncssh
from asyncssh.kex import get_kex_algs

from tafelrunde.house.people.ssh_logins import SshLogins
from tafelrunde.house.runtime.workload import WorkShare
from tafelrunde.net.admission import SERVER_FULL, Visitor
from tafelrunde.net.attach import attach
from tafelrunde.net.gateway import HANDSHAKE_SECONDS, Connect, Gateway
from tafelrunde.net.ssh.channel import Complete, SshShell
from tafelrunde.net.ssh.wire import SshWire

MOST_HANDSHAKES = 500
HANDSHAKE_PERCENT = 10
"""Of the loop's time, for all handshakes together. One takes a few milliseconds."""
MOST_TRIES = 12
"""For one connection. Each key that a client offers counts."""
_WINDOW_BYTES = 4096
"""Bounds the keystrokes that one packet brings, since they are handled in one go."""
_VERSION = "Tafelrunde"
_DISCONNECT = 1
_KEY_EXCHANGES = ("mlkem768x25519-sha256", "curve25519-sha256", "curve25519-sha256@libssh.org")
"""The others cost up to 20 ms each. Not every crypto library has the first."""

# asyncssh would log several lines for each connection.
logging.getLogger("asyncssh").setLevel(logging.WARNING)


class SshDoor:
    def __init__(
        self,
        listeners: Sequence[socket.socket],
        host_key: asyncssh.SSHKey,
        gateway: Gateway,
        logins: SshLogins,
        connect: Connect,
        complete: Complete,
    ) -> None:
        self._gateway = gateway
        self._logins = logins
        self._new_shell = partial(SshShell, gateway, connect, complete)
        self._options = _options(host_key)
        self._share = WorkShare(
            gateway.workload.clock, lambda: gateway.limits.rate(HANDSHAKE_PERCENT)
        )
        self._handshakes: dict[SshWire, None] = {}
        """Oldest first."""
        gateway.serve(listeners, self._receive, _last_words(SERVER_FULL))

    def stop_listening(self) -> None:
        """Drop all handshakes. The gateway closes the port, and later the open sessions."""
        for wire in list(self._handshakes):
            wire.abort()

    def _receive(self, sock: socket.socket, visitor: Visitor, unread: bytes) -> None:
        gateway = self._gateway
        connect = partial(attach, sock, unread, self._share.meter(), None, HANDSHAKE_SECONDS)
        if reason := gateway.admission.admit(visitor):
            gateway.refuse(sock, _last_words(reason), connect)
            return
        if len(self._handshakes) >= MOST_HANDSHAKES:
            # Refusing the newest would let those who dawdle keep everyone out.
            next(iter(self._handshakes)).abort()
        wire = SshWire(
            visitor, gateway, self._options, self._logins, self._new_shell, self._settled
        )
        self._handshakes[wire] = None
        gateway.run(sock, wire.attach(connect))

    def _settled(self, wire: SshWire) -> None:
        self._handshakes.pop(wire, None)


def _options(host_key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    """asyncssh's settings. It refuses port forwarding, commands and subsystems by default."""
    return asyncssh.SSHServerConnectionOptions(
        server_version=_VERSION,
        server_host_keys=[host_key],
        kex_algs=[name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
        compression_algs=["none"],
        gss_host=None,
        host_based_auth=False,
        x509_trusted_certs=None,
        agent_forwarding=False,
        x11_forwarding=False,
        accept_env=None,
        max_sessions=1,
        max_auth_tries=MOST_TRIES,
        login_timeout=0,  # `SshWire` has one that lasts until the session opens
        line_editor=False,  # building it holds up the loop for each login
        encoding=None,
        window=_WINDOW_BYTES,
        max_pktsize=_WINDOW_BYTES // 2,
    )


def _last_words(reason: str) -> bytes:
    """A disconnect message before any key exchange, which clients show (RFC 4253, 6 and 11.1)."""
    text = reason.encode()
    head = struct.pack("!BII", _DISCONNECT, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(text))
    payload = head + text + bytes(4)
    padding = 4 + (-(len(payload) + 9) % 8)
    packet = struct.pack("!IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
    return f"SSH-2.0-{_VERSION}\r\n".encode() + packet
