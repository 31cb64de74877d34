"""Who may see a private room's games, while they run and once they are over."""

import re

import pytest


async def private_table(world, *choices):
    anna = await world.account("Anna", "eroeffne kessel", "privat an")
    bert, cara, dora = [await world.account(name) for name in ("Bert", "Cara", "Dora")]
    await anna.do("einladen Bert Cara", *choices, "mitspielen")
    await bert.do("ja", "mitspielen")
    await anna.do("starten")
    return anna, bert, cara, dora


async def test_a_finished_game_opens_for_the_admitted_and_with_its_code(world):
    anna, bert, cara, dora = await private_table(world)
    await world.play([anna, bert])
    await world.restart()
    anna, cara, dora = [await world.back(name) for name in ("Anna", "Cara", "Dora")]
    for line in ("partie 1", "partie 1 export", "vorschau 1 0", f"partie 1 {'a' * 16}"):
        assert await dora.refusal(line) == "room_private"
    await cara.do("partie 1")
    assert cara.last("Game.Replay")["summary"]["code"] is None
    await anna.do("partie 1")
    code = anna.last("Game.Replay")["summary"]["code"]
    assert re.fullmatch("[a-z]{16}", code)
    await dora.do(f"vorschau 1 ende {code}", f"partie 1 {code}", "vor", "partie 1 export")


@pytest.mark.parametrize("restart", [False, True])
async def test_the_uninvited_lose_all_games_of_a_series(world, restart):
    anna, _, cara, dora = await private_table(world, "uhr fern", "serie 3")
    if restart:
        await world.restart()
        anna, cara, dora = [await world.back(n) for n in ("Anna", "Cara", "Dora")]
        await anna.do("gehe tisch100")
    await cara.do("wechsle 2", "turnier 1")
    await anna.do("ausladen Cara")
    assert cara.last("Room.Info")["id"] == "halle"
    for other in (cara, dora):
        for line in ("wechsle 1", "wechsle 2", "gehe partie3", "turnier 1", "turnier 1 partien"):
            assert await other.refusal(line) == "room_private"
        assert "partie" not in await other.type("raeume", "turniere")
    await anna.do("einladen Dora")
    await dora.do("wechsle 3")


async def test_the_uninvited_lose_a_game_that_has_made_way_for_the_next(world):
    anna, bert, cara, _ = await private_table(world, "uhr fern")
    await anna.do("mitspielen")
    await bert.do("mitspielen", "starten")
    await anna.do("ausladen Cara")
    assert await cara.refusal("wechsle 1") == "room_private"


async def test_making_a_room_private_covers_its_series(world):
    anna = await world.account("Anna", "eroeffne kessel", "uhr fern", "serie 2", "mitspielen")
    await world.account("Bert", "gehe tisch100", "mitspielen", "starten")
    await anna.do("privat an")
    assert await (await world.account("Cara")).refusal("wechsle 2") == "room_private"


@pytest.mark.parametrize("series", ["serie aus", "serie 2"])
async def test_a_later_room_with_the_same_id_opens_no_game_of_the_earlier(world, series):
    anna, bert, *_ = await private_table(world, "uhr fern", series)
    for player in (anna, bert):
        await player.do("halle")
    await world.restart()
    anna = await world.back("Anna", "eroeffne kessel", "privat an", "einladen Dora", "privat aus")
    assert anna.last("Room.Info")["id"] == "tisch100"
    assert await (await world.back("Dora")).refusal("wechsle 1") == "room_private"


async def test_a_room_that_turns_private_again_covers_its_earlier_game(world):
    anna, bert, _, dora = await private_table(world, "uhr fern")
    await anna.do("mitspielen")
    await bert.do("mitspielen", "starten")
    await anna.do("privat aus", "privat an")
    assert await dora.refusal("wechsle 1") == "room_private"
