"""The host, and the options that they choose."""

from tests.world import to_act


async def test_the_first_to_sign_up_is_host_and_the_role_passes_on(world):
    anna, bert, cora = [await world.account(n, "gehe eladin") for n in ("Anna", "Bert", "Cora")]
    assert await anna.refusal("uhr schnell") == "not_signed_up"
    for player in (anna, bert, cora):
        await player.do("mitspielen")
    assert await bert.refusal("uhr schnell") == "not_host"
    await anna.do("uhr schnell", "gastgeber cora")
    assert bert.last("Game.Options")["clock"] == "schnell"
    assert await anna.refusal("vertretung an") == "not_host"
    await cora.do("vertretung an", "halle")
    await world.restart()
    bert = await world.back("Bert", "tisch")
    assert bert.last("Game.Options") == {
        "room": "eladin",
        "host": "Anna",
        "clock": "schnell",
        "days": None,
        "tempo": "normal",
        "stand_in": True,
        "series": 1,
        "rated": True,
        "starter": None,
        "tips": True,
    }


async def test_everyone_sees_the_options_before_the_start(world):
    await world.account("Anna", "gehe eladin", "mitspielen", "uhr fern 5")
    bert = await world.person("Bert", width=250)
    for line in ("gehe eladin", "mitspielen", "liste"):
        screen = await bert.type(line)
        assert "Uhr fern (5 Tage je Zug)" in screen
        assert ("37-mal" in screen) == (line == "gehe eladin")  # the estimate is given once


async def test_bad_options_name_their_cause(world):
    anna = await world.account("Anna", "eroeffne eladin")
    for line in ("uhr flott", "uhr fern 0", "uhr fern 15", "uhr schnell 3", "vertretung nie"):
        assert await anna.refusal(line) == "bad_argument"
    guest = await world.script("gast", "gehe anna", "mitspielen")
    assert await anna.refusal("uhr fern") == "account_needed"
    await guest.do("aussteigen")
    await anna.do("uhr fern 14 tage")
    assert await guest.refusal("mitspielen") == "account_needed"


async def test_an_opener_who_has_left_does_not_get_the_role_back(world):
    anna = await world.account("Anna", "eroeffne eladin", "uhr gemuetlich")
    bert = await world.account("Bert", "tisch100")
    await anna.do("halle", "gehe tisch100")
    assert await anna.refusal("uhr schnell") == "not_host"
    await bert.do("privat an", "mitspielen")
    assert bert.state["clock"]["kind"] == "gemuetlich"


async def test_a_host_uninvites_and_changes_the_game(world):
    bert, cora = await world.account("Bert"), await world.account("Cora")
    anna = await world.account("Anna", "eroeffne eladin", "privat an", "einladen bert cora")
    await bert.do("ja", "mitspielen")
    assert await bert.refusal("spielart merlin") == "not_opener"
    await anna.do("ausladen bert", "spielart merlin")
    assert bert.last("Room.Info")["id"] == "halle"
    assert await bert.refusal("gehe tisch100") == "room_private"
    await world.restart()
    cora = await world.back("Cora", "gehe tisch100")
    assert (cora.state["game"], cora.state["players"]) == ("druiden", [])


async def test_each_clock_removes_at_its_deadline(world):
    anna = await world.account("Anna", "eroeffne eladin")
    bert = await world.account("Bert", "gehe anna")
    for kind, seconds in (("schnell", 30), ("standard", 120), ("gemuetlich", 600)):
        await anna.do(f"uhr {kind}", "mitspielen")
        await bert.do("mitspielen", "starten")
        state = to_act([anna, bert]).state
        assert state["clock"]["kind"] == kind
        assert state["clock"]["deadlines"][state["you"]] == world.clock.unix_time() + seconds
        await world.clock.advance(seconds - 1)
        assert anna.state["phase"] == "running"
        await anna.do("zeit")
        assert "ist dran, noch 1 Sekunde." in anna.last("Text")["text"]
        await world.clock.advance(1)
        assert anna.state["phase"] == "over"
