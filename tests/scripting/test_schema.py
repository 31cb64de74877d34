"""The shipped schema is the generated one, takes all real messages, and rejects wrong ones."""

import json

import pytest
from jsonschema import Draft202012Validator

from tafelrunde.cli import main
from tests.admin.conftest import Operator
from tests.process import ROOT
from tests.world import PASSWORD, to_act

SHIPPED = (ROOT / "docs" / "messages.schema.json").read_text("utf-8")
VALIDATOR = Draft202012Validator(json.loads(SHIPPED))
GMCP_ONLY = {"Char.Login.Default", "Char.Login.Result", "Core.Ping"}
GONE = object()


def test_the_shipped_schema_is_current(capsys):
    assert main(["schema"]) == 0
    is_current = capsys.readouterr().out == SHIPPED
    assert is_current, "run: tafelrunde schema > docs/messages.schema.json"
    Draft202012Validator.check_schema(VALIDATOR.schema)


def test_other_games_can_be_named(capsys):
    assert main(["schema", "tests.tinygame"]) == 0
    assert "eladin" not in capsys.readouterr().out
    assert main(["schema", "schach"]) == 1
    assert "'schach' cannot be imported" in capsys.readouterr().err


async def evening(world, room):
    """A whole game with a leaver and an idler, and all that can be asked about it afterwards."""
    (world.folder / "imprint.txt").write_text("Ein Verein")
    await world.restart(texts={"imprint": "imprint.txt"})
    watcher = await world.script("gast", f"gehe {room}", "mitspielen", "aussteigen")
    names = ("Anna", "Bert", "Cleo", "Dirk")
    players = [await world.account(name, f"gehe {room}", "mitspielen") for name in names]
    await players[0].do("mische Grüße", "starten", "sag hallo", ":winkt", "rufe he", "rede Bert na")
    await world.app.chat.announce("Gleich gibt es Kuchen.")
    await world.play(players, 12)
    await players.pop().do("aussteigen")
    idler = to_act(players)
    await players[0].do("vorschau")
    await world.clock.advance(120)
    players.remove(idler)
    await world.play(players)

    player, number = players[0], players[0].state["id"]
    await player.do(
        "bestenliste", "bestenliste wertung", "bestenliste monat", "statistik", "partien"
    )
    await player.do("freund dirk", "freunde", "post dirk hallo", "post", "partien dirk", "tisch")
    await player.do("suche eladin", "fordere dirk zu eladin fern", "partien laufend")
    await player.do("turnier neu eladin 1", "turnier 1 bot", "turniere", "konto export")
    await player.do("verfolge an", "@still regeln", "verfolge aus")
    await player.do(f"analyse {number}", f"partie {number} zuege", f"raetsel {room}")
    await player.do(f"loese {player.last('Game.Puzzle')['legal'][0]}")
    await player.do("konto export", f"vorschau {number} ende")
    await player.do(f"partie {number}", "vor", f"partie {number} ende", f"partie {number} export")
    await player.do(
        "hilfe", "passwort", PASSWORD, "", "mitspielen", "bot", "bot", "starten", "aussteigen"
    )
    await player.do(f"partie {player.state['id']} export")
    await player.do(
        "profil", "schluessel", "geraete", "turnier 1 partien", "mitspielen", "bot", "starten"
    )
    while not player.state["legal"]:
        await world.clock.advance(1)
    await player.do("tipp", f"vorschau brett {player.state['id']}", "aussteigen")
    assert await player.refusal("wuerfel") == "no_game"
    await players[1].do(f"eroeffne {room}", f"lade {player.last('Char.Name')['name']}")
    await player.do("raeume", f"eroeffne {room}", "einladung")
    await Operator(world).do(f"moderator {player.last('Char.Name')['name']} on")
    await Operator(world).do("shutdown 1h Umzug")
    await players[1].do("melde dirk unfair")
    await player.do("aufsicht", "mitteilungen", "chronik", "impressum")
    return player, watcher


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_the_messages_of_a_whole_game_validate(world, room):
    player, watcher = await evening(world, room)
    # Validation is slow, and a spectator's states are all alike.
    messages = player.messages() + watcher.messages()[:60] + watcher.messages()[-20:]
    dirk = await world.script(f"verbinde Dirk {PASSWORD}")
    assert dirk.last("Char.Unread") == {"letters": 1}
    messages += dirk.messages()
    for text in dict.fromkeys(map(json.dumps, messages)):
        VALIDATOR.validate(json.loads(text))
    packages = set(VALIDATOR.schema["properties"]["package"]["enum"])
    assert {message["package"] for message in messages} == packages - GMCP_ONLY
    assert [event["reason"] for event in player.events("removed")] == [
        "left",
        "idle",
        *["left"] * 2,
    ]
    endings = [event["ending"] for event in player.events("game_over")]
    assert endings == ["finished", "abandoned", "finished"]


