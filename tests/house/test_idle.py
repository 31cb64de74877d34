from tests.world import to_act

THREE = ("Anna", "Bert", "Cora")


async def test_the_player_to_act_is_warned_then_removed_and_the_others_play_on(world):
    players = await world.game(names=THREE)
    idler = to_act(players)
    seat = idler.state["you"]
    await world.clock.advance(59)
    assert not idler.events("idle_warning")
    await world.clock.advance(1)
    assert [(e["seat"], e["seconds"]) for e in idler.events("idle_warning")] == [(seat, 60)]
    await world.clock.advance(59)
    assert not idler.events("removed")
    await world.clock.advance(1)
    for player in players:
        assert [(e["seat"], e["reason"]) for e in player.events("removed")] == [(seat, "idle")]
    await world.play(players)
    assert idler.state["result"]["scores"][seat] is None


async def test_only_a_legal_action_resets_the_clock(world):
    players = await world.game("winzig")
    mover = to_act(players)
    await world.clock.advance(100)
    await mover.do("wuerfel")
    await world.clock.advance(100)
    await mover.do("sag gleich", "stand", "automatik an")
    assert await mover.refusal("wuerfel zweimal")
    await world.clock.advance(19)
    assert not mover.events("removed")
    await world.clock.advance(1)
    assert mover.events("removed")


async def test_a_dropped_connection_keeps_its_seat_until_the_clock_runs_out(world):
    players = await world.game()
    mover = to_act(players)
    name, state = mover.last("Char.Name")["name"], mover.state
    await mover.drop()
    await world.clock.advance(110)
    mover = await world.back(name)
    assert mover.state == state
    await mover.drop()
    await world.clock.advance(10)
    mover = await world.back(name)
    assert mover.last("Room.Info")["id"] == "halle"
    assert b"aus Partie 1 ausgeschieden" in mover.received


async def lone_player(world):
    anna = await world.person("Anna", "gehe winzig", "mitspielen", "bot")
    assert "Du hast für jeden Zug 10 Minuten Zeit." in await anna.type("starten")
    while "Du bist dran" not in await anna.type("stand"):
        await world.clock.advance(0.5)
    return anna


async def test_the_only_human_has_five_times_as_long(world):
    anna = await lone_player(world)
    await world.clock.advance(299)
    assert anna.read() == ""
    await world.clock.advance(300)
    assert "Achtung: Du hast noch 300 Sekunden" in anna.read()
    await world.clock.advance(1)
    assert "bist aus dem Spiel" in anna.read()


async def test_the_extra_time_ends_with_a_warning_when_others_sign_up(world):
    anna = await lone_player(world)
    await world.clock.advance(200)
    await world.account("Bert", "gehe winzig", "mitspielen")
    assert "Achtung: Du hast noch 60 Sekunden" in anna.read()
    await world.clock.advance(59)
    assert anna.read() == ""
    await world.clock.advance(1)
    assert "bist aus dem Spiel" in anna.read()


async def test_each_of_several_who_are_to_act_has_a_clock_of_their_own(world):
    players = await world.game("druiden", THREE)
    while len(players[0].state["turn"]) < 3:
        await world.play(players, 1)
    await world.clock.advance(100)
    await players[0].do(players[0].state["legal"][0])
    await world.clock.advance(20)
    assert sorted(event["seat"] for event in players[0].events("removed")) == [1, 2]


async def test_a_silent_connection_is_warned_and_closed(world):
    anna = await world.person("Anna")
    await world.clock.advance(6900)
    assert "In 5 Minuten wird die Verbindung getrennt" in anna.read()
    await anna.type("")
    await world.clock.advance(7199)
    assert "In 5 Minuten" in anna.read()
    assert not anna.closed
    await world.clock.advance(1)
    assert anna.closed


async def test_silence_can_be_allowed(world):
    await world.restart(idle={"disconnect_seconds": 0})
    anna = await world.person("Anna")
    await world.clock.advance(1_000_000)
    assert not anna.closed


async def test_the_news_of_a_removal_is_not_for_the_next_guest_of_that_name(world):
    guest = await world.script("gast Anna", "gehe eladin", "mitspielen", "bot", "starten")
    code = guest.last("Char.Guest")["code"]
    await guest.drop()
    await world.clock.advance(700)
    stranger = await world.script("gast Anna")
    assert b"Partie 1 " not in stranger.received
    await stranger.drop()
    assert b"aus Partie 1 ausgeschieden" in (await world.script(f"gast Anna {code}")).received


async def test_a_game_keeps_its_clock_through_a_reload_and_a_restart(world):
    await world.game()
    world.app.reconfigure(*world.read_config(idle={"warn_seconds": 5, "kick_seconds": 10}))
    newer = await world.game("winzig", ("Cora", "Dirk"))
    await world.clock.advance(10)
    assert newer[0].events("removed")
    await world.restart()
    players = [await world.back(name) for name in ("Anna", "Bert")]
    await world.clock.advance(59)
    assert not players[0].events("idle_warning")
    await world.clock.advance(1)
    assert players[0].events("idle_warning")[0]["seconds"] == 60
