"""Clients that get text and GMCP, by telnet or as a browser does. Both pass it on as JSON lines."""

import asyncio
import re

from bench.client import COLOUR_TERMINAL, Client

_GMCP = re.compile(rb"\xff\xfa\xc9([^\xff]*)\xff\xf0")
_DO_GMCP = b"\xff\xfd\xc9"
_UPGRADE = (
    b"GET /ws?grafik=aus&breite=aus&farbe=an&glocke=aus&prompt=aus&hinweise=aus HTTP/1.1\r\n"
    b"Host: localhost\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"Sec-WebSocket-Protocol: gmcp.mudstandards.org\r\n\r\n"
)
_TEXT, _BINARY, _PING, _PONG = 0x81, 0x82, 0x89, 0x8A
_LENGTH_BYTES = {126: 2, 127: 8}


def _json_line(message: bytes) -> bytes:
    package, _, data = message.partition(b" ")
    return b'{"package":"%s","data":%s}\n' % (package, data)


class GmcpClient(Client):
    def __init__(self) -> None:
        super().__init__("json")
        self._begun = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.write(COLOUR_TERMINAL + _DO_GMCP)

    def data_received(self, data: bytes) -> None:
        self._begun += data
        if self._begun.rfind(b"\xff\xfa") <= self._begun.rfind(b"\xff\xf0"):
            whole, self._begun = self._begun, b""
            self.sink(_GMCP.sub(lambda found: _json_line(found[1]), whole) + b"\n")


class Browser(Client):
    """A WebSocket with the page's settings. Its lines are under 126 bytes, with a mask of 0."""

    def __init__(self) -> None:
        super().__init__("json")
        self._begun = b""
        self._upgraded = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.write(_UPGRADE)
        self.write = lambda data: self._send_frame(_BINARY, bytes(data))

    def _send_frame(self, kind: int, payload: bytes) -> None:
        self._transport.write(bytes((kind, 0x80 | len(payload), 0, 0, 0, 0)) + payload)

    def data_received(self, data: bytes) -> None:
        data = self._begun + data
        if not self._upgraded:
            _, end, rest = data.partition(b"\r\n\r\n")
            if not end:
                self._begun = data
                return
            data, self._upgraded = rest, True
        at, lines = 0, []
        while at + 2 <= len(data):
            kind, size = data[at : at + 2]
            start = at + 2 + _LENGTH_BYTES.get(size, 0)
            size = int.from_bytes(data[at + 2 : start]) if size in _LENGTH_BYTES else size
            if start + size > len(data):
                break
            payload, at = data[start : start + size], start + size
            if kind == _PING:
                self._send_frame(_PONG, payload)
            else:
                lines.append(_json_line(payload) if kind == _TEXT else payload)
        self._begun = data[at:]
        if lines:
            self.sink(b"".join(lines) + b"\n")