@pytest.mark.parametrize(
    ("package", "data"),
    [
        ("Char.Login.Default", {"type": ["password-credentials"]}),
        ("Char.Login.Result", {"success": True}),
        ("Char.Login.Result", {"success": False, "message": "Das Passwort stimmt nicht."}),
        ("Core.Ping", None),
    ],
)
def test_the_packages_of_gmcp_alone_validate(package, data):
    VALIDATOR.validate({"package": package, "data": data})


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_previews_with_choices_validate(world, room):
    players = await world.game(room)
    for _ in range(12):
        await (player := to_act(players)).do("vorschau")
        VALIDATOR.validate({"package": "Game.Preview", "data": player.last("Game.Preview")})
        await world.play(players, 1)


def changed(data, changes):
    return {field: value for field, value in (data | changes).items() if value is not GONE}


async def test_wrong_messages_are_rejected(world):
    eladin = to_act(await world.game("eladin"))
    druiden = to_act(await world.game("druiden", ("Cleo", "Dirk")))
    await eladin.do("wuerfel")
    state, rolled, view = eladin.state, eladin.events("rolled")[0], eladin.state["view"]
    result = {"winners": [0], "scores": [1], "points": [1]}
    wrong = [
        ("Game.State", state, {"phase": "paused"}),
        ("Game.State", state, {"phase": "lobby"}),
        ("Game.State", state, {"game": "schach"}),
        ("Game.State", state, {"legal": GONE}),
        ("Game.State", state, {"seed": "00"}),
        ("Game.State", state, {"view": None}),
        ("Game.State", state, {"view": druiden.state["view"]}),
        ("Game.State", state, {"view": changed(view, {"roll": GONE})}),
        ("Game.State", state, {"view": changed(view, {"pieces": [["a1"]]})}),
        ("Game.State", state, {"result": result}),
        ("Game.State", druiden.state, {"phase": "over", "result": result}),
        ("Game.State", druiden.state, {"view": druiden.state["view"] | {"hands": []}}),
        ("Game.Event", rolled, {"type": "cheated"}),
        ("Game.Event", rolled, {"type": "moved"}),
        ("Game.Event", rolled, {"seq": GONE}),
        ("Game.Event", rolled, {"value": "6"}),
        ("Game.Event", rolled, {"dice": []}),
        ("Command.Done", {"ok": True}, {"ok": False}),
        ("Command.Done", {"ok": True}, {"code": "busy"}),
        ("Command.Done", {"ok": False, "code": "busy", "text": "Nein."}, {"code": "tired"}),
    ]
    for package, data, changes in wrong:
        assert VALIDATOR.is_valid({"package": package, "data": data})
        assert not VALIDATOR.is_valid({"package": package, "data": changed(data, changes)}), changes
    for message in ({"package": "Game.Cheat", "data": {}}, {"package": "Text"}, []):
        assert not VALIDATOR.is_valid(message)
