"""Listening sockets and the TLS context, with errors that an operator can act on."""

import errno
import os
import socket
import ssl
from pathlib import Path
from typing import Any, NoReturn

from tafelrunde.config.schema import Tls

BACKLOG = 4096
_TRIES_FOR_A_FREE_PORT = 10
_NOT_ON_THIS_MACHINE = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)

# Accepted sockets inherit these. A peer that has vanished is noticed after four minutes.
_OPTIONS = (
    (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
    (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 120),
    (socket.IPPROTO_TCP, "TCP_KEEPALIVE", 120),  # macOS's name for the same
    (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 30),
    (socket.IPPROTO_TCP, "TCP_KEEPCNT", 4),
    (socket.IPPROTO_TCP, "TCP_NODELAY", 1),
    # Telnet's Synch sends half of a command as urgent data.
    (socket.SOL_SOCKET, "SO_OOBINLINE", 1),
)

_Address = tuple[socket.AddressFamily, tuple[Any, ...]]


class CannotListen(Exception):
    """A port, certificate or socket file is unusable. The message is one line with the cause."""


def listen(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each address of the host, all on the same port."""
    addresses = _resolve(host)
    tries = 1 if port else _TRIES_FOR_A_FREE_PORT
    while True:
        try:
            return _bind_all(addresses, port)
        except OSError as error:
            tries -= 1
            # The port that was free on the first address may be taken on the second.
            if not tries or error.errno != errno.EADDRINUSE:
                raise CannotListen(f"cannot listen on {host}:{port}: {_cause(error)}") from error


def _resolve(host: str) -> list[_Address]:
    try:
        found = socket.getaddrinfo(
            host.strip("[]") or None, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
    except (OSError, ValueError) as error:
        raise CannotListen(f"cannot listen on {host!r}: unknown host name or address") from error
    return list(dict.fromkeys((family, address) for family, _, _, _, address in found))


def _bind_all(addresses: list[_Address], port: int) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    for family, address in addresses:
        # "::" on its own means every address, those of IPv4 included.
        both = len(addresses) == 1 and address[0] == "::" and socket.has_dualstack_ipv6()
        try:
            sock = socket.create_server(
                (address[0], port, *address[2:]),
                family=family,
                backlog=BACKLOG,
                dualstack_ipv6=both,
            )
        except OSError as error:
            # localhost often names ::1 on a machine that has no IPv6.
            if error.errno in _NOT_ON_THIS_MACHINE:
                continue
            for sock in sockets:
                sock.close()
            raise
        sockets.append(_prepared(sock))
        port = sock.getsockname()[1]
    if not sockets:
        raise OSError(errno.EADDRNOTAVAIL, "no address")
    return sockets


def _prepared(sock: socket.socket) -> socket.socket:
    sock.setblocking(False)
    for level, name, value in _OPTIONS:
        if hasattr(socket, name):
            sock.setsockopt(level, getattr(socket, name), value)
    return sock


def _cause(error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return "the port is already in use"
    if error.errno == errno.EADDRNOTAVAIL:
        return "this machine has no such address"
    return os.strerror(error.errno).lower() if error.errno else str(error)


def tls_context(tls: Tls) -> ssl.SSLContext | None:
    """The context for the configured certificate, or None if TLS is off."""
    if not tls.certificate and not tls.key:
        return None
    if not tls.certificate or not tls.key:
        missing = "tls.key" if tls.certificate else "tls.certificate"
        raise CannotListen(f"TLS needs a certificate and a key, but {missing} is not set")
    _check_readable("certificate", tls.certificate)
    _check_readable("key", tls.key)

    def refuse_passphrase() -> NoReturn:
        raise CannotListen(f"the TLS key {tls.key} has a passphrase; store it without one")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.options |= ssl.OP_NO_RENEGOTIATION
    try:
        context.load_cert_chain(tls.certificate, tls.key, refuse_passphrase)
    except OSError as error:
        raise CannotListen(_tls_fault(tls.certificate, tls.key, error)) from error
    return context


def _check_readable(what: str, path: str) -> None:
    try:
        Path(path).open("rb").close()
    except OSError as error:
        raise CannotListen(f"cannot read the TLS {what} {path}: {_cause(error)}") from error


def _tls_fault(certificate: str, key: str, error: OSError) -> str:
    reason = getattr(error, "reason", None)
    if reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
        return f"the TLS key {key} does not belong to the certificate {certificate}"
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(certificate)
    except OSError:
        return f"the TLS certificate {certificate} is not a certificate in PEM format"
    if reason and reason != "PEM_LIB":
        return f"cannot use the TLS certificate {certificate}: {reason.lower().replace('_', ' ')}"
    return f"the TLS key {key} is not a private key in PEM format"
