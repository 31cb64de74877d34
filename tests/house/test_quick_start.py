"""From the greeting to a game in two lines, the table next door, the tempo and the bell."""

import pytest

from tests.world import settle, to_act


@pytest.mark.parametrize(
    ("line", "game", "players"),
    [
        ("spiele eladin", "eladin", 4),
        ("spiele merlin", "druiden", 4),
        ("spiele Merlins Erben 4 schwer", "druiden", 5),
        ("spiele eladin leicht 1", "eladin", 2),
        ("spiele kessel gegen 1 bot", "kessel", 2),
        ("spiele kessel", "kessel", 3),
    ],
)
async def test_two_lines_start_a_game_against_bots(world, line, game, players):
    guest = await world.script("gast", line)
    state = guest.state
    assert (state["game"], state["phase"], len(state["players"])) == (game, "running", players)
    assert state["room"] == "tisch100"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("spiele", "bad_argument"),
        ("spiele schach", "unknown_game"),
        ("spiele eladin 4", "bad_argument"),
        ("spiele eladin 0", "bad_argument"),
        ("spiele eladin 1 2", "bad_argument"),
        ("spiele mit", "wrong_room"),
    ],
)
async def test_a_wrong_wish_opens_no_room(world, line, code):
    guest, rooms = await world.script("gast"), len(world.app.rooms)
    assert (await guest.refusal(line), len(world.app.rooms)) == (code, rooms)


async def test_it_works_from_anywhere_again_and_again(world):
    anna = await world.account("Anna", "gehe eladin", "spiele mit", "spiele kessel")
    assert await anna.refusal("spiele eladin") == "still_playing"
    for line in ["spiele", "spiele eladin", "spiele kessel"] * 3:
        await anna.do("aussteigen", line)
    assert world.app.rooms.get("eladin").next_game is None
    assert [room.id for room in world.app.rooms if room.opened] == [anna.state["room"]]


async def test_the_hall_offers_it_first_and_the_game_offers_automatik_once(world):
    guest = await world.connect()
    hall = await guest.type("gast")
    assert hall.index("spiele eladin") < hall.index("gehe eladin")
    assert "mitspielen" not in await guest.type("spiele kessel")
    for _ in range(2):
        await world.clock.advance(5)
        await guest.type("wuerfel", "behalte")
    await guest.type("aussteigen", "spiele")
    await world.clock.advance(5)
    assert guest.received.count(b"'automatik an'") == 1


async def seconds_of_a_bots_turn(world, anna):
    await world.clock.advance(10)
    await anna.do("wuerfel", "behalte")
    began = world.clock.time
    while not anna.state["legal"]:
        await world.clock.advance(0.05)
    return pytest.approx(world.clock.time - began, abs=0.06)


async def test_the_tempo_scales_the_bots_pause_and_stays_with_the_game(world):
    room = {"id": "lang", "name": "Lang", "game": "tests.tinygame", "settings": {"turns": 50}}
    await world.restart(rooms=[room])
    anna = await world.account("Anna", "spiele kessel 1")
    assert await seconds_of_a_bots_turn(world, anna) == 0.3
    for tempo, seconds in (("sofort", 0), ("normal", 1.5), ("langsam", 3)):
        await anna.do(f"tempo {tempo}")
        assert await seconds_of_a_bots_turn(world, anna) == seconds
    await world.restart()
    anna = await world.back("Anna")
    assert await seconds_of_a_bots_turn(world, anna) == 3
    await anna.do("aussteigen", "revanche", "starten")
    assert await seconds_of_a_bots_turn(world, anna) == 3
    watcher = await world.script("gast", f"gehe {anna.state['room']}")
    assert await watcher.refusal("tempo sofort") == "not_host"


async def test_several_bots_at_once(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen", "bot schwer 2")
    assert await anna.refusal("bot 2") == "table_full"
    assert await anna.refusal("bot viele") == "bad_argument"
    assert len(anna.state["players"]) == 3


async def test_those_who_wait_at_a_busy_table_move_next_door(world):
    anna, _ = await world.game()
    cora = await world.account("Cora", "gehe eladin", "mitspielen zwerge", "bot", "tempo sofort")
    await anna.do("mitspielen")
    dirk = await world.account("Dirk", "gehe eladin", "mitspielen")
    assert await cora.refusal("starten") == "game_running"
    assert "'nebentisch'" in cora.last("Command.Done")["text"]
    assert await anna.refusal("nebentisch") == "still_playing"
    await dirk.do("nebentisch", "starten")
    assert [player["name"] for player in cora.state["players"]] == ["Cora", "Bot-Gawan", "Dirk"]
    setup = world.app.rooms.get(cora.state["room"]).table.game.setup
    assert (setup.entrants[0].role, setup.options.tempo) == ("Z", "sofort")
    assert [entrant.name for entrant in world.app.rooms.get("eladin").entrants] == ["Anna"]


async def test_a_full_table_names_the_way_next_door_and_nobody_else_is_moved(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen", "bot 3")
    bert = await world.account("Bert", "gehe eladin")
    assert await bert.refusal("mitspielen") == "table_full"
    assert "'nebentisch'" in bert.last("Command.Done")["text"]
    await bert.do("nebentisch")
    assert [player["name"] for player in bert.state["players"]] == ["Bert"]
    assert await anna.refusal("nebentisch") == "bad_argument"


async def test_next_door_to_a_private_room_is_private_too(world):
    anna = await world.account("Anna", "spiele eladin", "privat an")
    bert = await world.account("Bert")
    await anna.do("einladen Bert")
    await bert.do("gehe 100", "nebentisch")
    assert await (await world.script("gast")).refusal("gehe 101") == "room_private"
    await anna.do("aussteigen", "gehe 101")


async def test_the_bell_rings_when_the_turn_comes_round(world):
    bert = await world.account("Bert", "gehe winzig", "mitspielen")
    anna = await world.person("Anna", "glocke an", "gehe winzig", "mitspielen", "starten")
    if not to_act([bert]):
        await anna.type("wuerfel", "behalte")
    assert b"\a" not in anna.received
    await bert.do("wuerfel", "behalte")
    await anna.type("wuerfel", "stand")
    assert anna.received.count(b"\a") == 1


@pytest.mark.parametrize(("mode", "drawn"), [("standard", False), ("an", True)])
async def test_automatik_draws_no_die_unless_asked(world, mode, drawn):
    anna = await world.person("Anna", "automatik an", f"modus {mode}", "spiele eladin")
    await world.clock.advance(10)
    text = anna.received.decode()
    assert "Du würfelst" in text
    assert ("+-------+" in text) is drawn


async def test_every_reply_begins_a_line(world):
    await world.restart(limits={"commands_per_second": 1})
    anna = await world.connect()
    for line in ("gast Anna", "sag eins", "sag zwei"):
        anna.session.line_received(line)
    await world.clock.advance(5)
    assert "> \nDu sagst: eins\n> \nDu sagst: zwei\n> " in anna.read()
    anna.session.line_received("sag getippt")
    await settle()
    assert anna.read() == "Du sagst: getippt\n> "


async def test_the_reply_to_a_line_pasted_in_a_packet_of_its_own_begins_a_line(world):
    anna = await world.person("Anna", height=24, colour=True)
    await world.clock.advance(1)
    assert await anna.type("sag eins") == "Du sagst: eins\n> "
    await world.clock.advance(0.001)
    assert await anna.type("sag zwei") == "\nDu sagst: zwei\n> "
