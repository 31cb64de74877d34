import asyncio
from contextlib import closing

import pytest

from tafelrunde.store import accounts
from tafelrunde.store.database import ChangeFailed, Database, StoreError
from tafelrunde.store.folder import DataFolder


@pytest.fixture
async def database(tmp_path):
    with closing(DataFolder(tmp_path)) as folder:
        database = Database(folder)
        yield database
        await database.close()


def count(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_writes_that_come_together_share_one_commit(database):
    statements = []
    database.writer.set_trace_callback(statements.append)
    await asyncio.gather(*(database.append((game, 2, b"[]\n")) for game in range(300)))
    assert statements.count("COMMIT") == 1
    assert await database.read(count, "journal") == 300


async def test_one_faulty_change_fails_alone_and_as_a_whole(database):
    def twins(db):
        for _ in range(2):
            accounts.create(db, "bert", "Bert", "", 0)

    anna, fault, cora = await asyncio.gather(
        database.write(accounts.create, "anna", "Anna", "", 0),
        database.write(twins),
        database.write(accounts.create, "cora", "Cora", "", 0),
        return_exceptions=True,
    )
    assert (anna.name, type(fault), cora.name) == ("Anna", ChangeFailed, "Cora")
    assert await database.read(count, "accounts") == 2


def fill(db):
    accounts.create(db, "anna", "Anna", "x" * 100_000, 0)


async def test_a_full_disk_fails_the_whole_batch_until_there_is_room(database):
    failures = []
    database.on_failure = failures.append
    database.writer.execute("PRAGMA max_page_count = 1")
    outcomes = await asyncio.gather(
        database.append((1, 2, b"[]\n")), database.write(fill), return_exceptions=True
    )
    assert [type(outcome) for outcome in outcomes] == [StoreError, StoreError]
    assert "full" in str(failures[0])
    assert await database.read(count, "journal") == 0
    database.writer.execute("PRAGMA max_page_count = 100000")
    await database.probe()


@pytest.mark.parametrize(("writers", "gap"), [(1, None), (3, 0.002), (50, 0.005)])
async def test_commits_gather_for_longer_the_more_writers_there_are(
    tmp_path, monkeypatch, writers, gap
):
    loop, waits = asyncio.get_running_loop(), []
    with closing(DataFolder(tmp_path)) as folder, monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda: 100.0)
        patch.setattr(
            loop, "call_later", lambda wait, send: (waits.append(wait), loop.call_soon(send))
        )
        database = Database(folder, gather_seconds=0.005)
        for seq in (2, 3):
            await asyncio.gather(*(database.append((n, seq, b"")) for n in range(writers)))
        await database.close()
    assert waits == ([pytest.approx(gap)] if gap else [])
