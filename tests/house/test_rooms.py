import pytest

from tests.world import ROOMS


async def test_everyone_starts_in_the_hall(world):
    info = (await world.account("Anna")).last("Room.Info")
    exits = {"eladin": 2, "druiden": 3, "winzig": 4}
    assert (info.pop("private"), info.pop("own"), info.pop("opened")) == (False, False, False)
    assert info.pop("description").startswith("Unter rußigen Balken")
    assert info == {"num": 1, "id": "halle", "name": "Halle", "exits": exits, "game": None}


async def test_a_room_is_found_by_id_name_number_or_beginning(world):
    anna = await world.account("Anna")
    for words in ("druiden", "steinkreis", "3", "stein"):
        await anna.do(f"gehe {words}")
        assert anna.last("Room.Info")["game"] == "druiden"
        await anna.do("halle")
    assert await anna.refusal("halle") == "already_there"
    assert await anna.refusal("gehe keller") == "unknown_room"


async def test_whoever_is_in_a_room_watches_its_game_and_no_other(world):
    players = await world.game()
    watcher = await world.account("Cora", "gehe eladin")
    elsewhere = await world.account("Dirk", "eroeffne eladin", "mitspielen", "bot", "starten")
    await world.play(players, 5)
    assert watcher.state | {"you": 0, "legal": []} == players[0].state | {"legal": []}
    assert (watcher.state["you"], watcher.state["legal"]) == (None, [])
    assert await watcher.refusal("wuerfel") == "not_playing"
    assert elsewhere.state["id"] != watcher.state["id"]


async def test_walking_out_of_a_game_asks_for_aussteigen_first(world):
    anna, _ = await world.game()
    for line in ("halle", "gehe druiden", "eroeffne eladin", "ende"):
        assert await anna.refusal(line) == "still_playing"
    await anna.do("aussteigen", "ende")
    assert anna.closed


async def test_an_opened_room_closes_when_the_last_one_walks_out(world):
    anna = await world.account("Anna", "eroeffne Merlins Erben Alte Eiche")
    bert = await world.account("Bert", "gehe alte  eiche")
    assert bert.last("Room.Info")["game"] == "druiden"
    await anna.do("halle")
    assert await anna.refusal("eroeffne eladin ALTE EICHE") == "name_taken"
    await bert.do("halle")
    assert await anna.refusal("gehe Alte Eiche") == "unknown_room"
    await world.restart()
    assert len(world.app.rooms) == 1 + len(ROOMS)


async def test_an_opened_room_waits_a_while_after_a_dropped_connection(world):
    await (await world.account("Anna", "eroeffne eladin Stube")).drop()
    await world.clock.advance(59)
    assert world.app.rooms.get("stube")
    await world.clock.advance(2)
    assert not world.app.rooms.get("stube")


async def test_a_private_room_admits_only_the_invited(world):
    anna = await world.account("Anna", "eroeffne eladin Stube", "privat an")
    bert, cora = await world.account("Bert"), await world.script("gast Cora")
    assert await bert.refusal("gehe Stube") == "room_private"
    await anna.do("einladen Bert", "einladen Cora")
    assert "'gehe tisch100'" in bert.last("Text")["text"]
    await bert.do("gehe tisch100")
    assert await bert.refusal("privat aus") == "not_opener"
    await cora.drop()
    namesake = await world.script("gast Cora")
    assert await namesake.refusal("gehe Stube") == "room_private"
    await anna.do("privat aus")
    await namesake.do("gehe Stube")


async def test_room_names_that_would_confuse_are_refused(world):
    anna = await world.account("Anna")
    for name, code in [("halle", "name_taken"), ("tisch7", "bad_name"), ("x" * 31, "bad_name")]:
        assert await anna.refusal(f"eroeffne eladin {name}") == code
    assert await anna.refusal("eroeffne schach") == "unknown_game"


async def test_a_room_dropped_from_the_config_keeps_its_game(world):
    players = await world.game("winzig")
    world.app.reconfigure(*world.read_config(rooms=ROOMS[:1]))
    await world.play(players)
    for player in players:
        await player.do("halle")
    await world.clock.advance(60)
    assert [room.id for room in world.app.rooms] == ["halle", "eladin"]


async def test_a_room_that_returns_to_the_config_is_the_same_room(world):
    players = await world.game("winzig")
    for rooms in (ROOMS[:1], ROOMS):
        world.app.reconfigure(*world.read_config(rooms=rooms))
    await world.clock.advance(59)
    assert (await world.account("Cora", "gehe winzig")).state["id"] == players[0].state["id"]
    assert len(world.app.rooms) == 1 + len(ROOMS)


async def test_a_guests_code_opens_their_private_room_again(world):
    guest = await world.script("gast Gerd", "eroeffne eladin Stube", "privat an")
    code = guest.last("Char.Guest")["code"]
    await world.restart()
    assert await (await world.script(f"gast Hans {code}")).refusal("gehe Stube") == "room_private"
    await world.script(f"gast Gerd {code}", "gehe Stube", "privat aus")


async def test_hanging_up_while_a_room_is_opened_leaves_nothing_behind(world):
    anna = await world.account("Anna")
    world.disk.hold()
    await anna.type("eroeffne eladin Stube")
    await anna.drop()
    world.disk.release()
    await world.clock.advance(61)
    assert not world.app.rooms.get("Stube")


async def test_many_rooms_are_listed_in_part_and_those_without_a_game_first(world):
    await world.restart(limits={"connections_per_address": 0})
    await world.script("gast", "eroeffne eladin Besetzt", "mitspielen", "bot", "starten")
    for _ in range(20):
        guest = await world.script("gast", "eroeffne druiden")
    assert "Auswahl aus 25 Räumen" in await guest.type("raeume")
    assert "Besetzt" not in guest.last("Text")["text"]
    assert "Besetzt" in await guest.type("raeume eladin")


async def test_a_script_hears_of_comings_and_goings_as_messages(world):
    anna = await world.account("Anna")
    await world.account("Bert", "gehe eladin")
    assert anna.messages("Text")[-2:] == [
        {"text": "Bert kommt herein."},
        {"text": "Bert geht hinaus."},
    ]


@pytest.mark.parametrize(
    "name",
    [
        "partie1",
        "Partie 7",
        "partie1!",
        "Tisch 120",
        "Tisch von Bert",
        "Merlins Erben",
        "Nebenraum für Eladin",
    ],
)
async def test_no_player_takes_a_room_name_that_the_server_hands_out(world, name):
    anna = await world.account("Anna")
    assert await anna.refusal(f"eroeffne eladin {name}") == "bad_name"
    await anna.do("eroeffne eladin Tisch von Anna")


async def test_a_stored_room_name_does_not_capture_the_way_to_a_game(world):
    await world.game()
    cara = await world.account("Cara", "eroeffne eladin Falle")
    await world.app.rooms.amend(cara.session.feed.room, name="partie1")
    await world.restart()
    dora = await world.account("Dora", "gehe partie1")
    assert dora.last("Room.Info")["id"] == "eladin"
    assert world.app.rooms.get("partie1") is None
