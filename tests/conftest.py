import asyncio
import gc
import logging

import pytest

from tests.process import ServerProcess
from tests.world import World


@pytest.fixture
async def world(tmp_path, caplog):
    """A started house. A test that makes it log an error must say so with `caplog.clear()`."""
    world = await World(tmp_path).start()
    yield world
    await world.stop()
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def server(tmp_path):
    """A real server process, not yet started."""
    process = ServerProcess(tmp_path)
    yield process
    process.kill()


@pytest.fixture
def collector_off():
    """As in a running server."""
    gc.collect()
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def threads_on_the_disk(world, monkeypatch):
    """Work for other threads waits and runs with the disk's, so that a test decides when."""

    async def on_disk(job, *args):
        return await asyncio.get_running_loop().run_in_executor(world.disk, job, *args)

    monkeypatch.setattr(asyncio, "to_thread", on_disk)
    monkeypatch.setattr("tafelrunde.admin.backups.in_background", on_disk)
