import subprocess

import pytest

from tests.clients.programs import Program, installed
from tests.net.client import TelnetClient
from tests.process import ServerProcess

_REQUEST = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
_OPEN_DOORS = {"new_accounts_per_hour": 0, "wrong_passwords": 0, "connections_per_address": 0}


def serve(folder, **sections):
    process = ServerProcess(folder)
    process.configure(limits=_OPEN_DOORS, **sections)
    try:
        yield process.start()
        assert process.stop() == 0
    finally:
        process.kill()
    assert "Traceback" not in process.log


@pytest.fixture(scope="package")
def shared(tmp_path_factory):
    """One server for many tests, so each test takes names and rooms of its own."""
    yield from serve(tmp_path_factory.mktemp("server"))


@pytest.fixture(scope="package")
def tls(tmp_path_factory):
    """The config's section for a self-signed certificate."""
    folder = tmp_path_factory.mktemp("certificate")
    certificate, key = str(folder / "server.crt"), str(folder / "server.key")
    command = [installed("openssl"), *_REQUEST.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return {"port": 0, "certificate": certificate, "key": key}


@pytest.fixture(scope="package")
def secure(tmp_path_factory, tls):
    """Like `shared`, with a TLS port."""
    yield from serve(tmp_path_factory.mktemp("tls"), tls=tls)


@pytest.fixture
def launch(tmp_path):
    programs = []

    def launch(*command):
        programs.append(Program(command, tmp_path))
        return programs[-1]

    yield launch
    for program in programs:
        program.close()


@pytest.fixture
async def connect(shared):
    """Makes telnet clients that have been greeted and have finished negotiating."""
    clients = []

    async def connect(**options):
        clients.append(client := await TelnetClient.connect(shared.port, **options))
        await client.expect("Dein Name: ")
        if client.negotiate:
            await client.settle()
        return client

    yield connect
    for client in clients:
        client.close()
