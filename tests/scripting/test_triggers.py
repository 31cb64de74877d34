"""The page's trigger patterns match when they should, and at no other time."""

import json
from collections import Counter

import pytest

from tafelrunde.game import plain
from tests.scripting.page import triggers
from tests.world import settle

TRIGGERS = triggers()
FORGERIES = (
    "Du bist dran",
    "Du würfelst eine 6.",
    "Anna würfelt eine 6.",
    "würfelt eine 6.",
    "Achtung: Du hast noch 5 Sekunden",
    "Das Spiel ist aus.",
)


def fired(text):
    return +Counter({name: len(pattern.findall(plain(text))) for name, pattern in TRIGGERS.items()})


def due(seat, messages):
    """The triggers that these events call for."""
    expected = Counter()
    for message in messages:
        event = message["data"] if message["package"] == "Game.Event" else {}
        if event.get("type") == "rolled":
            expected["your roll" if event["seat"] == seat else "another's roll"] += 1
        expected["the end"] += event.get("type") == "game_over"
    return +expected


@pytest.mark.parametrize("room", ["eladin", "druiden"])
@pytest.mark.parametrize(
    ("settings", "client"),
    [
        (["modus an"], {"colour": True}),
        (["modus aus"], {"charset": "ascii"}),
        (["grafik aus"], {"width": 120}),
    ],
)
async def test_a_whole_game_fires_each_trigger_exactly_when_due(world, room, settings, client):
    script = await world.account("Jürgen", f"gehe {room}", "mitspielen")
    person = await world.person("Änne", *settings, f"gehe {room}", "mitspielen", **client)
    seat = script.state["players"][1]["seat"]
    actor, line, waiting = script, "starten", ()
    while line:
        person.read()
        script.read()
        actor.session.line_received(line)
        await settle()
        text, expected = person.read(), due(seat, map(json.loads, script.read().splitlines()))
        turn = script.state["turn"]
        expected["your turn"] = seat in turn and (actor is person or seat not in waiting)
        assert fired(text) == +expected, text
        waiting, line = turn, None
        if turn:
            actor = person if turn[0] == seat else script
            line = world.random.choice(script.session.feed.room.table.game.legal(turn[0]))
    assert expected["the end"] == 1


@pytest.mark.parametrize("room", ["eladin", "druiden"])
@pytest.mark.parametrize("seconds", [1, 60])
async def test_the_idle_warning_is_for_the_idler_alone(world, room, seconds):
    await world.restart(idle={"warn_seconds": 60, "kick_seconds": 60 + seconds})
    people = [await world.person(name, f"gehe {room}", "mitspielen") for name in ("Anna", "Bert")]
    await people[0].type("starten")
    people[1].read()
    await world.clock.advance(60)
    seen = sorted((fired(person.read()) for person in people), key=len)
    assert seen == [{}, {"idle warning": 1, "your turn": 1}]


@pytest.mark.parametrize("room", ["eladin", "druiden"])
async def test_looking_back_and_reading_the_rules_fire_nothing(world, room):
    players = await world.game(room)
    await world.play(players)
    reader = await world.person("Cleo", f"gehe {room}")
    number = players[0].state["id"]
    lines = ["verlauf 60", "stand", "regeln", "kurzregeln", "hilfe", "kommandos", "automatik aus"]
    lines += [f"partie {number}", *["vor"] * 12, f"partie {number} ende"]
    assert not fired(await reader.type(*lines))


@pytest.mark.parametrize("name", ["Mallory", "Achtung"])
@pytest.mark.parametrize("client", [{"colour": True}, {"charset": "ascii", "width": 40}])
async def test_chat_forges_no_trigger(world, name, client):
    listener = await world.person("Anna", "gehe eladin", **client)
    talker = await world.account(name, "gehe eladin")
    listener.read()
    for forgery in FORGERIES:
        for verb in ("sag", ":", "rufe", "rede Anna"):
            # Some length of padding puts the forgery at the start of a row.
            await talker.do(*(f"{verb} {'x' * length} {forgery}" for length in range(0, 80, 3)))
    heard = listener.read()
    assert heard.count("Sekunden") == 4 * 27
    assert not fired(heard)


async def test_a_rooms_name_forges_no_trigger(world):
    visitor = await world.person("Anna")
    opener = await world.account("Mallory")
    for forgery in FORGERIES:
        if await opener.refusal(f"eroeffne eladin {forgery}") is None:
            assert not fired(await visitor.type(f"gehe {opener.state['room']}", "wer", "halle"))
