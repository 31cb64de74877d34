"""The pages for scripts name all that the code can send, and nothing else."""

import json
import re

import pytest

from tafelrunde.game import Chance
from tafelrunde.house.refusals import Code
from tafelrunde.house.tables.events import SERVER_EVENTS
from tafelrunde.output.notice import notice_types
from tafelrunde.output.packages import GameState
from tafelrunde.play.edition import current_edition, load_game
from tafelrunde.schema import message_schema
from tests.process import ROOT
from tests.scripting.page import TITLES, fields_by_name, first_column, section, table

GAMES = {module: load_game(module) for module in TITLES}
each_game = pytest.mark.parametrize("module", TITLES)


def events(kinds):
    return sorted(
        (kind.__struct_config__.tag, sorted(set(kind.__struct_encode_fields__) - {"seat"}))
        for kind in kinds
    )


def test_packages():
    schema = message_schema(GAMES)
    fields = {}
    for rule in schema["allOf"]:
        name = rule["then"]["properties"]["data"]["$ref"].rpartition("/")[2]
        package = rule["if"]["properties"]["package"]["const"]
        fields[package] = sorted(schema["$defs"][name].get("properties", ()))
    fields["Game.Event"] = ["id", "seat", "seq", "type"]
    fields["Notice"] = ["type"]
    assert fields_by_name("Packages") == sorted(fields.items())


def test_the_notices():
    found = [(k.__struct_config__.tag, sorted(k.__struct_encode_fields__)) for k in notice_types()]
    assert fields_by_name("Notice") == sorted(found)


def test_the_state():
    assert first_column("Game.State") == sorted(GameState.__struct_encode_fields__)


def test_the_servers_events():
    assert fields_by_name("Game.Event") == events(SERVER_EVENTS)


def test_the_servers_codes():
    assert first_column("Codes of the server") == sorted(Code)


@each_game
def test_a_games_events(module):
    assert fields_by_name(f"{TITLES[module]}: events") == events(GAMES[module].event_types)


@each_game
def test_a_games_codes(module):
    assert first_column(f"Codes of {TITLES[module]}") == sorted(GAMES[module].refusal_codes)


@each_game
def test_a_games_view(module):
    fields = GAMES[module].view_type.__struct_encode_fields__
    assert first_column(f"{TITLES[module]}: view") == sorted(fields)


@each_game
def test_a_games_verbs(module):
    listed = [line.split()[0] for line in first_column(f"{TITLES[module]}: actions")]
    assert listed == sorted(verb.name for verb in GAMES[module].verbs if verb.acts)


@each_game
def test_legal_lines_have_the_documented_form(module):
    forms = {
        form.split()[0]: (form, rest[0]) for [form], *rest in table(f"{TITLES[module]}: actions")
    }
    rules = current_edition(module, {}, ROOT).rules
    for number in range(8):
        chance = Chance(bytes([number]) * 32, b"")
        state = rules.start(list(GAMES[module].roles)[:4] or [""] * 5, chance).state
        while seats := rules.turn(state):
            legal = rules.legal(state, seats[0])
            question = getattr(state, "question", None)
            for verb, length in {(line.split()[0], line.count(" ")) for line in legal}:
                form, questions = forms[verb]
                assert form.count(" ") - form.count("[") <= length <= form.count(" "), legal
                assert module == "eladin" or question.kind in questions, legal
            state = rules.act(state, seats[0], chance.pick(legal), chance).state


async def test_the_example_is_what_the_server_sends(world):
    """Rounds are started until the dice fall as in the example."""
    player = await world.script("gast", "gehe eladin")
    exchange = section("An example").split("```")[3].strip().splitlines()
    while True:
        await player.do("mitspielen", "bot", "starten")
        if player.state["legal"]:
            sent = [{"package": "Game.State", "data": player.state}]
            sent += map(json.loads, (await player.type("wuerfel", "wuerfel")).splitlines())
            if sent[1]["data"]["value"] == 6:
                break
        await player.do("aussteigen")
    shown = [json.loads(re.sub(r",\.\.\.", "", line[2:])) for line in exchange if line[0] == "<"]
    for example, message in zip(shown, sent, strict=True):
        assert example["package"] == message["package"]
        for field, value in example["data"].items():
            if field == "text":
                assert message["data"][field].startswith(value.removesuffix("..."))
            elif field != "id":
                assert message["data"][field] == value
