"""The server runs without the cyclic collector, so reference counting must free what has ended.

The clients are blocking sockets on a thread, since asyncio's own would leave garbage of theirs.
"""

import asyncio
import gc
import os
import socket
import ssl
import struct
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import pytest

from tafelrunde.net import adminsocket, gateway, hangup
from tafelrunde.net.adminaddress import MOST_REQUEST_BYTES, socket_address
from tafelrunde.net.adminsocket import AdminSocket
from tafelrunde.net.connection import Connection
from tafelrunde.net.negotiation import Negotiator
from tests.net.client import (
    CHARSET,
    DO,
    GMCP,
    MSSP,
    NAWS,
    PATIENCE_SECONDS,
    TTYPE,
    WILL,
    command,
    gmcp_message,
    subnegotiation,
    window_size,
)
from tests.net.house import Echo, eventually

PARTS = (Connection, Negotiator, Echo, hangup.Rejection, ssl.SSLObject, asyncio.StreamWriter)
NEGOTIATION = b"".join(
    [
        *(command(DO, option) for option in (GMCP, MSSP, CHARSET)),
        command(WILL, TTYPE) + subnegotiation(TTYPE, b"\0xterm"),
        window_size(80, 24) + subnegotiation(NAWS, b"malformed"),
        gmcp_message("Core.Ping") + subnegotiation(GMCP, b"Core.Hello {malformed"),
    ]
)


def is_part(thing):
    kind = type(thing)
    return issubclass(kind, PARTS) or kind.__name__.endswith(("Transport", "Protocol"))


def parts_alive():
    parts = [thing for thing in gc.get_objects() if is_part(thing)]
    for part in parts:
        # asyncio's own socket transport keeps bound methods of itself. Only private names reach
        # that cycle, and the server runs on uvloop, so it is excused here and nothing else is.
        if type(part).__name__ == "_SelectorSocketTransport" and part._sock is None:
            part._read_ready_cb = part._write_ready = None
    return census(parts)


def census(things):
    return Counter(type(thing).__name__ for thing in things)


@asynccontextmanager
async def nothing_left_behind():
    """Fails if the block leaves a reference cycle, or keeps any part of a connection alive."""
    gc.collect()
    gc.disable()
    gc.freeze()  # hides all older objects from `get_objects` and `collect`
    try:
        yield
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while parts_alive():
                    await asyncio.sleep(0.002)
        kept = parts_alive()
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert (kept, census(gc.garbage)) == ({}, {})
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.unfreeze()
        gc.enable()


def read_to_the_end(sock):
    with suppress(ConnectionError, ssl.SSLError):
        while sock.recv(65536):
            pass


def reset(sock):
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def says(data):
    def client(sock):
        with suppress(ConnectionError, ssl.SSLError):
            sock.sendall(data)
        read_to_the_end(sock)

    return client


def leaves(sock):
    sock.recv(65536)


def resets(sock):
    sock.recv(65536)
    reset(sock)


def stays(sock):
    sock.recv(65536)
    sock.sendall(b"ende\n")
    time.sleep(3 * hangup.LINGER_SECONDS)


def breaks_the_encryption(sock):
    sock.recv(65536)
    os.write(sock.fileno(), b"\x17\x03\x03\x00\x20" + bytes(32))


def never_reads(sock):
    with suppress(ConnectionError, ssl.SSLError):
        for _ in range(100_000):
            sock.sendall(b"x" * 500 + b"\n")


async def visit(house, client, port=0, tls=None):
    def connect():
        address = ("127.0.0.1", house.endpoints[port].port)
        sock = socket.create_connection(address, PATIENCE_SECONDS)
        with tls.wrap_socket(sock, server_hostname=address[0]) if tls else sock as sock:
            client(sock)

    await asyncio.to_thread(connect)


@pytest.fixture(params=["telnet", "tls"])
def route(request, certificates):
    if request.param == "telnet":
        return {}
    return {"port": 1, "tls": ssl.create_default_context(cafile=certificates[0].certificate)}


@pytest.mark.parametrize(
    ("client", "limits"),
    [
        pytest.param(says(NEGOTIATION + b"geheim\n\xfc\nende\n"), {}, id="quits"),
        pytest.param(leaves, {}, id="leaves"),
        pytest.param(resets, {}, id="resets"),
        pytest.param(stays, {}, id="stays"),
        pytest.param(breaks_the_encryption, {}, id="garbles"),
        pytest.param(says(b"GET / HTTP/1.1\r\n"), {}, id="speaks http"),
        pytest.param(says(b"flut\n" * 1000), {"bytes_per_second": 10}, id="floods"),
        pytest.param(never_reads, {"bytes_per_second": 0, "output_bytes": 9999}, id="never reads"),
    ],
)
async def test_an_ended_connection(house, certificates, monkeypatch, route, client, limits):
    monkeypatch.setattr(hangup, "LINGER_SECONDS", 0.05)
    monkeypatch.setattr(Echo, "input_ended", lambda self: self.link.close())
    await house.open(tls=certificates[0], **limits)
    async with nothing_left_behind():
        await visit(house, client, **route)
        await eventually(lambda: house.gateway.connections == 0)
        assert house.listeners.pop().events[-1] == "lost"


@pytest.mark.parametrize("client", [read_to_the_end, resets])
async def test_a_refused_connection(house, certificates, route, client):
    await house.open(tls=certificates[0], connections=1)
    await house.enter()
    async with nothing_left_behind():
        await visit(house, client, **route)
    assert len(house.listeners) == 1


@pytest.mark.parametrize("full", [False, True], ids=["admitted", "refused"])
@pytest.mark.parametrize(
    "client",
    [says(b"gast\r\n" * 10), read_to_the_end, reset, lambda sock: None],
    ids=["no tls", "stalls", "resets", "leaves"],
)
async def test_a_failed_handshake(house, certificates, monkeypatch, client, full):
    monkeypatch.setattr(gateway, "HANDSHAKE_SECONDS", 0.05)
    await house.open(tls=certificates[0], connections=1 if full else 2)
    await house.enter()
    async with nothing_left_behind():
        await visit(house, client, port=1)
        await asyncio.sleep(0.02)  # a client that does not wait is gone before it is accepted
    assert (house.gateway.connections, len(house.listeners)) == (1, 1)


@pytest.mark.parametrize(
    ("client", "most_connections"),
    [
        pytest.param(says(b"{}\n"), 1, id="asks"),
        pytest.param(lambda sock: sock.sendall(b"{}\n"), 1, id="asks and leaves"),
        pytest.param(lambda sock: sock.sendall(b"{"), 1, id="leaves"),
        pytest.param(reset, 1, id="says nothing"),
        pytest.param(read_to_the_end, 1, id="stalls"),
        pytest.param(says(b"x" * 2 * MOST_REQUEST_BYTES), 1, id="too long"),
        pytest.param(says(b"{}\n"), 0, id="busy"),
    ],
)
async def test_a_visit_to_the_admin_socket(tmp_path, monkeypatch, client, most_connections):
    monkeypatch.setattr(adminsocket, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(adminsocket, "MOST_CONNECTIONS", most_connections)

    async def answer(request):
        await asyncio.sleep(0.005)
        return request

    def connect():
        with socket.socket(socket.AF_UNIX) as sock, socket_address(tmp_path) as address:
            sock.settimeout(PATIENCE_SECONDS)
            sock.connect(address)
            client(sock)

    server = AdminSocket(tmp_path, answer)
    await server.start()
    try:
        async with nothing_left_behind():
            await asyncio.to_thread(connect)
            await asyncio.sleep(0.02)  # as above
    finally:
        await server.close()
