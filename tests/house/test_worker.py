"""The bots' worker as a real process, under a clock that the test moves."""

import asyncio
import multiprocessing
import os
import re
import signal
import sys

import pytest

from tafelrunde.house.tables.bots import LONGEST_PAUSE_SECONDS, PATIENCE_SECONDS, BotPool
from tests import process
from tests.world import FakeClock


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def pool(clock):
    pool = BotPool(now=clock.now)
    yield pool
    pool.close()
    await until(lambda: not multiprocessing.active_children())


async def until(condition):
    async with asyncio.timeout(process.PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.01)


def thinker(pool):
    """The id of the process in which a bot would think."""
    return asyncio.create_task(pool.think(os.getpid))


async def test_a_frozen_worker_shows_and_its_jobs_go_to_a_new_one(pool, clock, caplog):
    frozen = await thinker(pool)
    os.kill(frozen, signal.SIGSTOP)
    jobs = [thinker(pool) for _ in range(20)]
    await asyncio.sleep(0)
    clock.time += PATIENCE_SECONDS
    pool.supervise()
    assert (pool.state, pool.workers_lost) == ("stalled", 0)
    clock.time += 1
    pool.supervise()
    (successor,) = set(await asyncio.gather(*jobs))
    assert successor not in (frozen, os.getpid())
    assert (pool.state, pool.workers_lost) == ("working", 1)
    assert "has not answered for 11 seconds" in caplog.text


@pytest.mark.parametrize("number", [signal.SIGSTOP, signal.SIGKILL])
async def test_a_worker_that_fails_while_idle_is_replaced_too(pool, clock, number):
    def a_second_later():
        clock.time += 1
        pool.supervise()
        return pool.workers_lost

    os.kill(await thinker(pool), number)
    await until(a_second_later)
    assert pool.state == "down"
    a_second_later()
    await until(lambda: pool.state == "working")


async def test_a_long_idle_time_is_not_held_against_the_worker(pool, clock):
    first = await thinker(pool)
    clock.time += 3600
    job = thinker(pool)
    await asyncio.sleep(0)
    pool.supervise()
    assert (await job, pool.workers_lost) == (first, 0)


async def test_closing_does_not_wait_for_a_frozen_worker(pool):
    os.kill(await thinker(pool), signal.SIGSTOP)
    jobs = [thinker(pool) for _ in range(20)]
    await asyncio.sleep(0)
    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)
    pool.close()
    assert multiprocessing.active_children() == []


async def test_a_worker_that_cannot_import_is_tried_ever_less_often(
    pool, clock, caplog, monkeypatch, tmp_path
):
    (tmp_path / "tafelrunde.py").write_text("raise ImportError")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "path", [str(tmp_path), *sys.path])
        for _ in range(130):
            assert await thinker(pool) == os.getpid()
            clock.time += 1
    pauses = re.findall(r"replaced in (\d+) s", caplog.text)
    assert (pauses, pool.state) == (["1", "2", "4", "8", "16", "32", "60", "60"], "down")
    clock.time += LONGEST_PAUSE_SECONDS
    assert await thinker(pool) != os.getpid()
    assert pool.state == "working"
