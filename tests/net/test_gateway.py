"""Listening, TLS and shutting down."""

import asyncio
import socket
import ssl
import subprocess

import pytest
from msgspec.structs import replace

from tafelrunde.config.schema import Config, Limits, Listen, Tls
from tafelrunde.net import gateway, hangup
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.sockets import CannotListen, listen, tls_context
from tests.net.client import GMCP, TelnetClient
from tests.net.house import Echo, eventually


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


needs_ipv6 = pytest.mark.skipif(not has_ipv6(), reason="no IPv6 loopback")


def trusting(tls):
    return ssl.create_default_context(cafile=tls.certificate)


def resolve_to(monkeypatch, *addresses):
    real = socket.getaddrinfo

    def resolve(host, *args, **options):
        hosts = addresses if host == "tafel.test" else [host]
        return [entry for name in hosts for entry in real(name, *args, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)


@needs_ipv6
async def test_all_addresses_of_a_name_share_one_port(house, monkeypatch):
    resolve_to(monkeypatch, "::1", "127.0.0.1", "127.0.0.1")
    await house.open(host="tafel.test")
    assert [endpoint[:2] for endpoint in house.endpoints] == [("telnet", "tafel.test")]
    for host in ("::1", "127.0.0.1"):
        _, listener = await house.enter(host=host)
        assert listener.link.address == host


async def test_connections_have_keepalive_and_no_delay(house):
    _, listener = await house.enter()
    sock = listener.link._transport.get_extra_info("socket")
    assert sock.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_a_busy_port_is_named_and_nothing_stays_open(house, certificates):
    with socket.create_server(("127.0.0.1", 0)) as free:
        plain_port = free.getsockname()[1]
        await house.open()
    busy = house.endpoints[0].port
    config = Config(listen=Listen(port=plain_port), tls=replace(certificates[0], port=busy))
    with pytest.raises(CannotListen, match=f"127.0.0.1:{busy}: the port is already in use"):
        await Gateway(config, house.accept, dict, house.gateway.workload).start()
    socket.create_server(("127.0.0.1", plain_port)).close()


async def test_a_bad_host_is_named(house):
    with pytest.raises(CannotListen, match=r"'a\.\.b': unknown host"):
        await house.open(host="a..b")


def test_a_bad_certificate_or_key_is_named(certificates, tmp_path):
    good, other = certificates
    locked = str(tmp_path / "locked.key")
    lock = ["openssl", "pkey", "-in", good.key, "-out", locked, "-aes128", "-passout", "pass:sesam"]
    subprocess.run(lock, check=True)
    for tls, cause in [
        (Tls(certificate=good.certificate), "tls.key is not set"),
        (replace(good, certificate=str(tmp_path / "none")), "certificate .*none: no such file"),
        (replace(good, key=str(tmp_path)), "key .*: is a directory"),
        (replace(good, certificate=good.key), "is not a certificate"),
        (replace(good, key=good.certificate), "is not a private key"),
        (replace(good, key=other.key), "does not belong"),
        (replace(good, key=locked), "has a passphrase"),
    ]:
        with pytest.raises(CannotListen, match=cause):
            tls_context(tls)


async def test_telnet_over_tls(house, certificates):
    await house.open(tls=certificates[0])
    assert [endpoint.kind for endpoint in house.endpoints] == ["telnet", "tls"]
    client, listener = await house.enter(ssl=trusting(certificates[0]), accepts=[GMCP])
    client.send("Grüße\n".encode() * 1000 + b"ende\n")
    assert (await client.until_closed()).endswith("[Grüße]\r\n> Tschüss\r\n")
    await eventually(lambda: house.gateway.connections == 0)
    assert (len(listener.lines), listener.client.gmcp, listener.events) == (1001, True, ["lost"])


async def test_a_tls_client_may_leave_or_stop_reading(house, certificates, monkeypatch):
    monkeypatch.setattr(hangup, "LINGER_SECONDS", 0.02)
    await house.open(tls=certificates[0], output_bytes=100_000)
    entered = [await house.enter(ssl=trusting(certificates[0])) for _ in range(4)]
    (polite, _), (rude, _), (_, deaf), (_, closed) = entered
    polite.writer.close()
    rude.close()
    closed.link.close()
    for _ in range(1000):
        deaf.link.write(b"x" * 50_000)
    await eventually(lambda: house.gateway.connections == 0)
    assert [listener.events.count("lost") for _, listener in entered] == [1] * 4


async def test_a_new_certificate_serves_new_connections_and_a_bad_one_changes_nothing(
    house, certificates
):
    old, new = certificates
    await house.open(tls=old)
    early, _ = await house.enter(ssl=trusting(old))
    broken = replace(house.config, tls=replace(new, key=old.key), limits=Limits(connections=1))
    with pytest.raises(CannotListen):
        house.gateway.reconfigure(broken)
    await house.enter(ssl=trusting(old))
    house.gateway.reconfigure(replace(house.config, tls=new))
    await house.enter(ssl=trusting(new))
    early.send_line("da")
    await early.expect("[da]")


async def test_a_pending_handshake_counts(house, certificates):
    await house.open(tls=certificates[0], connections=1)
    house.clients.append(await TelnetClient.connect(house.endpoints[1].port))
    await eventually(lambda: house.gateway.connections == 1)
    refused = await house.knock(ssl=trusting(certificates[0]))
    assert await refused.until_closed() == gateway.SERVER_FULL.decode()
    await house.gateway.close()
    assert (house.gateway.connections, house.listeners) == (0, [])


@pytest.mark.parametrize("sent", [b"", b"gast\r\n" * 10])
async def test_a_handshake_that_stalls_or_fails_is_ended(house, certificates, monkeypatch, sent):
    monkeypatch.setattr(gateway, "HANDSHAKE_SECONDS", 0.05)
    await house.open(tls=certificates[0])
    house.clients.append(client := await TelnetClient.connect(house.endpoints[1].port))
    client.send(sent)
    await client.until_closed()
    await eventually(lambda: house.gateway.connections == 0)
    assert house.listeners == []


async def test_stop_listening_keeps_the_players(house):
    client, _ = await house.enter()
    house.gateway.stop_listening()
    socket.create_server(("127.0.0.1", house.endpoints[0].port)).close()
    client.send_line("da")
    await client.expect("[da]")


async def test_close_lets_output_drain_and_aborts_the_rest(house, monkeypatch):
    monkeypatch.setattr(gateway, "DRAIN_SECONDS", 0.1)
    await house.open(output_bytes=0)
    client, reading = await house.enter()
    _, deaf = await house.enter()
    reading.say("Feierabend", b"")
    deaf.link.write(b"x" * 20_000_000)
    text, _ = await asyncio.gather(client.until_closed(), house.gateway.close())
    assert text.endswith("Feierabend\r\n")
    assert (reading.events, deaf.events, house.gateway.connections) == (["lost"], ["lost"], 0)


async def test_a_failing_greeting_costs_only_that_connection(house, monkeypatch, caplog):
    await house.open()
    with monkeypatch.context() as patch:
        patch.setattr("tests.net.house.Echo", None)
        await (await house.knock()).until_closed()
    assert "Could not greet" in caplog.text
    caplog.clear()
    await house.enter()
    assert house.gateway.connections == 1


async def test_the_house_may_close_a_link_while_accepting_it(house, monkeypatch):
    monkeypatch.setattr(Echo, "say", lambda self, _: (self.link.write(b"Nein"), self.link.close()))
    await house.open()
    client = await house.knock()
    client.send_line("gast")
    assert await client.until_closed() == "Nein"
    assert (house.listeners[0].lines, house.listeners[0].events) == ([], ["lost"])


def test_keepalive_gets_its_time_under_the_name_that_macos_has(monkeypatch):
    option = getattr(socket, "TCP_KEEPIDLE", None) or socket.TCP_KEEPALIVE
    monkeypatch.delattr(socket, "TCP_KEEPIDLE", raising=False)
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", option, raising=False)
    with listen("127.0.0.1", 0)[0] as sock:
        assert sock.getsockopt(socket.IPPROTO_TCP, option) == 120
