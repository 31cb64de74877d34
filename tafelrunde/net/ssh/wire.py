"""One connection to the SSH port, between its pacer and asyncssh."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import asyncssh
from asyncssh.packet import Boolean, SSHPacket, String

from tafelrunde.house.people.ssh_logins import SshLogins
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.session import Identify
from tafelrunde.net.admission import Visitor
from tafelrunde.net.gateway import Attach, Gateway
from tafelrunde.net.pacing import Pacer
from tafelrunde.net.ssh.authentication import Authentication
from tafelrunde.net.ssh.channel import SshShell
from tafelrunde.net.typed import decode

_MOST_PASSWORD_BYTES = 4096


class _AsyncsshConnection(asyncssh.SSHServerConnection):
    """asyncssh's server connection, made by hand since `run_server` could not be paced."""

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, server: asyncssh.SSHServer
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = [server].pop

    async def reload_config(self) -> None:
        """Do nothing: there is no file to read anew for each user."""

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        """Pass a password on in hex, or asyncssh would turn '²' into '2' and refuse an emoji."""
        if method == b"password":
            packet.get_boolean()  # a request to change it is taken as a plain login
            packet = SSHPacket(Boolean(False) + String(packet.get_string().hex()))
        await super()._finish_userauth(begin_auth, method, packet)

    async def validate_password(self, username: str, password: str) -> bool:
        typed = bytes.fromhex(password)[:_MOST_PASSWORD_BYTES]
        return await super().validate_password(username, decode(typed)[0])

    def _cleanup(self, exc: Exception | None) -> None:
        """Leave no cycle behind, since the server runs without the cyclic collector."""
        super()._cleanup(exc)
        self._recv_handler, self._kex = bool, None
        if exc:
            exc.__traceback__ = None

    def _finish_recv_packet(self, *args: Any, **kwargs: Any) -> None:
        super()._finish_recv_packet(*args, **kwargs)
        if self.is_closed():  # while the packet was handled, so the cycle is back
            self._recv_handler = bool


@dataclass(eq=False)
class SshWire(asyncio.Protocol):
    """Passes input to asyncssh, and holds the visitor's admission until the session opens."""

    visitor: Visitor
    _gateway: Gateway
    _options: asyncssh.SSHServerConnectionOptions
    _logins: SshLogins
    _new_shell: Callable[["SshWire", Identify | None], SshShell]
    _settled: Callable[["SshWire"], None]
    """Hears when the session has opened, or the connection is over."""

    def __post_init__(self) -> None:
        self.address = self.visitor.address
        self.address_group = address_group(self.visitor.address)
        self.closed = False
        self._transport: asyncio.Transport | None = None
        release = partial(self._gateway.admission.release, self.visitor)
        self._ended: Callable[[], None] | None = release
        self._ssh: _AsyncsshConnection | None = _AsyncsshConnection(
            self._options, Authentication(self, self._logins, self._open_shell)
        )
        seconds = self._gateway.limits.login_seconds
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(seconds, self.abort) if seconds else None

    async def attach(self, connect: Attach) -> None:
        if not await connect(self):
            self.connection_lost(None)

    def hand_over(self, ended: Callable[[], None]) -> None:
        """Note that the session has opened. `ended` replaces releasing the admission."""
        assert self._transport is not None
        self._ended = ended
        self._settle()
        pacer = cast(Pacer, self._transport.get_protocol())
        pacer.meter = self._gateway.meter(self.visitor)

    def limit_output(self, high: int | None, low: int | None) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.set_write_buffer_limits(high, low)

    def abort(self) -> None:
        self.closed = True
        self._settle()
        if self._transport:
            self._transport.abort()

    def _open_shell(self, identify: Identify | None) -> SshShell:
        return self._new_shell(self, identify)

    def _settle(self) -> None:
        self._settled(self)
        if self._deadline:
            self._deadline.cancel()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        if self._ssh:
            self._ssh.connection_made(transport)
        if self.closed:
            transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._ssh:
            self._ssh.data_received(data)

    def pause_writing(self) -> None:
        """Drop a client that does not read, since asyncssh would write on."""
        self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self._settle()
        ssh, ended, self._ssh, self._ended = self._ssh, self._ended, None, None
        if ssh:
            ssh.connection_lost(None)
        if ended:
            ended()
