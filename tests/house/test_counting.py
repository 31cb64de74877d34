"""For whom a game counts is settled before anyone can know how it stands."""

import pytest

from tafelrunde.house.tables import checkpoint
from tafelrunde.store import careers, standings
from tests.world import PASSWORD, World, to_act


def games_of(world, account):
    return sum(c.games for c in careers.of(world.database.writer, account).values())


async def with_stand_ins(world, room="eladin", names=("Anna", "Bert")):
    players = [await world.account(name, f"gehe {room}", "mitspielen") for name in names]
    await players[0].do("vertretung an", "tempo sofort", "starten")
    return players


async def test_who_lets_the_stand_in_begin_gets_nothing_by_returning(world):
    anna, bert = await with_stand_ins(world)
    (table,) = world.app.tables
    await table.remove("account 2", "idle")
    await world.play([anna], 30)
    await bert.do("fortsetzen")
    await world.play([anna, bert])
    assert (games_of(world, 1), games_of(world, 2)) == (1, 0)
    await bert.do("partien Anna")
    assert [p["counts"] for p in bert.last("Game.Archive")["games"][0]["players"]] == [True, False]
    assert (bert.last("Game.Score")["ahead"], bert.last("Game.Score")["behind"]) == (0, 0)


async def test_automatik_for_the_first_turn_makes_a_game_count(world):
    anna, bert = await with_stand_ins(world)
    await bert.do("automatik an")
    while not {0, 1} <= {event["seat"] // 2 for event in anna.events("rolled")}:
        await world.play([anna], 1)
    await bert.do("aussteigen")
    await world.play([anna])
    assert careers.of(world.database.writer, 2)["eladin"].left == 1


@pytest.mark.parametrize("clock", ["standard", "fern"])
async def test_a_game_in_which_nobody_has_acted_counts_for_nobody(world, clock):
    anna = await world.account("Anna", "gehe druiden", "mitspielen", f"uhr {clock}")
    await world.account("Bert", "gehe druiden", "mitspielen", "starten", "aussteigen")
    assert anna.state["phase"] == "over"
    assert (games_of(world, 1), games_of(world, 2)) == (0, 0)


async def test_a_game_over_days_counts_from_its_start(world):
    anna = await world.account("Anna", "gehe druiden", "mitspielen", "uhr fern")
    bert = await world.account("Bert", "gehe druiden", "mitspielen", "starten")
    first = to_act([anna, bert])
    await world.play([anna, bert], 1)
    await (bert if first is anna else anna).do("aussteigen")
    assert (games_of(world, 1), games_of(world, 2)) == (1, 1)


@pytest.mark.parametrize(("words", "games"), [((), 1), (("revanche",), 2), (("mitspielen",), 2)])
async def test_a_rematch_counts_only_for_those_who_agree(world, words, games):
    anna, bert = players = await world.game()
    await world.play(players)
    await anna.do("revanche")
    await bert.do("automatik an", *words)
    await anna.do("starten")
    await world.play(players)
    assert (games_of(world, 1), games_of(world, 2)) == (2, games)


async def test_erasing_an_account_in_mid_game_takes_nothing_from_the_others(tmp_path):
    async def rating_after(*leaving):
        (folder := tmp_path / leaving[0]).mkdir()
        world = await World(folder).start()
        anna, bert = players = await world.game("winzig")
        await world.play(players)
        await anna.do("mitspielen", "vertretung an")
        await bert.do("mitspielen", "starten")
        await world.each_acts(players)
        await bert.do("aussteigen")
        await bert.type(*leaving)
        await world.play([anna])
        skills = standings.skills(world.database.writer, "kessel", [1])
        await world.stop()
        return skills

    assert await rating_after("konto loeschen", PASSWORD) == await rating_after("halle")


async def test_no_deadline_runs_while_a_game_cannot_be_loaded(world, monkeypatch, caplog):
    await world.account("Anna", "gehe winzig", "mitspielen", "uhr fern 1")
    await world.account("Bert", "gehe winzig", "mitspielen", "starten")
    await world.clock.advance(20 * 3600)  # past the reminder
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "restore", lambda stored: 1 / 0)
        await world.restart()
        await world.clock.advance(30 * 3600)
    await world.clock.advance(20 * 3600)
    anna = await world.back("Anna", "wechsle 1")
    assert len(anna.state["players"]) == 2
    caplog.clear()


async def test_a_winner_is_told_why_a_game_without_a_move_does_not_count(world):
    anna = await world.person("Anna", "breite aus", "gehe eladin", "mitspielen")
    await world.account("Bert", "gehe eladin", "mitspielen", "starten", "aussteigen")
    assert "wenn überhaupt gezogen wurde" in " ".join(anna.read().split())
