"""An SSH session as a connection of the gateway: edited lines on a terminal, or else plain ones."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Protocol

import asyncssh

from tafelrunde.config.schema import Limits
from tafelrunde.house.sessions.link import Client, Link
from tafelrunde.house.sessions.session import Identify, Session
from tafelrunde.net import terminal
from tafelrunde.net.admission import Visitor
from tafelrunde.net.connection import BareConnection, ConnectionOwner
from tafelrunde.net.gateway import Connect, Gateway
from tafelrunde.net.ssh.editor import Editor

Complete = Callable[[Session, str], Sequence[str]]
"""Gives the words that may take the place of the last one in a half-typed line."""

_PLAIN = Client(charset="utf-8")


class Wire(Protocol):
    """What a session needs from its TCP connection."""

    visitor: Visitor
    closed: bool

    def hand_over(self, ended: Callable[[], None]) -> None: ...

    def limit_output(self, high: int | None, low: int | None) -> None: ...

    def abort(self) -> None: ...


class _EditedConnection(BareConnection):
    def __init__(
        self, owner: ConnectionOwner, address: str, client: Client, editor: Editor
    ) -> None:
        super().__init__(owner, address, client)
        self._editor = editor

    def apply(self, limits: Limits) -> None:
        super().apply(limits)
        self._editor.most_characters = self._line_length + 1  # so that it is refused, and not cut

    def write(self, data: bytes, prompt: bytes = b"", hide_input: bool = False) -> None:
        super().write(self._editor.show(data, prompt, hide_input))

    def data_received(self, data: bytes) -> None:
        if self.admits(len(data)):
            echo, lines, ended, cleared = self._editor.feed(data, monotonic())
            super().write(echo)
            if cleared and self._listener:
                self._listener.window_cleared()
            for line in lines:
                self.feed_data(line + b"\n")
            if ended:
                self.eof_received()

    def resize(self, columns: int, rows: int) -> None:
        super().write(self._editor.resize(columns))
        window = terminal.with_window(self._client, columns, rows)
        self.learn(width=window.width, height=window.height)

    def close(self) -> None:
        super().write(self._editor.clear())
        super().close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._editor.complete = None  # it holds the session, which holds this
        super().connection_lost(exc)


@dataclass(eq=False)
class _ChannelTransport(asyncio.Transport):
    """The channel as the transport that a connection writes to."""

    _channel: asyncssh.SSHServerChannel[bytes]
    _wire: Wire

    def write(self, data: bytes) -> None:  # type: ignore[override]
        self._channel.write(data)

    def close(self) -> None:
        """End the shell. The client hangs up once it has shown the rest."""
        self._channel.exit(0)

    def abort(self) -> None:
        self._wire.abort()

    def is_closing(self) -> bool:
        return self._wire.closed or self._channel.is_closing()

    def can_write_eof(self) -> bool:
        return False

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._channel.set_write_buffer_limits(high, low)
        self._wire.limit_output(high, low)


@dataclass(eq=False)
class SshShell(asyncssh.SSHServerSession[bytes]):
    """Makes a connection of the gateway out of a client's shell request."""

    _gateway: Gateway
    _connect: Connect
    _complete: Complete
    _wire: Wire
    _identify: Identify | None

    def __post_init__(self) -> None:
        self._client = _PLAIN
        self._editor: Editor | None = None
        self._connection: BareConnection | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        client = Client(charset="utf-8", redraws_prompt=True)
        self._client = terminal.with_terminal_type(client, term_type.upper()[:40])
        self._editor = Editor()
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if isinstance(self._connection, _EditedConnection):
            self._connection.resize(width, height)
        elif self._editor:
            self._client = terminal.with_window(self._client, width, height)
            self._editor.resize(width)

    def shell_requested(self) -> bool:
        return not self._wire.closed

    def session_started(self) -> None:
        gateway, visitor = self._gateway, self._wire.visitor
        self._connection = connection = (
            _EditedConnection(gateway, visitor.address, self._client, self._editor)
            if self._editor
            else BareConnection(gateway, visitor.address, self._client)
        )
        self._wire.hand_over(partial(connection.connection_lost, None))
        gateway.adopt(connection, visitor, self._accept)
        connection.connection_made(_ChannelTransport(self._channel, self._wire))

    def _accept(self, link: Link) -> Session:
        session = self._connect(link, self._client, self._identify)
        if self._editor:
            self._editor.complete = partial(self._complete, session)
        return session

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._connection:
            self._connection.data_received(data)

    def eof_received(self) -> bool:
        """End the input. What was sent ahead is still answered."""
        if self._connection:
            self._connection.eof_received()
        return True

    def pause_writing(self) -> None:
        if self._connection:
            self._connection.pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._connection:
            self._connection.close()
