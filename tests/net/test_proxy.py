"""The PROXY protocol. The headers here are built by hand, so that they check the library too."""

import asyncio
import socket
import ssl
import struct
import time
from ipaddress import ip_address

import pytest
from msgspec.structs import replace

from tafelrunde.config.schema import Proxy
from tafelrunde.net import gateway, proxy
from tests.net.client import TelnetClient
from tests.net.house import eventually
from tests.net.test_freeing import nothing_left_behind, read_to_the_end, reset, says, visit
from tests.net.test_input import trickle

LOCAL = ("127.0.0.1",)
SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"


def line(client):
    family, server = ("TCP6", "::1") if ":" in client else ("TCP4", "127.0.0.1")
    return f"PROXY {family} {client} {server} 50000 4000\r\n".encode()


def block(client, more=b""):
    packed = ip_address(client).packed
    body = packed * 2 + struct.pack("!HH", 50000, 4000) + more
    return (
        SIGNATURE + struct.pack("!BBH", 0x21, 0x11 if len(packed) == 4 else 0x21, len(body)) + body
    )


async def through(house, header, **options):
    client = await house.knock(negotiate=False, **options)
    client.send(header)
    return client


@pytest.mark.parametrize(
    ("header", "address"),
    [
        (line("192.0.2.7"), "192.0.2.7"),
        (line("2001:DB8::7"), "2001:db8::7"),
        (line("::ffff:192.0.2.7"), "192.0.2.7"),
        (line("fe80::7%\x1b[2J"), "fe80::7"),
        (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
        (block("192.0.2.10"), "192.0.2.10"),
        (block("2001:db8::7", b"\x04\x00\x03\n\n\n"), "2001:db8::7"),
        (SIGNATURE + b"\x20\x00\x00\x00", "127.0.0.1"),
    ],
)
async def test_the_header_names_the_client_and_no_line_is_lost(house, header, address):
    await house.open(trusted=("10.0.0.1", "127.0.0.0/8"))
    await (await through(house, header + b"da\r\n")).expect("[da]")
    await trickle(slow := await through(house, b""), header + b"da\r\n")
    await slow.expect("[da]")
    assert [(seen.link.address, seen.lines) for seen in house.listeners] == [(address, ["da"])] * 2


@pytest.mark.parametrize("header", [line("192.0.2.7"), block("192.0.2.7")])
async def test_on_the_tls_port_the_header_comes_before_the_handshake(house, certificates, header):
    await house.open(tls=certificates[0], trusted=LOCAL)
    tls = ssl.create_default_context(cafile=certificates[0].certificate)
    sock = socket.create_connection(("127.0.0.1", house.endpoints[1].port))
    sock.sendall(header)  # the handshake begins before the server reads this
    streams = await asyncio.open_connection(sock=sock, ssl=tls, server_hostname="127.0.0.1")
    house.clients.append(client := TelnetClient(*streams))
    client.send_line("da")
    await client.expect("[da]")
    assert house.listeners[0].link.address == "192.0.2.7"


async def test_from_anyone_else_a_header_is_text_until_a_reload_trusts_them(house):
    await house.open(trusted=("127.0.0.2", "::1"))
    await (await through(house, line("192.0.2.7"))).expect("[PROXY TCP4")
    house.gateway.reconfigure(replace(house.config, proxy=Proxy(trusted=LOCAL)))
    await (await through(house, line("192.0.2.7"))).expect("Hallo")
    assert [seen.link.address for seen in house.listeners] == ["127.0.0.1", "192.0.2.7"]


async def test_limits_hold_for_each_client_and_not_for_the_proxy(house):
    await house.open(trusted=("127.0.0.0/8",), connections_per_address=1, connections=6)
    for client in ("127.0.0.9", "2001:db8::1"):
        await (await through(house, line(client))).expect("Hallo")
    for client in ("127.0.0.9", "2001:db8::2"):
        assert "Adresse" in await (await through(house, line(client))).until_closed()
    for own in (b"PROXY UNKNOWN\r\n", line("127.0.0.1")) * 2:
        await (await through(house, own)).expect("Hallo")
    assert "voll" in await (await through(house, line("192.0.2.7"))).until_closed()


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (b"", "none came within"),
        (line("192.0.2.7")[:-2], "none came within"),
        (block("192.0.2.7")[:-1], "none came within"),
        (b"verbinde Anna sesam1\r\n", "not valid"),
        (line("sesam1"), "not valid"),
        (line("192.0.2.7").replace(b"\r", b""), "not valid"),
        (SIGNATURE + b"\x21\x11\x00\x02ab", "not valid"),
        (SIGNATURE + b"\x31\x11\x00\x00", "not valid"),
        (b"PROXY UNKNOWN " + b"x" * 100, "too long"),
        (SIGNATURE + b"\x21\x11\xff\xff", "too long"),
    ],
)
async def test_a_bad_header_closes_and_is_logged_once(house, monkeypatch, caplog, sent, cause):
    monkeypatch.setattr(proxy, "HEADER_SECONDS", 0.05)
    await house.open(trusted=LOCAL)
    for _ in range(2):
        assert await (await through(house, sent)).until_closed() == ""
    assert (house.listeners, house.gateway.connections) == ([], 0)
    assert (caplog.text.count(cause), caplog.text.count("sesam1")) == (1, 0)


async def test_few_wait_for_a_header_and_a_shutdown_ends_them(house, monkeypatch):
    monkeypatch.setattr(gateway, "MOST_AWAITED_HEADERS", 1)
    await house.open(trusted=LOCAL)
    silent = await through(house, b"")
    assert "voll" in await (await through(house, b"")).until_closed()
    await house.gateway.close()
    assert await silent.until_closed() == ""


def resets_late(sock):
    time.sleep(0.02)
    reset(sock)


@pytest.mark.parametrize(
    "client",
    [says(line("192.0.2.7") + b"ende\n"), says(b"kein Kopf\n"), read_to_the_end, resets_late],
    ids=["quits", "bad", "stalls", "resets"],
)
async def test_a_proxied_connection_is_freed(house, monkeypatch, client):
    monkeypatch.setattr(proxy, "HEADER_SECONDS", 0.05)
    await house.open(trusted=LOCAL)
    async with nothing_left_behind():
        await visit(house, client)
        await asyncio.sleep(0.02)  # a client that does not wait is gone before it is accepted
        await eventually(lambda: house.gateway.connections == 0)
        house.listeners.clear()
