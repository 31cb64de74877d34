"""The start from a backup."""

import itertools
import shutil
from contextlib import closing

import pytest

from tafelrunde.app import App
from tafelrunde.cli import main
from tafelrunde.play.verify import verify
from tafelrunde.store import archive, unfinished
from tafelrunde.store.database import Database
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tafelrunde.store.host_key import HOST_KEY_FILE
from tafelrunde.store.schema import MIGRATIONS
from tests.tournaments.club import club, play_out, tournament


@pytest.fixture
def start(world, monkeypatch):
    """Start the world again, with or without --seeds-are-secret."""
    open_ = App.open

    async def start(seeds_are_secret=False):
        monkeypatch.setattr(App, "open", lambda app: open_(app, seeds_are_secret))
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


async def test_games_that_cannot_go_on_end_and_sign_ups_get_a_new_seed(
    world, before, start, caplog
):
    await restore(world)
    await start()
    assert "starting from a backup of 1970-01-01" in caplog.text
    assert "aborted 1 game" in caplog.text
    assert await endings(world) == [None, "aborted"]
    (sign_up,) = await stored(world)
    assert (sign_up.entrants, sign_up.words) == (before[2].entrants, ())
    assert sign_up.seed != before[2].seed
    assert "Partie 2 ist deshalb" in (await world.back("Cora")).received.decode()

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
    write, calls = Database.write, itertools.count()

    def dying(database, *args):
        if next(calls) >= writes:
            raise InterruptedError
        return write(database, *args)

    await restore(world)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(Database, "write", dying)
        await start()
    await start()
    assert await endings(world) == [None, "aborted"]
    assert (await stored(world))[0].seed != before[2].seed
    assert len((await world.app.tables.wake(1)).game.setup.reseeds) == 1


async def test_a_game_that_cannot_be_loaded_is_aborted_once_it_can(world, before, start, caplog):
    shift = "UPDATE editions SET version = version + ? WHERE module = 'tests.tinygame'"
    world.database.writer.execute(shift, (1,))
    await restore(world)
    await start()
    assert await endings(world) == [None, None]
    assert "game 2 waits" in caplog.text
    world.database.writer.execute(shift, (-1,))
    await start(seeds_are_secret=True)
    assert await endings(world) == [None, "aborted"]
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
    assert await endings(world) == [None, "aborted"]


@pytest.mark.parametrize("with_checkpoints", [True, False])
@pytest.mark.parametrize(("room", "rated"), [("eladin", True), ("druiden", False)])
async def test_a_live_game_goes_on_under_new_seeds(world, start, room, rated, with_checkpoints):
    players = await world.game(room)
    for restores in (1, 2):
        await world.play(players, 12)
        before, seed = players[0].state, (await stored(world))[0].seed
        await restore(world)
        await start()
        if not with_checkpoints:
            world.database.writer.execute("UPDATE rounds SET checkpoint = NULL")
        await start()
        players = [await world.back(name, "wechsle 1") for name in ("Anna", "Bert")]
        anna, (event,) = players[0], players[0].events("reseeded")
        assert anna.state["paused"] and anna.state["view"] == before["view"]
        assert anna.state["commitment"] == event["commitment"] != before["commitment"]
        assert event["rated"] == rated != ("ungewertet" in anna.received.decode())
        assert seed.hex().encode() not in anna.received
        for player in players:
            await player.do("fortsetzen")
        assert len((await stored(world))[0].reseeds) == restores
    await world.play(players)
    record = await world.database.read(archive.record, 1)
    assert (record.format, len(record.reseeds)) == (2, 2)
    verify(record)
    await anna.do("statistik", "partie 1 ende")
    assert len(anna.last("Game.Statistics")["games"]) == rated


async def test_games_over_days_get_fresh_deadlines_and_each_is_told(world, start):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    for _ in range(7):
        await anna.do("fordere Bert zu druiden fern")
        await bert.do("annehmen")
    await world.clock.advance(2.5 * 86400)
    await restore(world)
    await start()
    people = [await world.back(name, "partien laufend") for name in ("Anna", "Bert")]
    told = [message["text"] for message in people[0].messages("Text")]
    assert " ".join(told).count("geht mit neuen Würfeln weiter") == 7
    games = [game for each in people for game in each.last("Game.List")["games"]]
    deadlines = [game["deadline"] for game in games if game["your_turn"]]
    assert deadlines == [world.clock.unix_time() + 3 * 86400] * 7


async def test_a_live_tournament_waits_for_most_of_its_players(world, start):
    players = await club(world, 4, "eladin 1", "tisch 2", "tempo sofort")
    await players[0].do("turnier 1 start")
    await world.play(players, 20)
    await restore(world)
    await start()
    await world.clock.advance(2 * 3600)
    players = [await world.back(name, "turnier 1") for name in ("Anna", "Bert", "Cora")]
    for player in players:
        assert tournament(players[0])["paused"] and not list(world.app.tables)
        await player.do("turnier 1 start")
    assert tournament(players[0])["round_ends"] == world.clock.unix_time() + 3600
    assert not any(player.state.get("parked") for player in players)
    await play_out(world, players)
    assert await endings(world) == ["finished", "finished"]


async def test_nobody_wins_a_tournament_of_aborted_games(world, start):
    players = await club(world, 4, "kessel 2 fern")
    await players[0].do("turnier 1 start")
    await restore(world)
    await start()
    anna = await world.back("Anna", "turnier 1")
    assert (tournament(anna)["phase"], tournament(anna)["winners"]) == ("over", [])


async def test_the_restore_command_checks_refuses_and_sets_aside(world, before, start, capsys):
    folder, backup, junk = world.data.path, world.folder / "copy", world.folder / "junk"
    (folder / HOST_KEY_FILE).write_bytes(b"the key")
    world.data.backup(backup, 0)
    words = ["--data-dir", str(folder)]
    assert main(["restore", str(backup), *words]) == 1
    assert "in use by another server" in capsys.readouterr().err
    await world.account("Zora")
    await world.stop()
    (folder / HOST_KEY_FILE).write_bytes(b"a new machine's key")
    for content in (b"", b"text" * 100, backup.read_bytes()[:20000]):
        junk.write_bytes(content)
        assert main(["restore", str(junk), *words]) == 1
    assert not list(folder.glob("replaced-*"))
    assert main(["restore", str(backup), *words]) == 0
    (aside,) = folder.glob("replaced-*")
    assert {path.name for path in aside.iterdir()} >= {DATABASE_FILE, HOST_KEY_FILE}
    await start()
    assert (folder / HOST_KEY_FILE).read_bytes() == b"the key"
    assert b"the key".hex().upper() not in "".join(world.database.writer.iterdump())
    assert await endings(world) == [None, "aborted"]
    await world.account("Zora")
