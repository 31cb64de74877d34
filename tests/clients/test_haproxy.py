"""The real server behind haproxy, set up as docs/network.md says."""

import socket
import ssl
import subprocess
import sys

import pytest

from tests.clients.programs import installed
from tests.net.client import TelnetClient
from tests.net.house import eventually
from tests.process import ROOT

CONFIG = """
defaults
    mode tcp
    timeout connect 5s
    timeout client 3h
    timeout server 3h

listen telnet
    bind fd@{plain}
    server tafelrunde 127.0.0.1:{ports[telnet]} {version} check

listen telnet_tls
    bind fd@{secure}
    server tafelrunde 127.0.0.1:{ports[tls]} {version} check
"""


@pytest.fixture(params=["send-proxy", "send-proxy-v2"])
def front(request, server, tls):
    """haproxy's plain port and its TLS port."""
    haproxy = installed("haproxy")
    server.configure(
        tls=tls,
        proxy={"trusted": ["127.0.0.1"]},
        limits={"connections_per_address": 2},
    )
    server.start()
    with (
        socket.create_server(("127.0.0.1", 0)) as plain,
        socket.create_server(("127.0.0.1", 0)) as secure,
    ):
        descriptors = {"plain": plain.fileno(), "secure": secure.fileno()}
        path = server.folder / "haproxy.cfg"
        path.write_text(CONFIG.format(ports=server.ports, version=request.param, **descriptors))
        command = [haproxy, "-db", "-n", "100", "-f", path]
        with subprocess.Popen(command, pass_fds=descriptors.values()) as process:
            yield plain.getsockname()[1], secure.getsockname()[1]
            process.kill()


async def test_logs_limits_and_bans_go_by_the_client(server, front, tls):
    plain, secure = front
    context = ssl.create_default_context(cafile=tls["certificate"])
    context.check_hostname = False
    clients = []

    async def connect(source, port=plain):
        options = {"ssl": context} if port == secure else {}
        clients.append(await TelnetClient.connect(port, source=source, **options))
        return clients[-1]

    for name, source, port in [
        ("Anna", "127.0.0.2", plain),
        ("Bernd", "127.0.0.2", secure),
        ("Clara", "127.0.0.3", secure),
    ]:
        client = await connect(source, port)
        client.send_line(f"gast {name}")
        await client.expect(f"Willkommen, {name}!")
        line = f"{name} logs in from {source}"
        await eventually(lambda line=line: line in server.log)  # a thread writes the log
    assert "zu viele Verbindungen" in await (await connect("127.0.0.2")).until_closed()

    admin = [sys.executable, ROOT / "server.py", "admin", "--data-dir", server.data_dir]
    subprocess.run([*admin, "ban", "127.0.0.3"], check=True, capture_output=True)
    assert "gesperrt" in await (await connect("127.0.0.3")).until_closed()
    await (await connect("127.0.0.4")).expect("Dein Name")
    assert "PROXY" not in server.log and "Traceback" not in server.log
    for client in clients:
        client.close()
