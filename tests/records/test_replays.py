import asyncio
import json

import pytest

from tafelrunde.features.records.bookmarks import ACTIONS_AT_ONCE, wind
from tafelrunde.play.match import Match
from tafelrunde.play.recordfile import read_record
from tafelrunde.play.verify import verify
from tafelrunde.store import archive
from tests.world import PASSWORD


async def stopped_game(world, room, actions):
    """Anna and Bert play a while, then Anna leaves."""
    players = await world.game(room)
    await world.play(players, actions)
    await players[0].do("aussteigen")
    return players


async def as_text(world, name, **client):
    visitor = await world.connect(**client)
    await visitor.type(f"verbinde {name} {PASSWORD}")
    return visitor


def without_position(event):
    return {key: value for key, value in event.items() if key not in ("id", "seq")}


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_each_step_is_what_its_viewer_saw_in_either_direction(world, room):
    players = await world.game(room)
    watcher = await world.script("gast", f"gehe {room}")
    await world.play(players, 70)
    if watcher.state["phase"] != "over":
        await players[0].do("aussteigen")
    for viewer in (*players, watcher):
        states = {s["seq"] - 1: s for s in viewer.messages("Game.State") if s["phase"] != "lobby"}
        events, steps = viewer.messages("Game.Event"), max(states)
        await viewer.do("partie 1", *["vor"] * steps, *["zurueck"] * steps)
        replayed = viewer.messages("Game.Replay")
        assert [r["step"] for r in replayed] == [*range(steps), *range(steps, -1, -1)]
        for shown in replayed:
            assert shown["view"] == states[shown["step"]]["view"]
            if shown["step"]:
                live = [without_position(e) for e in events if e["seq"] == shown["step"] + 1]
                assert shown["events"] == live


async def test_jumping_and_the_edges(world):
    anna, _ = await stopped_game(world, "eladin", 40)
    assert await anna.refusal("vor") == await anna.refusal("zurueck") == "no_game"
    await anna.do("partie 1 35", "zurück 4", "vor 999", "zurueck 999", "partie 1 ende")
    assert [shown["step"] for shown in anna.messages("Game.Replay")] == [35, 31, 41, 0, 41]
    wrong = ("vor", "zurueck 0", "zurueck x", "partie", "partie x", "partie 1 42", "partie 1 2 3")
    for line in wrong:
        assert await anna.refusal(line) == "bad_argument", line
    assert await anna.refusal("partie 999999999999") == "no_game"
    await anna.do("zurueck")
    assert anna.last("Game.Replay")["step"] == 40


async def test_a_second_game_does_not_start_from_the_first_ones_position(world):
    anna, bert = await stopped_game(world, "eladin", 40)
    for player in (anna, bert):
        await player.do("mitspielen")
    await anna.do("starten")
    await world.play([anna, bert], 40)
    view = bert.state["view"]
    await anna.do("aussteigen")
    await bert.do("partie 1 40", "partie 2 40")
    assert bert.last("Game.Replay")["view"] == view


async def test_an_unfinished_game_stays_shut(world):
    anna, _ = await world.game("druiden")
    await world.account("Carl", "gehe eladin", "mitspielen")
    for line in ("partie 1", "partie 1 0", "partie 1 export", "partie 2 export"):
        assert await anna.refusal(line) == "game_running"
    await anna.do("partien")
    assert anna.last("Game.Archive")["games"] == []
    assert not anna.messages("Game.Record") and not anna.messages("Game.Replay")


async def test_an_aborted_game_can_be_replayed(world):
    anna, _ = await world.game("eladin")
    table = world.app.rooms.find("eladin").table
    await table.stop("aborted")
    text = await (await as_text(world, "Bert")).type("partie 1")
    assert "Anna saß am Tisch." in text and "abgebrochen" in text and "Schritt 0 von 0" in text
    await anna.do("partien")
    assert "abgebrochen" in anna.last("Text")["text"]


@pytest.mark.parametrize("graphics", ["an", "aus"])
async def test_the_screen_shows_summary_narration_board_and_what_to_type(world, graphics):
    await stopped_game(world, "eladin", 5)
    bert = await as_text(world, "Bert")
    opened = await bert.type(f"grafik {graphics}", "partie 1")
    assert "Sieg: Bert, 0 Punkte.\n  Anna ist ausgestiegen." in opened
    assert "'vor [anzahl]'" in opened and "'partie 1 export'" in opened.replace("\n", " ")
    step = await bert.type("vor")
    heading, told, *_ = step.splitlines()
    assert heading == "Partie 1, Schritt 1 von 6"
    assert told.startswith(("  Du würfelst ", "  Anna würfelt "))
    assert ("-----" in step) == (graphics == "an")
    assert "Du bist dran" not in opened + step
    assert "Das Spiel ist aus. Du gewinnst!" in await bert.type("partie 1 ende")


async def test_a_game_whose_rules_are_gone_is_still_listed_and_exported(world):
    anna, _ = await stopped_game(world, "winzig", 2)
    world.database.writer.execute("UPDATE editions SET module = 'verschollen'")
    assert await anna.refusal("partie 1") == "unknown_game"
    await anna.do("partien", "partie 1 export")
    assert anna.last("Game.Archive")["games"][0]["game"] == "verschollen"
    assert anna.last("Game.Record")["game"] == "verschollen"


async def test_winding_leaves_the_loop_to_others_and_resumes_nearby(world, monkeypatch):
    await stopped_game(world, "eladin", 5 * ACTIONS_AT_ONCE + 9)
    record, played, play = archive.record(world.database.writer, 1), [], Match.play
    monkeypatch.setattr(Match, "play", lambda *args: played.append(1) or play(*args))
    steps = len(record.actions)
    crowd = asyncio.gather(*(wind(record, steps, None) for _ in range(10)))
    while not crowd.done():
        played.clear()
        await asyncio.sleep(0)
        assert len(played) < 2 * ACTIONS_AT_ONCE
    played.clear()
    await wind(record, steps - 1, crowd.result()[0][1])
    assert 0 < len(played) < ACTIONS_AT_ONCE


@pytest.mark.parametrize(("room", "width"), [("eladin", 80), ("druiden", 200), ("druiden", 40)])
async def test_an_export_copied_from_a_terminal_verifies(world, tmp_path, room, width):
    players = [await world.account(name, f"gehe {room}", "mitspielen") for name in ("Jörg", "Bert")]
    await players[0].do('mische "Grüße", \\ {und: ' + "so weiter, " * 7 + "}", "starten")
    await world.play(players, 30)
    await players[0].do("aussteigen", "partie 1 export")
    reader = await as_text(world, "Bert", width=width, height=24, charset="latin-1")
    text = await reader.type("grafik aus", "partie 1 export")
    block = text[text.index("{") : text.rindex("}") + 1]
    assert block.isascii() and json.loads(block) == players[0].last("Game.Record")

    rows = [row[at : at + width] for row in text.split("\n") for at in range(0, len(row), width)]
    copy = tmp_path / "copy.txt"
    copy.write_text("\r\n".join(row.rstrip() for row in rows))
    record = read_record(copy)
    assert record == archive.record(world.database.writer, 1)
    verify(record)
