"""Pausing a game, and going on."""

from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.erasure import Eraser
from tafelrunde.store import parking
from tests.world import settle, to_act


async def paused(world):
    anna, bert = await world.game()
    await world.each_acts([anna, bert])
    await anna.do("pause")
    await bert.do("pause")
    return anna, bert


async def test_a_pause_needs_everyone(world):
    anna, bert = await world.game()
    assert await anna.refusal("ende") == "still_playing"
    assert "'pause'" in anna.last("Command.Done")["text"]
    await anna.do("pause")
    assert bert.events("pause_asked")[0]["undecided"] == [bert.state["you"]]
    await world.clock.advance(120)
    assert anna.state["phase"] == "over"


async def test_a_paused_game_frees_players_and_room_and_survives_a_restart(world):
    anna, bert = await paused(world)
    before = anna.state
    assert (before["paused"], before["room"], before["legal"]) == (True, "partie1", [])
    assert await anna.refusal("wuerfel") == "paused"
    await world.game(names=("Cora", "Dirk"))
    await anna.do("spiele eladin", "aussteigen", "ende")
    await bert.do("halle")
    assert world.app.tables.get(1) is None
    await world.restart()
    await world.clock.advance(DAY)
    anna, bert = await world.back("Anna"), await world.back("Bert")
    assert [(g["id"], g["paused"]) for g in anna.last("Game.List")["games"]] == [(1, True)]
    await anna.do("fortsetzen")
    await bert.do("fortsetzen")
    assert (anna.state["view"], anna.state["paused"]) == (before["view"], False)
    assert await anna.refusal("halle") == "still_playing"
    await world.restart()
    players = [await world.back("Anna"), await world.back("Bert")]
    await world.play(players)
    assert players[0].events("game_over")[0]["ending"] == "finished"


async def test_a_lone_guest_pauses_at_once_and_returns_by_code(world):
    guest = await world.script("gast Gerd", "spiele eladin", "pause")
    assert await guest.refusal("tipp") == "paused"
    code, seq = guest.last("Char.Guest")["code"], guest.state["seq"]
    await world.clock.advance(3600)
    await guest.do("ende")
    guest = await world.script(f"gast Gerd {code}", "fortsetzen")
    assert (guest.state["seq"], guest.state["paused"]) == (seq, False)


async def test_nobody_holds_a_game_hostage_and_nobody_is_ambushed(world):
    anna, bert = await paused(world)
    await bert.do("ende")
    await anna.do("fortsetzen")
    while anna.state["legal"]:
        await world.play([anna], 1)
    await world.clock.advance(3 * DAY - 1)
    assert await (await world.back("Anna")).refusal("partie 1") == "game_running"
    await world.clock.advance(2)
    anna = await world.back("Anna", "partien")
    players = anna.last("Game.Archive")["games"][0]["players"]
    assert [(p["name"], p["left"]) for p in players] == [("Anna", False), ("Bert", True)]


async def test_after_a_pause_the_days_are_for_all_moves_together(world):
    anna, bert = await paused(world)
    await world.restart(idle={"disconnect_seconds": 0})
    for _ in range(4):  # Bert takes 20 hours for each action
        anna, bert = await world.back("Anna", "fortsetzen"), await world.back("Bert", "wechsle 1")
        while anna.state["legal"]:
            await world.play([anna], 1)
        await world.clock.advance(20 * 3600)
        if bert.state["phase"] == "running":
            await world.play([bert], 1)
            await world.restart()
    assert [(e["seat"], e["reason"]) for e in anna.events("removed")] == [(2, "idle")]
    assert world.clock.time == 4 * 20 * 3600


async def test_a_pause_runs_out(world):
    anna, bert = await paused(world)
    await anna.do("ende")
    await bert.do("ende")
    await world.clock.advance(30 * DAY + 1)
    players = [await world.back(name, "wechsle 1") for name in ("Anna", "Bert")]
    assert to_act(players).state["paused"] is False


async def test_a_private_game_stays_private_in_its_annex(world):
    anna = await world.account("Anna", "eroeffne eladin", "privat an", "spiele", "pause", "halle")
    bert = await world.account("Bert")
    for line in ("wechsle 1", "gehe partie1"):
        assert await bert.refusal(line) == "room_private"
    assert await bert.refusal("fortsetzen 1") == "not_playing"
    await anna.do("gehe partie1")
    assert anna.state["paused"]


async def test_a_new_game_displaces_the_paused_one(world):
    anna, bert = await paused(world)
    await anna.do("mitspielen", "bot", "starten")
    assert anna.state["id"] == bert.state["id"] == 2
    assert await anna.refusal("fortsetzen 1") == "still_playing"
    await anna.do("aussteigen", "fortsetzen")
    await bert.do("fortsetzen")
    assert anna.state["id"] == bert.state["id"] == 1
    await world.play([anna, bert])


async def test_someone_may_ask_for_a_pause_and_go(world):
    anna, bert = await world.game()
    await anna.do("pause")
    await anna.drop()
    await bert.do("pause")
    assert bert.state["paused"]


async def test_the_live_clock_waits_for_someone_who_has_agreed_and_gone(world):
    anna, bert = await paused(world)
    await anna.do("fortsetzen", "halle")
    await bert.do("fortsetzen")
    assert [event["live"] for event in bert.events("game_resumed")] == [False, False]


async def test_a_game_that_goes_on_and_one_that_starts_never_share_a_player(world):
    anna, bert = await paused(world)
    cora = await world.account("Cora")
    await anna.do("fordere cora zu kessel", "fortsetzen")
    world.disk.hold()
    await bert.type("fortsetzen")
    while not world.app.tables.is_playing(anna.session.player.identity):
        assert world.disk.held
        world.disk.release()
        world.disk.hold()
        await settle()
    assert not world.app.tables.of(anna.session.player.identity)  # it is still being saved
    await cora.type("annehmen")
    world.disk.release()
    await settle()
    assert cora.last("Command.Done")["code"] == "still_playing"


async def test_an_erased_guest_leaves_the_game_that_they_have_paused(world, threads_on_the_disk):
    await world.script("gast Gerd", "spiele eladin", "pause", "halle", "ende")
    await world.app.parts[Eraser].erase("gerd", "")
    assert await world.database.read(parking.count) == 0


async def test_a_paused_game_sleeps_on_through_a_vacation(world):
    anna, bert = await paused(world)
    await bert.do("halle")
    await anna.do("halle", "urlaub 3")
    await world.clock.advance(10)
    commits = world.database.commits
    await world.clock.advance(100)
    assert world.database.commits == commits
