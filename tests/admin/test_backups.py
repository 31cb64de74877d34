"""Checked backups, their rotation, and files that vanish under the server."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tafelrunde.admin import automatic_backups
from tafelrunde.store.folder import DATABASE_FILE
from tests.world import PASSWORD, to_act

PAGE = 4096
MINUTE = 1 / 60


@pytest.fixture(autouse=True)
def without_threads(monkeypatch):
    """So that a backup is over when the clock has moved."""

    async def at_once(work, *args, **kwargs):
        return work(*args, **kwargs)

    monkeypatch.setattr(asyncio, "to_thread", at_once)
    monkeypatch.setattr("tafelrunde.admin.backups.in_background", at_once)


@pytest.fixture
async def upkeep(operator):
    async with operator.operations.running():
        yield


def write_page(world, number, data=bytes(PAGE)):
    """Gives what the page held."""
    world.database.writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with world.data.database.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        held = file.read(PAGE)
        file.seek((number - 1) * PAGE)
        file.write(data)
    return held


def page_of(world, table):
    query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
    return world.database.writer.execute(query, (table,)).fetchone()[0]


def kept(world):
    return sorted(path.name[20:26] for path in world.data.path.glob("backups/tafelrunde-2*"))


async def test_no_zeroed_page_gets_into_a_backup(world, operator, tmp_path, caplog):
    await world.play(await world.game("winzig"))
    await world.game("druiden", ("Cora", "Dirk"))
    db, target = world.database.writer, tmp_path / "good"
    # A value that spans pages, of which SQLite's own check passes over the last.
    db.execute("UPDATE rounds SET log = ?", (b'[0,"wuerfel",[]]\n' * 600,))
    db.execute("VACUUM")
    await operator.do(["backup", str(target)])
    good = target.read_bytes()
    for number in range(2, db.execute("PRAGMA page_count").fetchone()[0] + 1):
        held = write_page(world, number)
        assert "is damaged" in await operator.failure("check"), number
        assert "is damaged" in await operator.failure(["backup", str(target), "--force"])
        assert "is damaged" in (await operator.do("health"))["problems"][0]
        write_page(world, number, held)
    assert (target.read_bytes(), list(tmp_path.rglob(".*"))) == (good, [])
    await operator.do("check")
    assert await operator.do("health") == {"healthy": True, "problems": []}
    caplog.clear()


async def test_a_damaged_record_is_named(world, operator, caplog):
    await world.play(await world.game("winzig"))
    world.database.writer.execute("UPDATE games SET log = zeroblob(length(log))")
    assert "game 1 cannot be read" in await operator.failure("check")
    caplog.clear()


async def test_backups_rotate_and_follow_a_reload(world, operator, upkeep):
    await world.clock.advance(automatic_backups.SECONDS_AFTER_START - 1)
    assert (await operator.do("status"))["backup_age_seconds"] is None
    await world.clock.advance(61)
    assert kept(world) == ["080500"]
    assert (await operator.do("status"))["backup_age_seconds"] == 60
    own = world.data.path / "backups" / "tafelrunde-mine.sqlite3"
    own.touch()

    world.read_config(backups={"every_hours": 2 * MINUTE, "keep": 2})
    await operator.do("reload")
    await world.clock.advance(300)
    assert (kept(world), own.exists()) == (["080900", "081100"], True)
    for off in ({"every_hours": 0}, {"every_hours": MINUTE, "keep": 0}):
        world.read_config(backups=off)
        await operator.do("reload")
        await world.clock.advance(300)
        assert kept(world) == ["080900", "081100"]


async def test_restarts_neither_add_backups_nor_put_them_off(world, operator):
    for _ in range(4):
        await world.restart(backups={"every_hours": 15 * MINUTE})
        async with operator.operations.running():
            await world.clock.advance(360)
    assert kept(world) == ["080500", "082300"]


async def test_a_backup_from_the_future_neither_stops_nor_displaces_new_ones(world, operator):
    await world.restart(backups={"every_hours": MINUTE, "keep": 1})
    (world.data.path / "backups").mkdir()
    (world.data.path / "backups" / "tafelrunde-20990101T000000Z.sqlite3").touch()
    async with operator.operations.running():
        await world.clock.advance(60)
    assert kept(world) == ["080100"]


async def test_a_failing_backup_displaces_none_and_shows(world, operator, monkeypatch, caplog):
    await world.restart(backups={"every_hours": MINUTE, "keep": 1})
    async with operator.operations.running():
        await world.clock.advance(60)
        page = page_of(world, "accounts")
        held = write_page(world, page)
        await world.clock.advance(90)
        assert caplog.text.count("automatic backup has failed") == 1
        write_page(world, page, held)
        with monkeypatch.context() as patch:
            patch.setattr(automatic_backups, "SPARE_BYTES", 2**60)
            await world.clock.advance(30)
        assert "MiB free" in (await operator.do("health"))["problems"][-1]
        assert kept(world) == ["080100"]
        await world.clock.advance(60)
        assert (kept(world), (await operator.do("health"))["healthy"]) == (["080400"], True)
    caplog.clear()


def delete_all(data):
    for path in data.glob(f"{DATABASE_FILE}*"):
        path.unlink()


def replace_with_copy(data):
    shutil.copy(data / DATABASE_FILE, data / "copy").replace(data / DATABASE_FILE)


def delete_log(data):
    (data / f"{DATABASE_FILE}-wal").unlink()


@pytest.mark.parametrize("spoil", [delete_all, replace_with_copy, delete_log, shutil.rmtree])
async def test_lost_files_stop_play_and_a_backup_saves_the_data(world, operator, spoil, caplog):
    mover = to_act(await world.game())
    spoil(world.data.path)
    assert not (await operator.do("status"))["saving"]
    assert "has been" in (await operator.do("health"))["problems"][0]
    assert "has been" in await operator.failure("check")
    assert await mover.refusal("wuerfel") == "not_saved"
    await operator.do(["backup", str(world.folder / "rescued")])
    with closing(sqlite3.connect(world.folder / "rescued")) as db:
        assert db.execute("SELECT name FROM accounts").fetchall() == [("Anna",), ("Bert",)]
    caplog.clear()


async def test_an_idle_server_notices_too_and_resumes_with_the_files(world, upkeep, caplog):
    mover = to_act(await world.game())
    away = world.data.database.rename(world.folder / "away")
    await world.clock.advance(3)
    assert caplog.text.count("has been deleted or moved") == 1
    away.rename(world.data.database)
    await world.clock.advance(2)
    await mover.do("wuerfel")
    caplog.clear()


async def test_a_stop_saves_what_a_deleted_log_held(world):
    await world.account("Anna")
    delete_log(world.data.path)
    await world.restart()
    await world.back("Anna")


async def test_a_backup_that_is_copied_over_the_live_file_stays_whole(world, operator, caplog):
    backup = world.folder / "backup"
    await operator.do(["backup", str(backup)])
    mover = to_act(await world.game())
    shutil.copy(backup, world.data.database)
    assert await mover.refusal("wuerfel") == "not_saved"
    assert "overwritten" in await operator.failure(["backup", str(backup), "--force"])
    await world.stop()
    assert world.data.database.read_bytes() == backup.read_bytes()
    caplog.clear()


async def test_the_writer_itself_empties_the_log(world):
    statements = []
    world.database.writer.set_trace_callback(statements.append)
    await world.database.wipe_traces()
    assert "PRAGMA wal_checkpoint(TRUNCATE)" in statements
    assert world.database.writer.execute("PRAGMA busy_timeout").fetchone() == (5000,)


async def test_an_erasure_during_a_backup_is_wiped_once_that_is_done(world, upkeep):
    anna, log = await world.account("Annabella"), world.data.path / f"{DATABASE_FILE}-wal"
    with world.data._snapshot():
        await anna.type("konto loeschen", PASSWORD)
        await world.clock.advance(5)
        assert b"Annabella" in log.read_bytes()
    await world.clock.advance(5)
    assert b"Annabella" not in log.read_bytes() + world.data.database.read_bytes()
