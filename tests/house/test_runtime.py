"""Background work, and the timing of garbage collections."""

import asyncio
import gc
import weakref

import pytest

from tafelrunde.house.runtime import collector as timing
from tafelrunde.house.runtime.collector import Collector, take_over_collections
from tafelrunde.house.runtime.tasks import Tasks
from tests.world import FakeClock, settle


async def test_work_that_waits_holds_up_no_other_work():
    tasks, gate, done = Tasks(), asyncio.Event(), []

    async def work(name, waits):
        if waits:
            await gate.wait()
        done.append(name)

    for name in "abcd":
        tasks.spawn(work(name, waits=name == "b"))
        await settle()
    assert done == ["a", "c", "d"]
    gate.set()
    await tasks.finish(1)
    assert done == ["a", "c", "d", "b"]


async def test_work_that_fails_is_logged_and_the_next_runs(caplog):
    tasks, done = Tasks(), []

    async def divide(by):
        done.append(6 // by)

    for by in (0, 2):
        tasks.spawn(divide(by))
        await settle()
    await tasks.finish(0)
    assert done == [3]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_burst_leaves_few_tasks_behind_and_the_end_none():
    tasks, before = Tasks(), len(asyncio.all_tasks())
    for _ in range(1000):
        tasks.spawn(asyncio.sleep(0))
    await settle()
    assert len(asyncio.all_tasks()) - before == 256
    tasks.spawn(asyncio.Event().wait())
    await tasks.finish(0)
    assert len(asyncio.all_tasks()) == before


async def test_work_runs_though_a_resting_task_was_cancelled():
    tasks, done, before = Tasks(), asyncio.Event(), asyncio.all_tasks()

    async def work():
        done.set()

    tasks.spawn(asyncio.sleep(0))
    await settle()
    (resting,) = asyncio.all_tasks() - before
    resting.cancel()
    tasks.spawn(work())
    await tasks.finish(1)
    assert done.is_set()


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    thresholds = gc.get_threshold()
    take_over_collections()
    gc.disable()
    clock = FakeClock()
    yield Collector(clock), clock
    gc.enable()
    gc.unfreeze()
    gc.set_threshold(*thresholds)


def play(collector, actions):
    for _ in range(actions):
        collector.played()


async def test_garbage_that_was_set_aside_goes_with_the_full_collection(collector):
    collector, clock = collector
    gc.collect()
    play(collector, 50)
    garbage = weakref.ref(Cycle())
    play(collector, 50)
    assert garbage() is not None
    for _ in range(200):
        collector.discarded(still_connected=0)
    await clock.advance(0)
    assert garbage() is None


def litter(collector, cycles, times):
    """Weak references to garbage that is left every 50 actions."""
    gc.collect()
    garbage = []
    for _ in range(times):
        garbage += [weakref.ref(Cycle()) for _ in range(cycles)]
        play(collector, 50)
    return garbage


def test_much_garbage_is_collected_as_it_comes(collector):
    assert not any(cycle() for cycle in litter(collector[0], cycles=60, times=40))


async def test_little_garbage_waits_until_it_has_added_up(collector, monkeypatch):
    monkeypatch.setattr(timing, "_MOST_GARBAGE_SET_ASIDE", 1000)
    collector, clock = collector
    garbage = litter(collector, cycles=10, times=40)
    await clock.advance(0)
    assert any(cycle() for cycle in garbage)
    garbage += litter(collector, cycles=10, times=80)
    await clock.advance(0)
    assert not any(cycle() for cycle in garbage)


async def test_a_full_collection_comes_daily_though_nobody_leaves(collector):
    collector, clock = collector
    garbage = weakref.ref(Cycle())
    gc.freeze()
    await clock.advance(24 * 3600 + 1)
    play(collector, 50)
    await clock.advance(0)
    assert garbage() is None
