import pytest

from tests.world import settle, to_act


async def test_a_step_is_events_then_state_then_done(world):
    mover = to_act(await world.game())
    seq, before = mover.state["seq"], len(mover.messages())
    await mover.do("w")
    packages = [message["package"] for message in mover.messages()[before:]]
    assert packages == ["Game.Event"] * (len(packages) - 2) + ["Game.State", "Command.Done"]
    assert mover.events("rolled")[-1]["seq"] == mover.state["seq"] == seq + 1


async def test_a_refused_move_changes_nothing(world):
    players = await world.game()
    mover = to_act(players)
    waiter = next(player for player in players if player is not mover)
    before = mover.state
    assert await waiter.refusal("wuerfel") == await waiter.refusal("2") == "not_your_turn"
    for line in ("ziehe 1", "ziehe 9", "ziehe x", "!left"):
        assert await mover.refusal(line)
    await mover.do("stand")
    assert mover.state == before


async def test_nothing_is_told_before_it_is_saved(world):
    players = await world.game()
    mover = to_act(players)
    heard = [player.received for player in players]
    world.disk.hold()
    mover.session.line_received("wuerfel")
    await settle()
    assert [player.received for player in players] == heard
    world.disk.release()
    await settle()
    assert all(player.events("rolled") for player in players)


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_one_person_finishes_a_game_against_bots(world, room):
    (anna,) = players = await world.game(room, ["Anna"], bots=2)
    await world.play(players)
    assert anna.state["result"]["winners"] == anna.events("game_over")[0]["winners"] != []


async def test_bots_pause_so_that_people_can_follow(world):
    (anna,) = players = await world.game("winzig", ["Anna"], bots=1)
    while anna.state["legal"]:
        await world.play(players, 1)
    seq = anna.state["seq"]
    await world.clock.advance(0.9)
    assert anna.state["seq"] == seq
    await world.clock.advance(0.2)
    assert anna.state["seq"] == seq + 1


async def test_automatik_plays_until_there_is_a_real_choice(world):
    players = await world.game()
    for player in players:
        await player.do("automatik an")
    assert len(to_act(players).state["legal"]) > 1
    assert to_act(players).state["view"]["roll"]


async def test_the_game_ends_when_only_bots_are_left(world):
    (anna,) = await world.game(names=["Anna"], bots=2)
    await anna.do("aussteigen")
    assert anna.events("game_over")[0]["ending"] == "abandoned"
    assert anna.state["you"] is None
    assert anna.state["result"]["winners"] == []
    assert anna.state["result"]["scores"] == [None, 0, 0, None]


async def test_tips_are_legal_rationed_and_not_for_rated_games(world):
    assert await to_act(await world.game()).refusal("tipp") == "rated_game"
    cora = await world.account("Cora", "gehe druiden", "mitspielen", "bot", "starten")
    while not cora.state["legal"]:
        await world.clock.advance(1)
    await cora.do(*["tipp"] * 10)
    assert cora.last("Text")["text"].split("'")[1] in cora.state["legal"]
    assert await cora.refusal("tipp") == "too_fast"


async def test_verlauf_keeps_the_secrets_of_others(world):
    players = await world.game("druiden")
    watcher = await world.account("Cora", "gehe druiden")
    while not (hand := players[0].state["view"]["hand"]):
        await world.play(players, 1)
    await players[0].do("verlauf")
    await watcher.do("verlauf")
    assert hand[0]["name"] in players[0].last("Text")["text"]
    assert hand[0]["name"] not in watcher.last("Text")["text"]


async def test_the_moves_of_others_flow_by_without_prompts(world):
    watcher = await world.person("Cora", "gehe eladin")
    players = await world.game()
    await world.play(players, 1)
    watcher.read()
    await world.play(players, 20)
    assert "> " not in watcher.read()


async def test_spectators_share_one_view_of_each_step(world):
    players = await world.game("druiden")
    running = players[0].session.feed.room.table.game
    view = running.view(None)
    assert running.view(None) is view
    await world.play(players, 1)
    assert running.view(None) != view
