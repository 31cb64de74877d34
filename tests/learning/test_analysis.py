"""`analyse`, `fehler` and the list of moves in the server."""

import json
import re

import pytest

from tafelrunde.features.learning import analyses
from tafelrunde.play.analysis.game import analyse
from tafelrunde.store import archive
from tests.world import PASSWORD


async def lost_game(world, game="eladin", login=f"erstelle Anna {PASSWORD}"):
    """Someone who has played a game against a bot at random."""
    player = await world.script(login, f"spiele {game} 1", "tempo sofort")
    await world.play([player])
    return player


async def short_game(player):
    await player.do("spiele eladin 1", "aussteigen")
    return player.state["id"]


def notices(player, kind):
    return [notice for notice in player.messages("Notice") if notice["type"] == kind]


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_the_package_is_the_records_analysis_and_is_made_once(world, game):
    anna = await lost_game(world, game)
    await anna.do("analyse")
    sent, made = anna.last("Game.Analysis"), analyse(archive.record(world.database.writer, 1))
    assert sent["chances"] == json.loads(json.dumps(made.chances))
    assert [(m["step"], m["cost"]) for m in sent["mistakes"]] == [
        (m.step, m.cost) for m in made.mistakes
    ]
    assert "{" not in "".join(m["played_text"] + m["better_text"] for m in sent["mistakes"])
    await world.restart()
    world.thinking.hold()
    anna = await world.back("Anna", "analyse", "statistik")
    assert anna.last("Game.Analysis") == sent
    own = sent["players"][sent["you"]]
    assert anna.last("Game.Statistics")["games"][0]["analysed"] == {
        "games": 1,
        **{field: own[field] for field in ("luck", "lost", "choices")},
    }


async def test_a_terminal_gets_a_chart_or_words(world):
    await lost_game(world)
    bert = await world.person("Bert")
    assert "100 % |" in await bert.type("analyse 1")
    words = await bert.type("grafik aus", "analyse 1")
    assert ("|" not in words, "zur Halbzeit" in words) == (True, True)


async def test_what_is_not_analysed(world):
    anna = await world.account("Anna")
    assert await anna.refusal("analyse") == "no_game"
    await anna.do("privattisch eladin", "bot", "starten")
    assert await anna.refusal("analyse 1") == "game_running"
    await anna.do("aussteigen", "partien")
    code, bert = anna.last("Game.Archive")["games"][0]["code"], await world.account("Bert")
    for line in ("analyse 1", "fehler 1", "uebe 1", "partie 1 zuege"):
        assert await bert.refusal(line) == "room_private"
    await bert.do(f"analyse 1 {code}", f"partie 1 zuege {code}")
    await bert.do("spiele kessel", "aussteigen")
    assert await bert.refusal("analyse") == "no_analysis"
    assert await bert.refusal("analyse eins zwei") == "bad_argument"


async def test_a_guest_keeps_their_analysis_with_an_account_and_loses_it_with_that(world):
    gerd = await lost_game(world, login="gast Gerd")
    await gerd.do("halle", "analyse", "konto anlegen", PASSWORD, PASSWORD, "konto export")
    assert [game["id"] for game in gerd.last("Char.Data")["analysed"]] == [1]
    await gerd.type("konto loeschen", PASSWORD)
    assert world.database.writer.execute("SELECT * FROM analysed_seats").fetchall() == []
    bert = await world.account("Bert", "analyse 1")
    assert "Gerd" not in json.dumps(bert.last("Game.Analysis"))


async def test_a_wait_shows_its_progress_and_holds_up_no_terminal(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    ids, cora = [await short_game(anna) for _ in range(8)], await world.person("Cora")
    world.thinking.hold()
    await anna.do(*(f"analyse {id_} vormerken" for id_ in ids[:-1]))
    await bert.type("analyse 8")
    assert "vorgemerkt" in await cora.type("analyse 8")
    await world.clock.advance(1)
    assert notices(bert, "analysis_waits") == [{"type": "analysis_waits", "id": 8, "ahead": 7}]
    world.thinking.release()
    await world.clock.advance(1)
    assert [package for package, _ in bert.messages_from(0)][-3:] == [
        *("Game.Analysis", "Text", "Command.Done")
    ]
    assert [notice["id"] for notice in notices(anna, "analysis_ended")] == ids[:-1]
    assert "Partie 8 ist fertig" in cora.read()


async def test_only_new_analyses_count_against_the_limit(world):
    await world.restart(limits={"commands_per_second": 1000, "analyses_per_hour": 1})
    anna = await world.account("Anna")
    for _ in range(2):
        await short_game(anna)
    await anna.do("analyse 1", "analyse 1")
    assert await anna.refusal("analyse 2") == "too_fast"
    await world.clock.advance(1800)
    anna = await world.back("Anna")
    await world.clock.advance(1800)
    await (await world.back("Anna")).do("analyse 2")


async def test_a_judge_that_fails_spoils_one_analysis(world, monkeypatch, caplog):
    anna = await world.account("Anna")
    await short_game(anna)
    with monkeypatch.context() as patch:
        patch.setattr(analyses, "analyse", lambda record: 1 / 0)
        assert await anna.refusal("analyse") == "internal_error"
    caplog.clear()
    await anna.do("analyse")


async def test_fehler_goes_round_ones_own_mistakes(world):
    anna = await lost_game(world)
    await anna.do("analyse")
    analysis = anna.last("Game.Analysis")
    own = [mistake for mistake in analysis["mistakes"] if mistake["seat"] == analysis["you"]]
    assert len(own) > 1
    for mistake in (*own, own[0]):
        await anna.do("fehler")
        assert anna.last("Game.Replay")["step"] == mistake["step"]
        preview = anna.last("Game.Preview")
        assert [choice["line"] for choice in preview["choices"]] == [mistake["better"]]
        assert f"ziehe {preview['events'][0]['piece']}" == mistake["played"]
    assert await (await world.account("Bert")).refusal("fehler 1") == "not_playing"


async def test_the_list_of_moves_covers_the_game_and_keeps_the_hands_secret(world):
    anna, bert = await world.game("druiden")
    await world.play([anna, bert])
    cora = await world.account("Cora", "partie 1 zuege", "partie 1")
    turns = cora.last("Game.Moves")["turns"]
    steps = [step for turn in turns for step in range(turn["first"], turn["last"] + 1)]
    assert steps == list(range(1, cora.last("Game.Replay")["steps"] + 1))
    await anna.do("partie 1 zuege", f"partie 1 {steps[-10]}")
    assert "(Sonne, " in json.dumps(anna.last("Game.Moves"))
    assert "(Sonne, " not in json.dumps(turns)
    assert re.search("Du hast .* Karte", anna.last("Text")["text"])
