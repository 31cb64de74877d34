"""`vorschau`, for players, spectators and replays."""

import json

import pytest

from tests.process import ROOT
from tests.world import ROOMS, to_act

each_room = pytest.mark.parametrize("room", ["eladin", "druiden", "winzig"])


async def preview(visitor, *words):
    await visitor.do(" ".join(("vorschau", *map(str, words))))
    return visitor.last("Game.Preview")


@each_room
async def test_a_whole_game_can_be_played_from_previews(world, room):
    players = await world.game(room)
    while player := to_act(players):
        state, shown = player.state, await preview(player)
        assert [shown[key] for key in ("game", "id", "seq", "turn")] == [
            state[key] for key in ("game", "id", "seq", "turn")
        ]
        assert sorted(choice["line"] for choice in shown["choices"]) == sorted(state["legal"])
        assert shown["question"] and "\\u001b" not in json.dumps(shown)
        line = world.random.choice(shown["choices"])["line"]
        await player.do(f"@{shown['id']}:{shown['seq']} {line}")
        assert player.state["seq"] == state["seq"] + 1
    assert (await preview(players[0]))["turn"] == []


@each_room
async def test_only_a_seat_to_act_gets_choices_and_only_on_request(world, room):
    players = await world.game(room)
    watcher = await world.script("gast", f"gehe {room}")
    await world.play(players, 1)
    assert not any(visitor.messages("Game.Preview") for visitor in (*players, watcher))
    for visitor in (watcher, *(player for player in players if not player.state["legal"])):
        shown = await preview(visitor)
        assert (shown["question"], shown["choices"], shown["replay"]) == ("", [], False)
        assert {"Anna", "Bert"} < {*shown["names"], None}


async def test_a_game_without_a_drawing_gets_its_text_board_and_plain_labels(world):
    player = to_act(await world.game("winzig"))
    shown = await preview(player)
    assert not shown["drawn"] and shown["details"] is None
    assert [choice["label"] for choice in shown["choices"]] == player.state["legal"]
    assert shown["board"] and shown["board"][0] in await player.type("stand")


async def test_a_half_typed_choice_does_not_trip_up_a_click(world):
    players = await world.game("druiden")
    while True:
        player = to_act(players)
        if openers := set(player.state["view"]["choices"]) - set(player.state["legal"]):
            break
        await world.play(players, 1)
    before = await preview(player)
    await player.do(min(openers))
    assert player.state["view"]["begun"] and await preview(player) == before
    await player.do(f"@{before['id']}:{before['seq']} {before['choices'][-1]['line']}")
    assert player.state["seq"] == before["seq"] + 1


@each_room
async def test_a_replay_jumps_to_any_step_and_shows_what_the_game_showed(world, room):
    players = await world.game(room)
    await world.play(players)
    anna = players[0]
    states = {state["seq"]: state for state in anna.messages("Game.State")}
    number, last = anna.state["id"], anna.state["seq"] - 1
    for step in (last, 1, last // 2, 0, last - 1):
        answer = await anna.type(f"vorschau {number} {step}")
        sent = [json.loads(line)["package"] for line in answer.splitlines()]
        assert sent == ["Game.Replay", "Game.Preview", "Command.Done"]
        shown, state = anna.last("Game.Preview"), states[step + 1]
        assert anna.last("Game.Replay")["view"] == state["view"]
        assert (shown["seq"], shown["turn"]) == (state["seq"], state["turn"])
        assert shown["replay"] and not shown["choices"] and (shown["narration"] or not step)
    assert (await preview(anna, number, "ende"))["seq"] == last + 1
    assert await anna.refusal(f"vorschau {number} {last + 1}") == "bad_argument"


async def test_a_table_has_its_rooms_components_and_a_replay_those_of_its_record(world):
    box = (ROOT / "druiden" / "components.yaml").read_text("utf-8")
    (world.folder / "box.yaml").write_text(box.replace("Klee", "Minze"), "utf-8")
    await world.restart(rooms=[ROOMS[1] | {"settings": {"components": "box.yaml"}}])
    players = await world.game("druiden")
    assert "minze-mond" in (await preview(players[0]))["details"]["box"]["cards"]
    await world.play(players)
    number = players[0].state["id"]
    await world.restart(rooms=ROOMS)
    stranger = await world.script("gast")
    shown = await preview(stranger, number, "ende")
    assert "minze-mond" in shown["details"]["box"]["cards"]
    assert shown["details"]["prospects"] == []


async def test_refusals(world):
    player, _ = await world.game()
    assert await player.refusal(f"vorschau {player.state['id']} 0") == "game_running"
    assert await player.refusal("vorschau 99 0") == "no_game"
    for words in ("1", "x 1", "1 x", "1 2 3", "-1 0"):
        assert await player.refusal(f"vorschau {words}") in ("bad_argument", "game_running")
    assert await (await world.script("gast")).refusal("vorschau") == "no_game"
    assert await (await world.script("gast", "gehe druiden")).refusal("vorschau") == "no_game"
    assert "'stand'" in await (await world.person("Cleo", "gehe eladin")).type("vorschau")
