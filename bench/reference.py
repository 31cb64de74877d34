"""The servers to compare with. A client names its room; each further line goes to all in it."""

import asyncio
import sys
from collections import defaultdict
from typing import Any, cast

import uvloop

WELCOME = "joined\r\n"

_rooms: defaultdict[bytes | str, list[Any]] = defaultdict(list)


class Floor(asyncio.Protocol):
    """The least that a server can do."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._room: list[asyncio.Transport] = []
        self._rest = b""

    def data_received(self, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            if self._room:
                line += b"\n"
                for transport in self._room:
                    transport.write(line)
            else:
                self._room = _rooms[line]
                self._room.append(self._transport)
                self._transport.write(WELCOME.encode())


async def _shell(reader: Any, writer: Any) -> None:
    room = _rooms[await reader.readline()]
    room.append(writer)
    writer.write(WELCOME)
    while line := await reader.readline():
        for member in room:
            member.write(line)


async def _serve(kind: str) -> None:
    server: Any
    if kind == "floor":
        server = await asyncio.get_running_loop().create_server(Floor, "127.0.0.1", 0, backlog=1024)
    else:
        import telnetlib3

        # The clients do not negotiate, which it would otherwise wait four seconds for.
        server = await telnetlib3.create_server("127.0.0.1", 0, shell=_shell, connect_maxwait=0.05)
    print(f"listening telnet 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(_serve(sys.argv[1]))
