"""The input of one address gets its share of the loop and no more."""

import asyncio
import socket
import ssl
from contextlib import suppress
from unittest.mock import Mock

import pytest

from tafelrunde.config.schema import Limits
from tafelrunde.house.runtime import workload
from tafelrunde.house.runtime.workload import BURST_SECONDS, Workload
from tafelrunde.net.pacing import TURN_BYTES, Pacer
from tests.net.house import eventually
from tests.net.test_gateway import trusting

COST = BURST_SECONDS * 0.6


class Bench(asyncio.Protocol):
    """Pacers under a clock that the test moves. Each slice of input costs `COST`."""

    def __init__(self, monkeypatch, **limits):
        self.now = self.worked = 0.0
        self.slices, self.timers = [], []
        clock = Mock(now=lambda: self.now, worked_since=lambda began: COST)
        clock.call_later = lambda *timer: self.timers.append(timer)
        self.workload = Workload(clock, Limits(**limits))
        loop = Mock(call_soon=lambda callback: self.timers.append((0, callback)))
        monkeypatch.setattr(workload, "asyncio", Mock(get_running_loop=lambda: loop))

    def data_received(self, data):
        self.slices.append(data)
        self.worked += COST
        self.now += COST

    def send(self, address, data):
        pacer = Pacer(self.workload.meter(address))
        pacer.connection_made(Mock(is_closing=lambda: False))
        pacer.serve(self)
        pacer.data_received(data)
        return pacer

    def run(self):
        """How many slices each turn of the loop took."""
        while self.timers:
            (delay, callback), before = self.timers.pop(0), len(self.slices)
            self.now += delay + 1e-9
            callback()
            yield len(self.slices) - before


def test_an_address_waits_as_a_whole_and_loses_nothing(monkeypatch):
    bench = Bench(monkeypatch)
    pacers = [bench.send("192.0.2.7", bytes([n]) * 3 * TURN_BYTES) for n in range(20)]
    assert pacers[0].transport.method_calls[-1][0] == "pause_reading"
    assert max(bench.run()) == 2
    assert bench.slices == [bytes([n]) * TURN_BYTES for n in range(20)] * 3
    assert bench.worked / bench.now == pytest.approx(Limits().work_percent / 100, rel=0.1)
    assert pacers[0].transport.method_calls[-1][0] == "resume_reading"


def test_a_quiet_connection_goes_ahead_of_those_that_flood(monkeypatch):
    bench = Bench(monkeypatch)
    player = bench.send("192.0.2.7", b"gast")
    for _ in range(19):
        bench.send("192.0.2.7", b"x" * 50 * TURN_BYTES)
    turns = bench.run()
    for _ in range(10):
        for _ in range(50):
            next(turns)
        before = len(bench.slices)
        player.data_received(b"stand")
        while len(bench.slices) == before:
            next(turns)
        assert bench.slices[before] == b"stand"


def test_a_new_connection_brings_no_new_share_and_another_address_has_its_own(monkeypatch):
    bench = Bench(monkeypatch)
    for _ in range(5):
        bench.send("192.0.2.7", b"a").connection_lost(None)
    bench.send("192.0.2.8", b"b")
    assert bench.slices == [b"a", b"a", b"b"]


@pytest.mark.parametrize("key", ["work_percent", "connections_per_address", "commands_per_second"])
def test_zero_lifts_the_share(monkeypatch, key):
    bench = Bench(monkeypatch, **{key: 0})
    for _ in range(50):
        bench.send("192.0.2.7", b"a")
    assert (len(bench.slices), bench.timers) == (50, [])


async def test_a_tls_record_is_spread_over_turns_of_the_loop(house, certificates):
    await house.open(tls=certificates[0], work_percent=0)
    client, listener = await house.enter(ssl=trusting(certificates[0]))
    listener.line_received = listener.lines.append
    client.send(b"\n" * 40_000)
    while (before := len(listener.lines)) < 40_000:
        await asyncio.sleep(0)
        assert len(listener.lines) - before <= 2 * TURN_BYTES


async def test_the_last_lines_of_a_tls_client_arrive_before_its_end(house, certificates):
    await house.open(tls=certificates[0])
    lines = [f"zeile {number}" for number in range(1000)]

    def say_all_and_end(tls):
        plain = socket.create_connection(("127.0.0.1", house.endpoints[1].port))
        with tls.wrap_socket(plain, server_hostname="127.0.0.1") as sock:
            sock.recv(100)
            sock.sendall("\n".join(lines).encode())
            with suppress(ssl.SSLError):  # answers come in place of the server's own close
                sock.unwrap()
            while socket.socket.recv(sock, 65536):
                pass

    await asyncio.to_thread(say_all_and_end, trusting(certificates[0]))
    await eventually(lambda: house.gateway.connections == 0)
    assert (house.listeners[0].lines, house.listeners[0].events) == (lines, ["input_ended", "lost"])
