import errno

import pytest

from tafelrunde.store import archive, standings
from tests import tinygame
from tests.world import to_act


async def test_a_failing_write_refuses_the_action_and_announces_nothing(world, caplog):
    players = await world.game()
    mover = to_act(players)
    (other,) = (player for player in players if player is not mover)
    heard = other.received
    world.fail_writes()
    for line in ("wuerfel", "aussteigen", "breite 60", "mitspielen"):
        assert await mover.refusal(line) == "not_saved"
    await world.clock.advance(3600)
    assert other.received == heard
    await mover.do("sag Reden geht noch")

    world.fail_writes(False)
    await world.clock.advance(59)
    assert not mover.events("idle_warning")
    await mover.do("wuerfel")
    assert mover.events("rolled")[0]["seq"] == 2
    assert caplog.text.count("play is paused") == 1
    caplog.clear()


async def test_bots_wait_out_a_full_disk(world, caplog):
    (anna,) = players = await world.game(names=["Anna"], bots=1)
    while anna.state["legal"]:
        await world.play(players, 1)
    seq = anna.state["seq"]
    world.fail_writes()
    await world.clock.advance(30)
    assert anna.state["seq"] == seq
    world.fail_writes(False)
    await world.play(players)
    caplog.clear()


def explode(*args):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("part", "method"),
    [
        (tinygame.Rules, "act"),
        (tinygame.Rules, "turn"),
        (tinygame.Rules, "result"),
        (tinygame.Rules, "view"),
        (tinygame.Presenter, "narrate"),
    ],
)
async def test_an_exception_stops_one_table_and_keeps_its_record(
    world, monkeypatch, caplog, part, method
):
    players = await world.game("winzig")
    await world.person("Emil", "gehe winzig")
    elsewhere = await world.game("eladin", ("Cora", "Dirk"))
    await world.play(players, 3)
    mover = to_act(players)
    monkeypatch.setattr(part, method, explode)
    await mover.type("wuerfel")
    monkeypatch.undo()

    for player in players:
        assert player.events("game_over")[0]["ending"] == "failed"
    record = await world.database.read(archive.record, mover.state["id"])
    assert (record.ending, record.result) == ("failed", None)
    assert len(record.actions) in (3, 4)
    await world.play(elsewhere, 10)
    await mover.do("revanche", "starten")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_bot_that_plays_nonsense_stops_its_table(world, monkeypatch, caplog):
    bot = world.app.rooms.editions[tinygame.GAME.name].bot("mittel")
    monkeypatch.setattr(type(bot), "choose", lambda *args: "unsinn")
    (anna,) = players = await world.game("winzig", ["Anna"], bots=1)
    await world.play(players)
    assert anna.events("game_over")[0]["ending"] == "failed"
    caplog.clear()


async def test_a_stopped_game_keeps_its_seed_until_the_stop_is_saved(world, monkeypatch, caplog):
    mover = to_act(await world.game("winzig"))
    monkeypatch.setattr(tinygame.Rules, "act", explode)
    world.fail_writes()
    assert await mover.refusal("wuerfel") == "game_stopped"
    await world.clock.advance(10)
    assert not mover.events("game_over")
    world.fail_writes(False)
    await world.clock.advance(1)
    assert mover.events("game_over")
    caplog.clear()


async def test_a_result_that_cannot_be_credited_stops_its_table(world, monkeypatch, caplog):
    players = await world.game("winzig")
    monkeypatch.setattr(standings, "add_points", explode)
    await world.clock.advance(120)
    assert players[0].events("game_over")[0]["ending"] == "failed"
    caplog.clear()


async def test_a_bot_that_lacks_a_file_for_a_moment_tries_again(world, monkeypatch):
    bot = type(world.app.rooms.editions[tinygame.GAME.name].bot("mittel"))
    faults, choose = [OSError(errno.EMFILE, "Too many open files")] * 4, bot.choose

    def falter(*args):
        if faults:
            raise faults.pop()
        return choose(*args)

    monkeypatch.setattr(bot, "choose", falter)
    (anna,) = players = await world.game("winzig", ["Anna"], bots=1)
    await world.play(players)
    assert (anna.events("game_over")[0]["ending"], faults) == ("finished", [])
