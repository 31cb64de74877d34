import hashlib

from tests.world import to_act


def names(visitor):
    return [player["name"] for player in visitor.state["players"]]


async def test_each_step_says_what_to_type_next(world):
    anna = await world.person("Anna")
    assert "'mitspielen'" in await anna.type("gehe eladin")
    assert "'bot'" in await anna.type("mitspielen")
    assert "'starten'" in await anna.type("bot")
    assert "Das Spiel beginnt." in await anna.type("starten")


async def test_starting_needs_a_sign_up_and_enough_players(world):
    anna = await world.account("Anna", "gehe eladin")
    assert await anna.refusal("starten") == "not_signed_up"
    assert await anna.refusal("wuerfel") == "no_game"
    await anna.do("mitspielen")
    assert await anna.refusal("mitspielen") == "already_signed_up"
    assert await anna.refusal("starten") == "too_few_players"
    await anna.do("bot", "bot leicht", "bot schwer")
    assert await anna.refusal("bot") == "table_full"
    await anna.do("bot weg", "bot weg", "starten")
    assert [(p["seat"], p["bot"]) for p in anna.state["players"]] == [(0, False), (2, True)]


async def test_a_race_can_be_chosen_and_changed_but_not_shared(world):
    anna = await world.account("Anna", "gehe eladin", "mit zwerg")
    bert = await world.account("Bert", "gehe eladin")
    assert await bert.refusal("mit z")
    assert "Hobbits" in bert.last("Command.Done")["text"]
    await anna.do("mit ex")
    await bert.do("mit z", "starten")
    assert bert.state["view"]["races"] == ["X", None, "Z", None]


async def test_a_bot_may_come_first_but_leaves_with_the_last_person(world):
    anna = await world.account("Anna", "gehe eladin", "bot", "mitspielen")
    bert = await world.account("Bert", "gehe eladin")
    assert await bert.refusal("bot") == "not_signed_up"
    assert await bert.refusal("bot weg") == "not_signed_up"
    await anna.do("halle")
    assert (names(bert), bert.state["id"]) == ([], None)


async def test_a_sign_up_lapses_when_its_player_stays_away(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen")
    bert = await world.account("Bert", "gehe eladin", "mitspielen")
    await anna.drop()
    await world.clock.advance(100)
    await (await world.back("Anna")).drop()
    await world.clock.advance(119)
    assert names(bert) == ["Anna", "Bert"]
    await world.clock.advance(2)
    assert names(bert) == ["Bert"]
    assert (await world.back("Anna")).last("Room.Info")["id"] == "halle"


async def test_signing_up_during_a_game_is_for_the_next_round(world):
    players = await world.game("winzig")
    cora = await world.account("Cora", "gehe winzig", "mitspielen", "bot")
    assert await cora.refusal("starten") == "game_running"
    await world.play(players)
    await cora.do("starten")
    assert names(cora) == ["Cora", "Bot-Gawan"]


async def test_revanche_signs_up_those_who_are_still_there(world):
    anna, bert = players = await world.game("winzig", bots=1)
    assert await anna.refusal("revanche") == "no_game"
    await world.play(players)
    await anna.do("revanche")
    assert names(bert) == ["Anna", "Bert", "Bot-Gawan"]
    await bert.do("starten")
    await world.play(players)
    await bert.do("halle")
    await anna.do("revanche")
    assert names(anna) == ["Anna", "Bot-Gawan"]


async def test_the_seed_is_sealed_at_sign_up_and_revealed_only_at_the_end(world):
    players = await world.game("winzig")
    (sealed,) = players[0].events("sealed")
    assert players[1].events("sealed") == [sealed]
    await world.play(players)
    (over,) = players[0].events("game_over")
    assert hashlib.sha256(bytes.fromhex(over["seed"])).hexdigest() == sealed["commitment"]
    assert players[0].received.count(over["seed"].encode()) == 1


async def test_mixed_words_change_the_dice_of_the_same_seed(world):
    async def rolls(*mixing):
        anna, bert = [await world.script("gast", "gehe eladin") for _ in range(2)]
        world.random.seed(1)
        await anna.do("mitspielen", *mixing)
        await bert.do("mitspielen", "starten")
        assert await anna.refusal("mische zu spät") == "game_running"
        for _ in range(20):
            mover = to_act([anna, bert])
            await mover.do(mover.state["legal"][0])
        await anna.do("aussteigen", "ende")
        await bert.do("ende")
        return anna.events("sealed")[0]["commitment"], [e["value"] for e in anna.events("rolled")]

    plain, again, mixed = [await rolls(*m) for m in ((), (), ("mische Glück",))]
    assert plain == again
    assert mixed[0] == plain[0]
    assert mixed[1] != plain[1]


async def test_mixing_is_for_the_signed_up_and_bounded(world):
    anna = await world.account("Anna", "gehe eladin")
    assert await anna.refusal("mische a") == "not_signed_up"
    await anna.do("mitspielen", *["mische a"] * 5)
    assert await anna.refusal("mische a") == "limit_reached"


async def test_bots_whom_nobody_joins_lapse_and_free_their_room(world):
    anna = await world.account("Anna", "eroeffne eladin Stube", "bot")
    await world.account("Bert", "gehe Stube", "halle")
    assert names(anna) == ["Bot-Gawan"]
    await world.restart()
    await world.clock.advance(1000)
    assert not world.app.rooms.get("Stube")


async def test_revanche_drags_in_nobody_who_has_declined_or_dozed_off(world):
    anna, bert = players = await world.game("winzig")
    await world.play(players)
    await anna.do("revanche")
    await bert.do("aussteigen")
    assert await anna.refusal("revanche") == "already_signed_up"
    await bert.do("revanche", "starten")
    await world.play(players)
    await world.clock.advance(121)
    await anna.do("revanche")
    assert names(anna) == ["Anna"]


async def test_a_screen_reader_is_told_where_the_seal_is(world):
    anna = await world.person("Anna", "gehe eladin", screen_reader=True)
    assert "'liste' nennt das Siegel" in await anna.type("mitspielen")
    assert (await world.account("Bert", "gehe eladin")).state["commitment"] in await anna.type(
        "liste"
    )
