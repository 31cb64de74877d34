"""The ways in beside telnet. A door's library is loaded only if the door is open."""

import asyncio
import importlib
import logging
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tafelrunde.app import App
from tafelrunde.commands.completion import completions
from tafelrunde.commands.entrance import check_new_name
from tafelrunde.config.schema import Config
from tafelrunde.house.people.ssh_logins import SshLogins
from tafelrunde.house.runtime.wiring import bind
from tafelrunde.house.sessions.web_logins import WebLogins
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.sockets import CannotListen, listen

if TYPE_CHECKING:
    from tafelrunde.net.ssh.door import SshDoor
    from tafelrunde.net.web.door import WebDoor

log = logging.getLogger(__name__)

_WEB_PORT_OFFSET = 80
_HIGHEST_PORT = 65535


class Door(NamedTuple):
    kind: str
    host: str
    port: int
    hint: str
    """Tells the operator how to get in."""


@dataclass(eq=False)
class Doors:
    _app: App
    _gateway: Gateway

    def __post_init__(self) -> None:
        self._web_sockets: list[socket.socket] = []
        self._web: WebDoor | None = None
        self._ssh: SshDoor | None = None

    def listen(self) -> list[Door]:
        """Bind the ports, or raise `CannotListen`. Browsers wait in the kernel until `open`."""
        config, doors = self._app.config.current, []
        self._web_sockets = _listen_for_web(config)
        if self._web_sockets:
            web, port = config.web, self._web_sockets[0].getsockname()[1]
            scheme = "https" if self._gateway.tls else "http"
            url = web.public_url or f"{scheme}://{_bracketed(_reachable(web.host))}:{port}/"
            doors.append(Door("web", web.host, port, f"Open in a browser: {url}"))
            if web.public_url or (self._gateway.tls and web.host == config.listen.host):
                shown = web.public_url or f"https://SERVER:{port}/"
                self._gateway.other_doors.append(f"Im Browser spielst du unter {shown}")
        if config.ssh.port is not None:
            doors.append(self._open_ssh(config.listen.host, config.ssh.port))
        return doors

    def _open_ssh(self, host: str, port: int) -> Door:
        """Serve SSH at once, since a host key that cannot be read must fail the start."""
        from tafelrunde.net.ssh.door import SshDoor
        from tafelrunde.net.ssh.hostkey import host_key

        app, gateway = self._app, self._gateway
        key, sockets = host_key(app.database.folder.path), listen(host, port)
        logins, complete = bind(SshLogins, app.parts)(), bind(completions, app.parts)
        self._ssh = SshDoor(sockets, key, gateway, logins, app.connect, complete)
        port, gateway.ssh_fingerprint = sockets[0].getsockname()[1], key.get_fingerprint()
        gateway.other_doors.append(f"Mit SSH kommst du so herein: ssh -p {port} gast@SERVER")
        hint = f"Connect with: ssh -p {port} gast@{_reachable(host)}"
        return Door("ssh", host, port, f"{hint}\nSSH host key: {gateway.ssh_fingerprint}")

    async def open(self) -> None:
        app = self._app
        if self._web_sockets:
            # On a thread, so that telnet is served meanwhile.
            await asyncio.to_thread(importlib.import_module, "tafelrunde.net.web.door")
            from tafelrunde.net.web.door import WebDoor

            logins = bind(WebLogins, app.parts)(check_new_name)
            sockets, self._web_sockets = self._web_sockets, []
            self._web = bind(WebDoor, app.parts)(sockets, self._gateway, app.connect, logins)

    def stop_listening(self) -> None:
        for sock in self._web_sockets:
            sock.close()
        for door in (self._web, self._ssh):
            if door:
                door.stop_listening()

    async def close(self) -> None:
        if self._web:
            await self._web.close()


def _listen_for_web(config: Config) -> list[socket.socket]:
    host, port = config.web.host, config.web.port
    if port is None:
        return []
    if isinstance(port, int):
        return listen(host, port)
    port = config.listen.port and config.listen.port + _WEB_PORT_OFFSET
    try:
        if port > _HIGHEST_PORT:
            raise CannotListen(f"there is no port {port}")
        return listen(host, port)
    except CannotListen as error:
        if not (config.access.plain_telnet or config.tls.key or config.ssh.port is not None):
            raise
        log.warning("serving no web page: %s; web.port names another port", error)
        return []


def announce(ports: Sequence[tuple[str, str, int]], doors: Sequence[Door], plain: bool) -> None:
    """Print where the server listens. `ports` are the other open ones, plain telnet first."""
    lines = [_listening(*each) for each in ports]
    _, host, port = ports[0]
    lines.append(
        f"Connect with: telnet {_reachable(host)} {port}"
        if plain
        else "Plain telnet lets nobody in, and only names the other ways."
    )
    for door in doors:
        lines += [_listening(door.kind, door.host, door.port), door.hint]
    # In one write, since a program may close the pipe after the first line.
    print("".join(f"{line}\n" for line in lines), end="", flush=True)


def _listening(kind: str, host: str, port: int) -> str:
    return f"listening {kind} {_bracketed(host)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _reachable(host: str) -> str:
    return "localhost" if host in ("127.0.0.1", "0.0.0.0", "::", "") else host
