"""A guest's name is held while they have a seat, and they can make an account of themselves."""

import pytest

from tafelrunde.features.records import history
from tests.world import PASSWORD

MAKE = ("konto anlegen", PASSWORD, PASSWORD)


async def guest_in_a_game(world, *first):
    gerd = await world.script("gast Gerd", *first, "mitspielen")
    anna = await world.account("Anna", "gehe gerd", "mitspielen", "starten")
    await world.each_acts([gerd, anna])
    return gerd, anna, gerd.last("Char.Guest")["code"]


async def games(player):
    await player.do("partien")
    return [game["id"] for game in player.last("Game.Archive")["games"]]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_guest_keeps_seat_games_and_settings(world, restart):
    await (await world.script("gast Gerd", "spiele kessel 1", "aussteigen")).drop()  # a namesake
    gerd, anna, code = await guest_in_a_game(world, "gehe winzig", "ignoriere Emil")
    await world.play([gerd, anna])
    await gerd.do("revanche", "starten", *MAKE)
    if restart:
        await world.restart()
        gerd, anna = await world.back("Gerd"), await world.back("Anna")
    assert await (await world.script()).refusal(f"gast Gerd {code}") == "name_taken"
    await world.play([gerd, anna])
    assert await games(gerd) == [3, 2]
    await gerd.do("statistik")
    assert gerd.last("Game.Statistics")["games"] == []
    assert "Emil" in await gerd.type("ignoriere")
    await gerd.do("revanche", "starten")
    await world.play([gerd, anna])
    await gerd.do("statistik")
    assert gerd.last("Game.Statistics")["games"][0]["games"] == 1
    assert await world.database.write(history.prune, 0, 10, 2**40) == 1


async def test_the_new_account_keeps_its_room_and_paused_game_and_can_be_erased(
    world, threads_on_the_disk
):
    gerd, anna, _ = await guest_in_a_game(world, "eroeffne eladin")
    for player in (gerd, anna):
        await player.do("pause")
    await gerd.do(*MAKE)
    await world.restart()
    gerd = await world.back("Gerd", "gehe tisch100", "privat an", "wechsle 1")
    assert gerd.state["you"] == 0
    await gerd.type("konto loeschen", PASSWORD)
    assert "Gerd" not in "".join(world.database.writer.iterdump())


async def test_the_rules_for_new_accounts_and_a_mute_apply(world):
    await world.restart(limits={"new_accounts_per_hour": 1})
    gerd, gabi = await world.script("gast Gerd"), await world.script("gast Gabi")
    phone = await world.script(f"gast Gerd {gerd.last('Char.Guest')['code']}")
    await world.app.sanctions.impose("mute", "gerd")
    await gerd.do(*MAKE)
    assert phone.closed and await gerd.refusal("sage hallo") == "muted"
    await gabi.do(*MAKE[:2])
    assert await gabi.refusal(PASSWORD) == "limit_reached"
    world.app.reconfigure(*world.read_config(access={"new_accounts": False}))
    assert await gabi.refusal("konto anlegen") == "not_allowed"


async def test_the_export_has_a_running_game_that_was_begun_as_a_guest(world):
    await world.script("gast Gabi", "spiele kessel 1")
    gerd, _, _ = await guest_in_a_game(world, "gehe winzig")
    await gerd.do(*MAKE, "konto export")
    assert gerd.last("Char.Data")["running"] == [2]


@pytest.mark.parametrize("guest_gives_up", [False, True])
async def test_the_end_of_a_guests_game_offers_an_account(world, guest_gives_up):
    gerd, anna = await world.connect(), await world.person("Anna", "gehe winzig", "mitspielen")
    await gerd.type("gast Gerd", "gehe winzig", "mitspielen", "starten")
    await (gerd if guest_gives_up else anna).type("aussteigen")
    assert b"'konto anlegen'" in gerd.received and b"konto anlegen" not in anna.received


@pytest.mark.parametrize("stored_by_format_3", [False, True])
async def test_a_paused_guests_name_is_held(world, stored_by_format_3):
    gerd, anna, code = await guest_in_a_game(world, "gehe eladin")
    for player in (gerd, anna):
        await player.do("pause")
    if stored_by_format_3:
        world.database.writer.execute("UPDATE seats SET guest_key = NULL")
    await world.restart()
    other = await world.script()
    for line in (f"erstelle GERD {PASSWORD}", "gast Gerd", "gast Gerd abcdefghjk"):
        assert await other.refusal(line) == "name_taken"
    await other.do(f"gast Gerd {code}", "wechsle 1", "aussteigen", "ende")
    await world.account("Gerd")
