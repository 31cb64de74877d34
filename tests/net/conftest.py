import asyncio
import logging
import shutil
import subprocess

import pytest

from tafelrunde.config.schema import Tls
from tests.net.house import House


def pytest_asyncio_loop_factories(config, item):
    """The transport must behave alike on both event loops."""
    factories = {"asyncio": asyncio.SelectorEventLoop}
    try:
        import uvloop
    except ImportError:
        return factories
    return {**factories, "uvloop": uvloop.new_event_loop}


@pytest.fixture
async def house(caplog):
    """Fails the test if anything but the transport itself logs a warning, or anything an error."""
    house = House()
    yield house
    await house.close()
    assert [
        record.getMessage()
        for record in caplog.get_records("call") + caplog.records
        if record.levelno >= (logging.ERROR if "tafelrunde" in record.name else logging.WARNING)
    ] == []


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    """Two self-signed certificates for 127.0.0.1."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    folder = tmp_path_factory.mktemp("tls")
    made = [Tls(port=0, certificate=f"{folder}/{n}.crt", key=f"{folder}/{n}.key") for n in "ab"]
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    for tls in made:
        files = ["-out", tls.certificate, "-keyout", tls.key]
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
    return made
