"""The server runs without the cyclic collector, so what aiohttp leaves must hold no cycle."""

import asyncio
import gc
import struct
from collections import Counter
from socket import SO_LINGER, SOL_SOCKET

import pytest

from tafelrunde.net.web import heartbeat
from tests.net.house import eventually
from tests.web.site import GMCP, Site
from tests.world import World

uvloop = pytest.importorskip("uvloop")

HOST = b" HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
FORM = b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 6\r\n\r\n"
SOCKET = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"Sec-WebSocket-Protocol: %s\r\n\r\n" % GMCP.encode()
)
GUEST = b"\x82\x85\0\0\0\0gast\n"
VISITS = {
    "nothing": (b"", b""),
    "page": (b"GET /" + HOST + b"\r\n", b"gibt es nie"),
    "kept alive": (b"GET /me HTTP/1.1\r\nHost: localhost\r\n\r\n", b"games"),
    "missing": (b"GET /nichts" + HOST + b"\r\n", b"nicht"),
    "guest": (b"POST /guest" + HOST + FORM + b"name=+", b"303"),
    "refused": (b"POST /guest" + HOST + FORM + b"name=1", b"Buchstaben"),
    "socket": (SOCKET + GUEST, b"Willkommen"),
    "socket closed": (SOCKET + b"\x88\x80\0\0\0\0", b"gibt es nie"),
    "socket ended": (SOCKET + b"\x82\x85\0\0\0\0ende\n", b"Bis bald"),
    "socket misused": (SOCKET + b"\xff\xff" * 8, b"gibt es nie"),
    "form cut short": (b"POST /guest" + HOST + FORM, b""),
    "junk": (b"\0 junk\r\n\r\n", b"gibt es nie"),
    "socket silent": (SOCKET + GUEST, b"gibt es nie"),
}


async def visit(site, request, answer, reset):
    reader, writer = await site.raw(request)
    heard = b""
    while answer not in heard and (more := await reader.read(65536)):
        heard += more
    if reset:
        writer.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", 1, 0))
    writer.transport.abort()
    await asyncio.sleep(0.02)
    await eventually(lambda: site.gateway.connections == 0)


def test_an_ended_visit_leaves_no_cycle(tmp_path, collector_off, monkeypatch):
    monkeypatch.setattr("tests.world.settle", lambda: asyncio.sleep(0))
    monkeypatch.setattr(heartbeat, "PING_SECONDS", 0.1)

    async def leftovers():
        site, found = await Site(World(tmp_path)).open(), {}
        for name, (request, answer) in VISITS.items():
            await visit(site, request, answer, reset=False)  # fills caches
            gc.collect()
            for reset in (False, True):
                await visit(site, request, answer, reset)
            gc.set_debug(gc.DEBUG_SAVEALL)
            if gc.collect():
                found[name] = Counter(type(thing).__name__ for thing in gc.garbage)
            gc.set_debug(0)
            gc.garbage.clear()
        await site.close()
        return found

    found = uvloop.run(leftovers())
    assert not found, str(found)
