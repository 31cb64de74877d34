"""A game fails to restore, its player starts another, and later both restore."""

import pytest

from tests import tinygame


def explode(*args):
    raise ZeroDivisionError


@pytest.fixture
def restart_without_kessel(world, monkeypatch, caplog):
    async def restart():
        with monkeypatch.context() as patch:
            patch.setattr(tinygame.Rules, "start", explode)
            await world.restart()
        caplog.clear()

    return restart


@pytest.fixture
async def anna(world, restart_without_kessel):
    """She has seats in game 1 of Kessel and in game 2 of Eladin, each against a bot."""
    await world.game("winzig", ["Anna"], bots=1)
    await restart_without_kessel()
    await world.back("Anna", "gehe eladin", "mitspielen", "bot", "starten")
    await world.restart()
    return await world.back("Anna")


async def test_the_older_game_waits_for_as_long_as_the_newer_takes(world, anna):
    assert anna.state["id"] == 2
    assert b"Partie 1 wartet noch auf dich; 'gehe winzig'" in anna.received
    assert await anna.refusal("halle") == "still_playing"
    for _ in range(10):
        await world.clock.advance(200)
        await world.play([anna], 2)
    await world.play([anna])
    assert anna.received.count(b"Partie 1 wartet noch") == 2
    await anna.do("gehe winzig")
    await world.play([anna])
    assert [over["ending"] for over in anna.events("game_over")] == ["finished", "finished"]


async def test_she_can_walk_between_them_and_act_in_either(world, anna):
    await world.clock.advance(10)
    await anna.do("gehe winzig")
    seq = anna.state["seq"]
    await anna.do("gehe eladin", f"@1:{seq} wuerfel", "gehe winzig")
    assert anna.state["seq"] == seq + 1


async def test_one_who_never_returns_holds_neither_for_ever(world, anna):
    await anna.drop()
    await world.clock.advance(2000)
    assert (len(world.app.tables), world.app.roster.named("Anna")) == (0, ())


async def test_two_guests_of_one_name_keep_a_seat_each(world, restart_without_kessel):
    first = await world.script("gast Anna", "gehe winzig", "mitspielen", "bot", "starten")
    await restart_without_kessel()
    second = await world.script("gast Anna", "gehe eladin", "mitspielen", "bot", "starten")
    await world.restart()
    for game, guest in enumerate((first, second), 1):
        again = await world.script(f"gast Anna {guest.last('Char.Guest')['code']}")
        assert (again.state["id"], again.state["you"]) == (game, 0)
        await again.drop()
