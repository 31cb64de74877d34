"""Exercises, the puzzle of the day, the trainer, and tables without a rating."""

import re

import pytest

from tafelrunde.house.runtime.uptime import DAY
from tests.learning.test_analysis import lost_game, notices
from tests.world import to_act


async def answer(player, line):
    await player.do(f"loese {line}")
    return player.last("Game.Puzzle")


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_each_mistake_comes_again_until_it_is_solved(world, game):
    anna = await lost_game(world, game)
    await anna.do("analyse", "uebe")
    analysis = anna.last("Game.Analysis")
    first, *rest = (m for m in analysis["mistakes"] if m["seat"] == analysis["you"])
    assert "better" not in anna.last("Game.Puzzle")
    wrong = await answer(anna, first["played"])
    assert (wrong["right"], wrong["better"], wrong["cost"]) == (
        False,
        first["better"],
        first["cost"],
    )
    assert await anna.refusal(f"loese {first['better']}") == "no_puzzle"
    for mistake in (*rest, first):
        await anna.do("uebe")
        assert (await answer(anna, mistake["better"]))["right"]
    await world.restart()
    anna = await world.back("Anna")
    assert await anna.refusal("uebe") == "no_puzzle"
    await anna.do("uebe 1")


async def test_the_puzzle_is_the_same_for_all_and_the_first_answer_makes_the_streak(world):
    async def solve(rightly):
        gerd = await world.script("gast", "raetsel eladin")
        anna = await world.back("Anna", "raetsel eladin")
        posed = anna.last("Game.Puzzle")
        assert posed["view"] == gerd.last("Game.Puzzle")["view"]
        best = (await answer(gerd, posed["legal"][0]))["better"]
        streaks = []
        for line in sorted(posed["legal"], key=lambda line: (line == best) != rightly):
            await anna.do("raetsel eladin")
            found = await answer(anna, line)
            assert found["right"] == (line == best)
            streaks.append(found["streak"])
        assert len(set(streaks)) == 1
        return posed["streak"], streaks[0]

    await world.account("Anna")
    for days, rightly, before_and_after in [
        *((0, True, (0, 1)), (1, True, (1, 2)), (2, True, (0, 1)), (1, False, (1, 0)))
    ]:
        await world.restart(downtime=days * DAY)
        assert await solve(rightly) == before_and_after


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_loese_never_reaches_a_table_and_its_question_fires_no_trigger(world, game):
    players = await world.game(game)
    await world.play(players, 12)
    mover = to_act(players)
    name, seq = mover.last("Char.Name")["name"], mover.state["seq"]
    for line in (
        "1",
        "2",
        *mover.state["legal"],
        *(line.split()[-1] for line in mover.state["legal"]),
    ):
        assert await mover.refusal(f"löse {line}") == "no_puzzle"
        await mover.do("raetsel")
        await mover.type(f"loese {line}")
        await mover.do("raetsel")
        await answer(mover, mover.last("Game.Puzzle")["legal"][0])
    assert mover.state["seq"] == seq
    terminal = await world.connect()
    await terminal.type(f"verbinde {name} geheim123", "farbe aus")
    text = await terminal.type("raetsel")
    assert "Du bist dran" in text
    assert not re.search("^Du bist dran", text, re.MULTILINE)


async def test_a_game_without_a_judge_has_no_puzzle(world):
    assert await (await world.account("Anna")).refusal("raetsel kessel") == "no_analysis"


async def test_the_trainer_names_just_the_mistakes_that_the_analysis_finds(world):
    anna = await world.account("Anna", "trainer an", "spiele eladin 1", "tempo sofort")
    await world.play([anna])
    await anna.do("analyse")
    analysis, fields = anna.last("Game.Analysis"), ("played", "better", "cost")
    own = [[m[f] for f in fields] for m in analysis["mistakes"] if m["seat"] == analysis["you"]]
    assert [[notice[f] for f in fields] for notice in notices(anna, "corrected")] == own != []


@pytest.mark.parametrize("rated", [True, False])
async def test_only_an_unrated_table_has_tips_and_it_counts_for_nobody(world, rated):
    anna, bert = players = [
        await world.account(name, "trainer an", "gehe eladin", "mitspielen")
        for name in ("Anna", "Bert")
    ]
    if not rated:
        assert await bert.refusal("wertung aus") == "not_host"
        await anna.do("wertung aus")
        assert await anna.refusal("starten") == "too_few_players"
        await bert.do("ja")
    await anna.do("starten")
    await world.restart()
    players = [await world.back(name) for name in ("Anna", "Bert")]
    assert await to_act(players).refusal("tipp") == ("rated_game" if rated else None)
    await world.play(players)
    assert bool(notices(players[0], "corrected") + notices(players[1], "corrected")) != rated
    reasons = [row["reason"] for row in players[0].last("Game.Credit")["players"]]
    assert reasons == [None if rated else "unrated"] * 2
