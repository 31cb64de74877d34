"""Background work, subscriptions, and the watch on garbage."""

import asyncio
import contextvars
import weakref

import pytest

from tafelrunde.garbage import GarbageWatch
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.runtime.workload import WorkShare
from tests.world import FakeClock, settle


async def test_work_that_waits_holds_up_no_other_work():
    tasks, auth, done = Tasks(), asyncio.Event(), []

    async def work(name, waits):
        if waits:
            await auth.wait()
        done.append(name)

    for name in "abcd":
        tasks.spawn(work(name, waits=name == "b"))
        await settle()
    assert done == ["a", "c", "d"]
    auth.set()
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


async def test_a_burst_leaves_no_tasks_behind():
    tasks, before = Tasks(), len(asyncio.all_tasks())
    for _ in range(1000):
        tasks.spawn(asyncio.sleep(0))
    await settle()
    assert len(asyncio.all_tasks()) == before
    tasks.spawn(asyncio.Event().wait())
    await tasks.finish(0)
    assert len(asyncio.all_tasks()) == before


async def test_work_does_not_inherit_the_context_of_earlier_work():
    tasks, variable, seen = Tasks(), contextvars.ContextVar("variable", default="clean"), []

    async def work():
        seen.append(variable.get())
        variable.set("dirty")

    for _ in range(2):
        tasks.spawn(work())
        await settle()
    assert seen == ["clean", "clean"]


async def test_a_command_needs_no_task_and_is_cancelled_at_the_end():
    tasks, meter = Tasks(), WorkShare(FakeClock(), lambda: 20).meter()
    before, steps = asyncio.all_tasks(), []

    async def command():
        steps.append("begun")
        await asyncio.sleep(0)
        try:
            await asyncio.Event().wait()
        finally:
            steps.append("cancelled")

    assert tasks.run_command(command(), meter, then=lambda: steps.append("over"))
    assert (steps, asyncio.all_tasks()) == (["begun"], before)
    await settle()
    await tasks.finish(0)
    assert steps == ["begun", "cancelled", "over"]


def test_a_subscriber_that_raises_keeps_the_update_from_nobody(caplog):
    publisher, heard = Publisher(), []
    for subscriber in (lambda n: 1 / n, lambda n: 2 / n, heard.append):
        publisher.subscribe(subscriber)
    assert (publisher.publish(0), publisher.publish(1), heard) == (False, True, [0, 1])
    assert len(caplog.records) == 1


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.usefixtures("collector_off")
def test_garbage_is_collected_only_when_users_do_not_explain_the_memory():
    server = {"users": 0, "MiB": 40}
    watch = GarbageWatch(lambda: server["users"], lambda: server["MiB"] * 2**20)

    def collects(users, mebibytes):
        garbage = weakref.ref(Cycle())
        server.update(users=users, MiB=mebibytes)
        watch.look()
        return garbage() is None

    assert not collects(10_000, 240)
    assert not collects(0, 240)
    assert collects(0, 500)
    assert not collects(0, 500)  # it was no garbage, and another collection would not help
