"""What someone types who has not read the manual."""

import pytest


@pytest.mark.parametrize("line", ["ich möchte eladin spielen", "Ich will gerne Eladin spielen!"])
async def test_a_wish_is_a_command(world, line):
    anna = await world.account("Anna", line)
    assert (anna.state["game"], anna.state["phase"]) == ("eladin", "running")


@pytest.mark.parametrize("line", ["ich will spielen", "neues spiel"])
async def test_a_wish_without_a_game_asks_for_one(world, line):
    assert "Sag, welches Spiel" in await (await world.person("Anna")).type(line)


@pytest.mark.parametrize("line", ["ich will nicht aufgeben", "ich will jetzt nicht mehr spielen"])
async def test_a_denied_wish_is_none(world, line):
    anna, _ = await world.game()
    assert await anna.refusal(line) == "unknown_command"


async def test_a_games_verb_may_come_last(world):
    players = await world.game()
    while not (movers := [each for each in players if "ziehe 1" in each.state["legal"]]):
        await world.play(players, 1)
    await movers[0].do("figur 1 ziehen")
    assert movers[0].events("moved")[-1]["piece"] == 1


@pytest.mark.parametrize("line", ["spiele eladin mit bert", "spiele eladin gegen Bert"])
async def test_playing_with_a_person_points_to_the_challenge(world, line):
    anna, _ = await world.person("Anna"), await world.person("Bert")
    assert "'fordere Bert zu eladin'" in await anna.type(line)


async def test_a_role_is_no_person(world):
    await world.account("Zwerg")
    anna = await world.account("Anna", "gehe eladin", "spiele mit zwerg")
    assert anna.state["players"][0]["role"] == "Z"


async def test_a_polite_challenge_and_answer(world):
    bert = await world.account("Bert")
    await world.account("Anna", "fordere bert zu eladin heraus")
    await bert.do("ja klar, gerne!")
    assert bert.state["phase"] == "running"


@pytest.mark.parametrize("line", ["hallo", "viel glück!", "bert: wie geht's"])
async def test_talk_is_pointed_to_sage(world, line):
    anna, _ = await world.person("Anna"), await world.person("Bert")
    assert "'sage <text>'" in await anna.type(line)


async def test_a_move_is_pointed_to_the_open_puzzle(world):
    anna = await world.person("Anna", "raetsel eladin", width=250)
    for line in ("1", "ziehe 1"):
        assert "'loese <zug>'" in await anna.type(line)
    for piece in "1234":
        await anna.type(f"lösung {piece}")
    assert "'loese <zug>'" not in await anna.type("ziehe 1")
