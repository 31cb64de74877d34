"""A bot that plays for someone who has idled out or left."""

import pytest
from msgspec.structs import replace

from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.play.replay import Mismatch
from tafelrunde.play.verify import verify
from tafelrunde.store import archive
from tests.world import to_act


async def with_an_idler(world, room="eladin"):
    anna = await world.account("Anna", f"gehe {room}", "mitspielen", "vertretung an")
    bert = await world.account("Bert", f"gehe {room}", "mitspielen", "starten")
    await world.each_acts([anna, bert])
    idler = to_act([anna, bert])
    await world.clock.advance(125)
    return idler, bert if idler is anna else anna


def stood_in(state):
    return [player["seat"] for player in state["players"] if player["stand_in"]]


@pytest.mark.parametrize("way", ["fortsetzen", "vertretung aus", "mitspielen", "login"])
async def test_an_idler_takes_the_seat_back(world, way):
    idler, other = await with_an_idler(world)
    seat = idler.state["you"]
    assert stood_in(other.state) == [seat]
    if way == "login":
        idler = await world.back(idler.last("Char.Name")["name"])
    else:
        await idler.do(way)
    assert stood_in(other.state) == []
    await world.play([idler, other])
    assert other.state["result"]["scores"][seat] is not None
    record = await world.database.read(archive.record, 1)
    assert {action.seat for action in record.actions if action.by == "stand_in"} == {seat}
    verify(record)
    with pytest.raises(Mismatch, match="stand-in"):
        verify(replace(record, actions=tuple(replace(a, by=None) for a in record.actions)))


@pytest.mark.parametrize("room", ["eladin", "druiden", "winzig"])
async def test_an_owner_who_never_returns_has_left(world, room):
    idler, other = await with_an_idler(world, room)
    seat = idler.state["you"]
    await world.play([other])
    result = other.state["result"]
    assert (result["scores"][seat], result["points"][seat]) == (None, None)
    assert seat not in result["winners"]
    verify(await world.database.read(archive.record, 1))


async def test_a_leaver_is_free_and_cannot_return(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen", "vertretung an")
    bert = await world.account("Bert", "gehe eladin", "mitspielen", "starten")
    seat = bert.state["you"]
    await bert.do("aussteigen")
    assert (stood_in(anna.state), bert.state["you"]) == ([seat], None)
    assert await bert.refusal("fortsetzen 1") == "not_playing"
    await bert.do("halle")
    await world.restart()
    anna = await world.back("Anna", "aussteigen")
    assert anna.events("game_over")[0]["ending"] == "abandoned"
    verify(await world.database.read(archive.record, 1))


async def test_idling_and_returning_at_once_does_not_hold_up_the_game(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen", "vertretung an")
    bert = await world.account("Bert", "gehe winzig", "mitspielen", "starten")
    staller = to_act([anna, bert])
    for _ in range(2):  # a turn has two actions
        await world.clock.advance(120)
        assert stood_in(staller.state)
        await staller.do("fortsetzen")
    assert to_act([anna, bert]) is not staller


async def test_an_idler_who_ends_a_pause_at_the_table_has_their_seat_back(world):
    idler, other = await with_an_idler(world)
    await other.do("pause")
    await idler.do("fortsetzen")
    assert stood_in(other.state) == []


async def test_a_login_tells_of_a_stand_in_in_a_game_over_days(world):
    options = ("vertretung an", "uhr fern 1")
    anna = await world.account("Anna", "gehe eladin", "mitspielen", *options)
    await world.account("Bert", "gehe eladin", "mitspielen", "starten")
    name = "Anna" if anna.state["legal"] else "Bert"
    await world.clock.advance(DAY + 1)
    idler = await world.back(name)
    assert "In Partie 1 vertritt dich ein Bot" in idler.received.decode()
    await idler.do("wechsle 1")
    assert stood_in(idler.state) == []


async def test_the_warning_says_that_a_bot_will_take_over(world):
    anna = await world.person("Anna")
    await anna.type("gehe eladin", "mitspielen", "vertretung an")
    bert = await world.account("Bert", "gehe eladin", "mitspielen", "starten")
    while bert.state["legal"]:
        await bert.do(bert.state["legal"][0])
    await world.clock.advance(60)
    assert "Du hast noch 60 Sekunden, sonst vertritt dich ein Bot." in anna.read()
    assert bert.events("idle_warning")[0]["stand_in"] is True
