"""No client can hold up, exhaust or outlast the server."""

import asyncio
import errno
import os
import resource
import socket
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from tafelrunde.config.schema import Limits
from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.net import acceptor, gateway, hangup
from tafelrunde.net.limits import raise_file_limit
from tafelrunde.net.pacing import TURN_BYTES
from tests.net.client import DO, GMCP, NAWS, TelnetClient, command, subnegotiation
from tests.net.house import TOO_LONG, eventually

FULL = gateway.SERVER_FULL.decode("ascii")


async def refusal(house, **options):
    client = await house.knock(**options)
    client.send(command(DO, GMCP))
    return await client.until_closed()


async def test_connections_in_all(house):
    await house.open(connections=2)
    first, _ = await house.enter()
    await house.enter()
    assert await refusal(house) == FULL
    assert (house.gateway.connections, len(house.listeners)) == (2, 2)
    first.send_line("ende")
    first.writer.write_eof()
    await eventually(lambda: house.gateway.connections == 1)
    await house.enter()


async def test_connections_from_one_address(house):
    await house.open(connections_per_address=1)
    await house.enter()
    for _ in range(gateway.MOST_REFUSALS + 5):
        client = await house.knock()
        assert "Adresse" in await client.until_closed()
    _, listener = await house.enter(source="127.0.0.2")
    assert listener.link.address == "127.0.0.2"


async def test_zero_lifts_each_limit(house):
    names = ["connections", "connections_per_address", "line_length", "bytes_per_second"]
    await house.open(output_bytes=0, **dict.fromkeys(names, 0))
    client, listener = await house.enter()
    client.send_line("x" * 3_000_000)
    await eventually(lambda: listener.lines)
    listener.link.write(b"y" * 20_000_000)
    await asyncio.sleep(0.01)
    assert (len(listener.lines[0]), listener.events) == (3_000_000, [])


async def test_new_limits_hold_for_open_connections(house):
    client, listener = await house.enter()
    house.gateway.reconfigure(replace(house.config, limits=Limits(line_length=3, connections=1)))
    client.send(b"vier\nda\n")
    await client.expect("[da]")
    assert listener.lines == [TOO_LONG, "da"]
    assert await refusal(house) == FULL


async def test_a_burst_of_bytes_passes_and_a_flood_does_not(house):
    await house.open(bytes_per_second=100)
    client, listener = await house.enter()
    client.send(b"x" * 3000 + b"\nda\n")
    await client.expect("[da]")
    client.send(b"flut\n" * 1000)
    assert (await client.until_closed()).endswith("Zu viel\r\n")
    await eventually(lambda: "lost" in listener.events)
    assert (listener.lines, listener.events) == ([TOO_LONG, "da"], ["flooded", "lost"])


@pytest.mark.parametrize(
    "noise",
    [command(DO, 99), subnegotiation(NAWS, b"x"), subnegotiation(GMCP, b"x" * 3000), b"\xff"],
    ids=["options", "bad sizes", "gmcp", "iac"],
)
async def test_telnet_commands_have_a_tight_budget(house, noise):
    client, listener = await house.enter(negotiate=False)
    client.send(noise * (60_000 // len(noise)))
    await client.until_closed()
    assert listener.events[0] == "flooded"


async def test_a_large_packet_is_spread_over_turns_of_the_loop(house):
    client, listener = await house.enter()
    listener.line_received = listener.lines.append
    client.send(b"\n" * 30_000)
    while (before := len(listener.lines)) < 30_000:
        await asyncio.sleep(0)
        assert len(listener.lines) - before <= 2 * TURN_BYTES


async def test_a_client_that_does_not_read_is_dropped(house):
    await house.open(output_bytes=100_000)
    _, listener = await house.enter()
    for _ in range(1000):
        listener.link.write(b"x" * 50_000)
    assert listener.events == []
    await eventually(lambda: house.gateway.connections == 0)
    assert listener.events == ["lost"]


@pytest.mark.parametrize("unread", [0, 20_000_000])
async def test_a_closed_link_ends_although_the_client_stays(house, monkeypatch, unread):
    monkeypatch.setattr(hangup, "LINGER_SECONDS", 0.02)
    await house.open(output_bytes=0)
    _, listener = await house.enter()
    listener.link.write(b"x" * unread)
    listener.link.close()
    listener.link.close()
    listener.link.write(b"late")
    assert listener.events == []
    await eventually(lambda: house.gateway.connections == 0)
    assert listener.events == ["lost"]


@contextmanager
def no_descriptors_left():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    taken = [os.open(os.devnull, os.O_RDONLY)]
    resource.setrlimit(resource.RLIMIT_NOFILE, (taken[0] + 64, before[1]))
    try:
        with pytest.raises(OSError, match="Too many open files"):
            while True:
                taken.append(os.dup(taken[0]))
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
        for descriptor in taken:
            os.close(descriptor)


async def test_running_out_of_descriptors_refuses_newcomers_and_spares_the_rest(house, caplog):
    player, _ = await house.enter()
    waiting = [socket.create_connection(("127.0.0.1", house.endpoints[0].port)) for _ in range(5)]
    with no_descriptors_left():
        for sock in waiting:
            house.clients.append(TelnetClient(*await asyncio.open_connection(sock=sock)))
            assert await house.clients[-1].until_closed() == FULL
        player.send_line("da")
        await player.expect("[da]")
    await house.enter()
    assert caplog.text.count("Refusing new connections") == 1


async def test_accepting_pauses_when_the_spare_descriptor_does_not_help(house, monkeypatch):
    await house.open()
    tries = []

    def accept(sock):
        tries.append(sock)
        raise OSError(errno.ENFILE, "Too many open files in system")

    monkeypatch.setattr(acceptor, "PAUSE_SECONDS", 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(socket.socket, "accept", accept)
        client = await house.knock()
        await eventually(lambda: tries)
        for _ in range(100):
            await asyncio.sleep(0)
    assert len(tries) < 20
    await client.expect("Hallo")


def test_an_allowance_refills_up_to_its_size():
    allowance = Allowance(seconds=32)
    assert allowance.take(320, now=0, cost=320) == 0
    assert allowance.take(320, now=1, cost=10) == 0
    assert allowance.take(320, now=1000, cost=321) == pytest.approx(0.1)
    assert allowance.take(320, now=1000, cost=320) == 0, "what was refused has cost nothing"
    assert allowance.take(0, now=1000, cost=10**9) == 0


def test_the_file_limit_is_raised_as_far_as_allowed_and_never_lowered():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        assert raise_file_limit(100) == 256
        assert raise_file_limit(300) == 300
        assert raise_file_limit(2**40) == resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 300
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
