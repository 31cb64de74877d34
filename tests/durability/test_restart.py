import pytest

from tafelrunde.house.tables.checkpoint import ACTIONS_BETWEEN_CHECKPOINTS
from tafelrunde.play.match import Match
from tafelrunde.store.database import StoreError
from tests.world import ROOMS, timeless, to_act

NAMES = ("Anna", "Bert", "Cora")


async def all_back(world):
    return [await world.back(name) for name in NAMES]


@pytest.mark.parametrize(("room", "every"), [("eladin", 47), ("druiden", 5)])
async def test_a_game_goes_on_from_wherever_it_was(world, room, every):
    players = await world.game(room, NAMES)
    await world.play(players, every)
    while players[0].state["phase"] == "running":
        before = [timeless(player.state) for player in players]
        await world.restart()
        players = await all_back(world)
        assert [timeless(player.state) for player in players] == before
        await world.play(players, every)


async def test_a_start_replays_only_what_came_after_the_checkpoint(world, monkeypatch):
    await world.play(await world.game(names=NAMES), 200)
    played, play = [], Match.play
    monkeypatch.setattr(Match, "play", lambda *args: played.append(args) or play(*args))
    await world.restart()
    assert 0 < len(played) <= ACTIONS_BETWEEN_CHECKPOINTS


@pytest.mark.parametrize("checkpoint", ["NULL", "x'c1'", "x'80'"])
async def test_a_checkpoint_that_does_not_fit_is_replaced_by_a_replay(world, checkpoint):
    players = await world.game("druiden", NAMES)
    await world.play(players, 40)
    world.database.writer.execute(f"UPDATE rounds SET checkpoint = {checkpoint}")
    await world.restart()
    before = [timeless(player.state) for player in players]
    assert [timeless(player.state) for player in await all_back(world)] == before


async def test_rooms_and_sign_ups_come_back(world):
    lines = (
        "eroeffne eladin Stube",
        "privat an",
        "mit zwerg",
        "bot schwer",
        "mische Glück",
        "liste",
    )
    anna = await world.account("Anna", *lines)
    before = anna.state, anna.last("Text")
    await world.restart()
    back = await world.back("Anna", "liste")
    assert (back.state, back.last("Text")) == before
    assert await (await world.account("Bert")).refusal("gehe Stube") == "room_private"


async def test_a_returning_player_hears_what_they_missed(world):
    players = await world.game(names=NAMES)
    away = next(player for player in players if not player.state["legal"])
    others = [player for player in players if player is not away]
    await away.drop()
    while to_act(others):
        await world.play(others, 1)
    back = await world.back(away.last("Char.Name")["name"])
    assert back.events("rolled") == others[0].events("rolled") != []


async def test_downtime_and_the_grace_period_count_against_nobody(world):
    players = await world.game(names=NAMES)
    waiter = next(player for player in players if not player.state["legal"])
    await world.clock.advance(119)
    await world.restart(downtime=86400)
    waiter = await world.back(waiter.last("Char.Name")["name"])
    await world.clock.advance(300 + 119)
    assert not waiter.events("removed")
    await world.clock.advance(1)
    assert waiter.events("removed")


async def test_the_clock_runs_from_a_players_return(world):
    mover = to_act(await world.game(names=NAMES))
    await world.restart()
    await world.clock.advance(100)
    mover = await world.back(mover.last("Char.Name")["name"])
    await world.clock.advance(60)
    assert mover.events("idle_warning")


async def test_bots_play_on_before_anyone_is_back(world):
    (anna,) = players = await world.game(names=["Anna"], bots=2)
    while anna.state["legal"]:
        await world.play(players, 1)
    await world.restart()
    await world.clock.advance(60)
    assert (await world.back("Anna")).state["legal"]


async def test_a_guest_returns_with_the_code_and_not_without(world):
    guest = await world.script("gast Gerd", "gehe eladin", "mitspielen", "bot", "starten")
    code = guest.last("Char.Guest")["code"]
    await world.restart()
    other = await world.script()
    assert await other.refusal("gast Gerd") == "name_taken"
    assert await other.refusal("erstelle Gerd geheim123") == "name_taken"
    assert await other.refusal("gast Gerd abcdefghjk") == "wrong_password"
    await other.do(f"gast gerd {code}")
    assert other.state == guest.state


async def test_a_running_game_keeps_the_settings_it_began_with(world):
    await world.game(names=NAMES)
    await world.restart(rooms=[ROOMS[0] | {"settings": {"win_bonus": 1000}}])
    for bonus in (25, 1000):
        players = await all_back(world)
        if bonus == 1000:
            await players[0].do("revanche", "starten")
        await world.play(players)
        assert max(filter(None, players[0].state["result"]["scores"])) == 12 + bonus


async def test_a_game_whose_room_is_gone_goes_on_in_another(world):
    players = await world.game("druiden", NAMES)
    await world.play(players, 10)
    await world.restart(rooms=[ROOMS[0] | {"id": "druiden"}])
    back = await all_back(world)
    assert back[0].state["view"] == players[0].state["view"]
    await back[0].do("mitspielen")
    await world.restart()
    back = await all_back(world)
    await world.play(back)
    await back[0].do("bot", "starten")


async def test_a_game_that_cannot_be_loaded_stays_stored(world, caplog):
    players = await world.game("winzig", NAMES)
    world.database.writer.execute("UPDATE editions SET version = version + 1")
    await world.restart()
    assert "game 1 cannot be resumed" in caplog.text
    caplog.clear()
    assert b"Sie bleibt gespeichert" in (await world.back("Anna")).received
    world.database.writer.execute("UPDATE editions SET version = version - 1")
    await world.restart()
    assert timeless((await world.back("Anna")).state) == timeless(players[0].state)


async def test_a_damaged_row_is_named_as_damage(world):
    await world.game()
    world.database.writer.execute("UPDATE rounds SET round = 'x' || round")
    with pytest.raises(StoreError, match="is damaged"):
        await world.restart()


async def test_a_room_for_a_homeless_game_stays_though_empty_rooms_close_at_once(world):
    await world.game("druiden", NAMES)
    await world.restart(rooms=ROOMS[:1], idle={"room_seconds": 0})
    back = await all_back(world)
    watcher = await world.script("gast", f"gehe {back[0].state['room']}")
    assert watcher.state["phase"] == "running"


async def test_an_opened_room_keeps_its_number_beside_very_many_configured_ones(world):
    await world.account("Anna", "eroeffne eladin Erker", "mitspielen")
    many = [{"id": f"r{n}", "name": f"Saal {n}", "game": "eladin"} for n in range(101)]
    await world.restart(rooms=many)
    assert world.app.rooms.get("100").name == "Erker"
    assert len(world.app.rooms) == 103
    guest = await world.script("gast")
    await guest.do(*(f"gehe r{n}" for n in range(101)))
