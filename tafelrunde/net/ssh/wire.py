"""One connection to the SSH port, between its pacer and asyncssh."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, cast

import asyncssh

from tafelrunde.house.people.ssh_logins import SshLogins
from tafelrunde.house.sessions.addresses import address_group
from tafelrunde.house.sessions.session import Identify
from tafelrunde.net.admission import Visitor
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.pacing import Pacer
from tafelrunde.net.ssh.authentication import Authentication
from tafelrunde.net.ssh.channel import SshShell


class _Connection(asyncssh.SSHServerConnection):
    """asyncssh's own `run_server` takes a bare socket, which could not be paced."""

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, server: asyncssh.SSHServer
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = [server].pop

    async def reload_config(self) -> None:
        """There is no file to read anew for each user."""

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


class SshWire(asyncio.Protocol):
    """It holds the visitor's admission until the session opens, and the gateway takes that over."""

    def __init__(
        self,
        visitor: Visitor,
        gateway: Gateway,
        options: asyncssh.SSHServerConnectionOptions,
        keyring: SshLogins,
        new_shell: Callable[["SshWire", Identify | None], SshShell],
        settled: Callable[["SshWire"], None],
    ) -> None:
        """`settled` hears when the session has opened, or the connection is over."""
        self.visitor = visitor
        self.address = visitor.address
        self.address_group = address_group(visitor.address)
        self.closed = False
        self._gateway = gateway
        self._new_shell = new_shell
        self._settled = settled
        self._transport: asyncio.Transport | None = None
        self._ended: Callable[[], None] | None = lambda: gateway.admission.release(visitor)
        self._ssh: _Connection | None = _Connection(
            options, Authentication(self, keyring, self._open_shell)
        )
        seconds = gateway.limits.login_seconds
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(seconds, self.abort) if seconds else None

    async def attach(self, connect: Callable[[asyncio.Protocol], Awaitable[bool]]) -> None:
        if not await connect(self):
            self.connection_lost(None)

    def hand_over(self, ended: Callable[[], None]) -> None:
        """The session has opened. `ended` is called in place of releasing the admission."""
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
        """The client does not read, and asyncssh would write on."""
        self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self._settle()
        ssh, ended, self._ssh, self._ended = self._ssh, self._ended, None, None
        if ssh:
            ssh.connection_lost(None)
        if ended:
            ended()
