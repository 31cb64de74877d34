"""The start from a backup."""

import shutil
from contextlib import closing

import pytest

from tafelrunde.admin import rewind
from tafelrunde.app import App
from tafelrunde.house.tables.journal import Journal
from tafelrunde.play.verify import verify
from tafelrunde.store import archive, unfinished
from tafelrunde.store.database import Database
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tafelrunde.store.schema import MIGRATIONS


@pytest.fixture
def start(world, monkeypatch):
    """Start the world again, in the order in which `serve` does it."""
    recover = App.open

    async def start(seeds_are_secret=False):
        async def settle_first(app):
            await rewind.abort_exposed_games(
                app.database, app.journal, app.roster, seeds_are_secret
            )
            await recover(app)

        monkeypatch.setattr(App, "open", settle_first)
        await world.restart()

    return start


@pytest.fixture
async def before(world):
    """The rounds of two running games and a sign-up."""
    await world.play(await world.game(), 40)
    await world.game("winzig", ("Cora", "Dirk"))
    await world.account("Emil", "gehe druiden", "mitspielen", "mische Salz")
    return await stored(world)


async def stored(world):
    return [one.setup for one in await world.database.read(unfinished.load)]


async def restore(world, taken=0):
    world.data.backup(world.folder / "copy", taken)
    await world.stop()
    shutil.copy(world.folder / "copy", world.data.database)


async def endings(world):
    records = [await world.database.read(archive.record, number) for number in (1, 2)]
    for record in filter(None, records):
        verify(record)
    return [record and record.ending for record in records]


async def test_games_end_and_sign_ups_get_a_new_seed(world, before, start, caplog):
    await restore(world)
    await start()
    assert "starting from a backup of 1970-01-01" in caplog.text
    assert "aborted 2 games" in caplog.text
    assert await endings(world) == ["aborted", "aborted"]
    (sign_up,) = await stored(world)
    assert (sign_up.entrants, sign_up.words) == (before[2].entrants, ())
    assert sign_up.seed != before[2].seed
    assert "Partie 1 ist deshalb" in (await world.back("Anna")).received.decode()

    await (await world.back("Emil")).do("bot", "starten")
    caplog.clear()
    await start()
    assert ([game.seed for game in await stored(world)], caplog.text) == ([sign_up.seed], "")


async def test_the_operator_can_vouch_for_the_seeds_once(world, before, start, caplog):
    await restore(world)
    await start(seeds_are_secret=True)
    assert "since you vouch" in caplog.text
    await start()
    assert await stored(world) == before


async def test_a_backup_without_a_mark_opens_as_it_is(world, before, start, caplog):
    await restore(world, taken=None)
    await start()
    assert (await stored(world), caplog.text) == (before, "")


async def test_taking_a_backup_does_not_mark_the_live_data(world, before, start, operator):
    await operator.do(["backup", str(world.folder / "copy")])
    await start()
    assert await stored(world) == before


@pytest.mark.parametrize("writes", range(4))
async def test_a_start_that_is_cut_short_is_finished_by_the_next(world, before, start, writes):
    class Dying(Database):
        def write(self, *args):
            if self.commits == writes:
                raise InterruptedError
            return super().write(*args)

    roster = world.app.roster
    await restore(world)
    with closing(DataFolder(world.data.path)) as folder:
        database = Dying(folder)
        with pytest.raises(InterruptedError):
            journal = Journal(database, world.clock, None)
            await rewind.abort_exposed_games(database, journal, roster, seeds_are_secret=False)
        await database.close()
    await start()
    assert await endings(world) == ["aborted", "aborted"]
    assert (await stored(world))[0].seed != before[2].seed


async def test_a_game_that_cannot_be_loaded_is_aborted_once_it_can(world, before, start, caplog):
    shift = "UPDATE editions SET version = version + ? WHERE module = 'tests.tinygame'"
    world.database.writer.execute(shift, (1,))
    await restore(world)
    await start()
    assert await endings(world) == ["aborted", None]
    assert "game 2 will be aborted" in caplog.text
    world.database.writer.execute(shift, (-1,))
    await start(seeds_are_secret=True)
    assert await endings(world) == ["aborted", "aborted"]
    caplog.clear()


async def test_a_migration_keeps_games_but_its_backup_is_marked(world, before, start):
    await world.stop()
    newer = (*MIGRATIONS, "SELECT 1")
    with closing(DataFolder(world.data.path, newer)) as folder, closing(folder.connect()) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    await start()
    assert await stored(world) == before
    await world.stop()
    (backup,) = world.data.path.glob("before-format-*")
    backup.replace(world.data.path / DATABASE_FILE)
    await start()
    assert await endings(world) == ["aborted", "aborted"]
