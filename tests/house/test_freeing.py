"""With the collector off, whatever has ended is freed by reference counting."""

import gc
from collections import Counter

import pytest

from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.sessions.feed import Feed
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.table import Table
from tests.world import PASSWORD, settle

pytestmark = pytest.mark.usefixtures("collector_off")

KINDS = (Session, Feed, Player, Room, Table, RunningGame)


def census():
    return Counter(type(thing) for thing in gc.get_objects() if isinstance(thing, KINDS))


async def hang_up(*visitors):
    for visitor in visitors:
        await visitor.drop()
        del visitor.session  # as a transport lets go of its listener


async def whole_games(world):
    for game in ("kessel", "eladin", "druiden"):
        host = await world.script("gast", f"eroeffne {game}", "mitspielen", "bot", "starten")
        watcher = await world.connect(gmcp=True)
        await watcher.type("gast", f"gehe {host.last('Room.Info')['id']}", "sag hallo")
        await world.play([host])
        await host.do(f"partie {host.state['id']} ende", "zurueck", "revanche")
        await hang_up(host, watcher)


async def games_that_are_left(world):
    for last_words in ([], ["aussteigen"], ["automatik an"], ["aussteigen", "ende"]):
        host = await world.script("gast", "eroeffne kessel", "mitspielen", "bot", "starten")
        await host.type("behalte", "@9:9 wuerfel", "@1:0 wuerfel", "unsinn", *last_words)
        await hang_up(host)


async def logins_that_break_off(world):
    first = await world.person("Anna", "passwort", PASSWORD, "neues123", "anderes123")
    visitors = [first, await world.back("Anna", "passwort")]
    for lines in (["Anna", "falsch"], ["Anna"], ["Bert", "ja", "geheim123"], []):
        visitors.append(await world.connect())
        await visitors[-1].type(*lines)
    await hang_up(*visitors)


async def writes_that_fail(world):
    host = await world.script("gast", "eroeffne kessel", "mitspielen", "bot", "starten")
    world.fail_writes()
    await host.type("wuerfel", "aussteigen", "mitspielen")
    world.fail_writes(False)
    await hang_up(host)


async def games_that_sleep(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    await anna.do("fordere bert zu druiden fern", "suche eladin fern", "urlaub 2", "freund bert")
    await bert.do("annehmen", "sage hallo", "suche eladin fern", "post anna hallo", "zeit")
    await anna.type("naechste", "pause", "@1:1 unsinn", "@2:99 1", "wechsle 2", "halle")
    await anna.do("eroeffne kessel", "privat an", "mitspielen", "vertretung an", "bot", "starten")
    await world.clock.advance(600)
    await anna.type("fortsetzen", "pause", "wuerfel", "fortsetzen", "pause", "halle")
    await bert.type("wechsle 3", "fortsetzen 3", "halle", "suche kessel")
    world.fail_writes()
    await anna.type("fortsetzen 3", "aussteigen", "urlaub aus", "halle")
    world.fail_writes(False)
    await world.clock.advance(60)
    await bert.do("fordere anna zu kessel fern")
    await hang_up(anna)
    await bert.type("teile anna mit bis bald")
    await hang_up(bert)


@pytest.mark.parametrize(
    "visit",
    [whole_games, games_that_are_left, logins_that_break_off, writes_that_fail, games_that_sleep],
)
async def test_nothing_is_kept_of_past_connections_rooms_and_games(world, caplog, visit):
    before = census()
    await visit(world)
    await world.clock.advance(1000)
    await settle()
    caplog.clear()
    assert census() == before


async def test_play_leaves_no_cycles_of_any_kind(world):
    await whole_games(world)  # fills the caches
    await world.clock.advance(1000)
    gc.collect()
    await whole_games(world)
    await games_that_are_left(world)
    await world.clock.advance(1000)
    assert gc.collect() == 0
