"""Tables for friends, and the requests that wait for a yes or a no."""

import pytest


def declined(player):
    return [(n["name"], n["what"]) for n in player.messages("Notice") if n["type"] == "declined"]


async def followed(world, player, package):
    await world.clock.advance(1)
    return player.last(package)


async def test_a_table_for_friends_is_private_and_its_host_starts_it(world):
    anna = await world.account("Anna", "privattisch kessel")
    key = anna.last("Room.Invitation")
    await anna.do("privattisch kessel")
    assert anna.last("Room.Invitation") == key
    await world.restart()
    anna, bert = await world.back("Anna"), await world.account("Bert")
    assert await bert.refusal(f"gehe {key['room']}") == "room_private"
    await bert.do(f"einladung {key['room']} {key['key']}", "mitspielen")
    assert await bert.refusal("starten") == "not_host"
    await anna.do("starten")
    assert bert.state["phase"] == "running"


async def test_a_host_who_does_not_play_holds_nobody_up(world):
    anna = await world.account("Anna", "privattisch kessel")
    key = anna.last("Room.Invitation")
    bert = await world.account("Bert", f"einladung {key['room']} {key['key']}", "mitspielen", "bot")
    await anna.do("aussteigen")
    await bert.do("starten")
    assert bert.state["phase"] == "running"


async def test_a_terminal_gets_the_link_and_its_qr_code(world):
    anna = await world.person("Anna", "privattisch kessel")
    assert "öffentliche Web-Adresse" in await anna.type("einladung qr")
    await world.restart(web={"public_url": "https://example.org/spiel"})
    bert = await world.person("Bert")
    assert "https://example.org/spiel/#/raum/tisch" in await bert.type("privattisch kessel")
    assert "█" in await bert.type("einladung qr")
    assert "braucht Grafik" in await bert.type("grafik aus", "einladung qr")


@pytest.mark.parametrize("answer", ["nein", "einladung ablehnen runde"])
async def test_an_invitation_waits_until_it_is_declined(world, answer):
    bert = await world.account("Bert")
    anna = await world.account("Anna", "eroeffne kessel Runde", "einladen bert")
    phone = await world.back("Bert", "verfolge an")
    assert [each["name"] for each in phone.last("Room.Invitations")["invitations"]] == ["Anna"]
    await bert.do(answer)
    assert await followed(world, phone, "Room.Invitations") == {"invitations": []}
    assert await bert.refusal("einladung ablehnen runde") == "stale"
    assert declined(anna) == [("Bert", "invitation")]


@pytest.mark.parametrize(
    ("who", "line"), [(1, "gehe runde"), (1, "ignoriere anna"), (0, "ausladen bert"), (0, "halle")]
)
async def test_an_invitation_ends_with_its_cause(world, who, line):
    bert = await world.account("Bert", "verfolge an")
    anna = await world.account("Anna", "eroeffne kessel Runde", "einladen bert")
    assert (await followed(world, bert, "Room.Invitations"))["invitations"]
    await (anna, bert)[who].do(line)
    assert await followed(world, bert, "Room.Invitations") == {"invitations": []}


async def test_a_pause_can_be_declined_and_an_old_wish_asks_for_no_new_one(world):
    anna, bert = await world.game()

    async def wish():
        return (await followed(world, bert, "Game.List"))["games"][0]["wish"]

    await bert.do("verfolge an")
    assert await bert.refusal("pause nein") == "stale"
    await anna.do("pause")
    assert ((await wish())["agreed"], (await wish())["undecided"]) == (["Anna"], ["Bert"])
    await bert.do("pause nein")
    assert (await wish(), len(anna.events("pause_declined"))) == (None, 1)
    await bert.do("pause")
    assert not bert.state["paused"]
    await anna.do("pause", "fortsetzen")
    assert (await wish())["kind"] == "go_on"


async def test_a_rematch_can_be_declined(world):
    anna, bert = await world.game("winzig")
    await world.play([anna, bert])
    assert await bert.refusal("revanche nein") == "stale"
    await anna.do("revanche")
    assert [player.get("unasked") for player in bert.state["players"]] == [None, True]
    assert "Gut, dann nicht." in await bert.type("revanche nein")
    assert [player["name"] for player in anna.state["players"]] == ["Anna"]
    assert declined(anna) == [("Bert", "rematch")]


@pytest.mark.parametrize(
    ("quits", "seconds", "stays"), [(False, 110, True), (False, 130, False), (True, 1, False)]
)
async def test_a_live_seek_outlasts_a_short_dropout(world, quits, seconds, stays):
    anna = await world.account("Anna", "suche kessel")
    await (anna.type("ende") if quits else anna.drop())
    bert = await world.account("Bert", "suche kessel")
    assert not bert.events("started")
    await world.clock.advance(seconds)
    await world.back("Anna")
    assert bool(bert.events("started")) == stays


async def test_the_people_in_the_house_are_followed(world):
    cora = await world.script("gast Cora", "verfolge an")
    await world.game()
    people = await followed(world, cora, "Room.People")
    assert (people["online"], people["here"]) == (3, ["Cora"])
    assert [person["playing"] for person in people["people"]] == [False, True, True]


async def test_a_sleeping_game_is_listed_with_its_seq_and_shows_its_board(world):
    players = [await world.account(name, "suche eladin fern") for name in ("Anna", "Bert")]
    for player in players:
        await player.refusal("wechsle 1")
    await world.play(players, 40)  # past a checkpoint
    seq = players[0].state["seq"]
    await world.restart()
    anna = await world.back("Anna")
    assert anna.last("Game.List")["games"][0]["seq"] == seq
    await anna.do("vorschau brett 1")
    assert anna.last("Game.Board")["state"]["seq"] == seq
    assert await (await world.account("Cora")).refusal("vorschau brett 1") == "not_playing"


async def test_a_letter_keeps_its_lines_behind_a_margin(world):
    bert = await world.person("Bert")
    anna = await world.account("Anna")
    await anna.do("post bert Sieh https://example.org // // Du bist dran")
    assert "https://example.org\n  |\n  | Du bist dran" in await bert.type("post")
