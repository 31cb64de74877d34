"""Nobody is dragged into a rated game, lists cannot be farmed, and a game can be voided."""

import random

import pytest

from tafelrunde.features.records import history, voiding
from tafelrunde.play.verify import verify
from tafelrunde.store import archive, standings
from tests import tinygame
from tests.records.ledger import board, ratings, rows


@pytest.mark.parametrize("way_out", ["aussteigen", "idle"])
async def test_a_game_does_not_count_for_one_who_is_gone_before_their_first_turn(world, way_out):
    anna, bert = await world.game("winzig")
    while anna.state["legal"]:
        await anna.do("wuerfel")
    await (world.clock.advance(120) if way_out == "idle" else bert.do("aussteigen"))
    lists = await board(anna, "kessel")
    assert (lists["entries"], [entry["name"] for entry in lists["solo"]]) == ([], ["Anna"])
    await bert.do("statistik", "partien")
    assert bert.last("Game.Statistics")["games"] == []
    assert len(bert.last("Game.Archive")["games"]) == 1


async def test_two_accounts_that_play_on_stay_on_the_main_list(world):
    anna, bert, cora = await world.game("winzig", ("Anna", "Bert", "Cora"))
    await cora.do("aussteigen")
    await world.play([anna, bert])
    assert {entry["name"] for entry in (await board(anna, "kessel"))["entries"]} == {"Anna", "Bert"}


@pytest.mark.parametrize(("typed", "conceded"), [(9, False), (10, True)])
async def test_leaving_is_conceding_after_ten_typed_actions(world, monkeypatch, typed, conceded):
    calls = []

    def concede(rules, *args):
        calls.append(args)
        return rules.remove(*args)

    monkeypatch.setattr(tinygame.Rules, "concede", concede)
    room = {"id": "lang", "name": "Lang", "game": "tests.tinygame", "settings": {"turns": 50}}
    await world.restart(rooms=[room])
    anna = await world.account("Anna", "automatik an", "gehe lang", "mitspielen", "bot", "starten")
    for _ in range(typed):
        await world.clock.advance(5)
        await anna.do("behalte")
    await world.restart()  # the count survives, through a checkpoint too
    await world.back("Anna", "aussteigen")
    record = await world.database.read(archive.record, 1)
    verify(record)
    assert len(calls) == 2 * conceded  # in play, and in `verify`
    assert sum(action.by == "automatik" for action in record.actions) == typed + (
        record.actions[-2].by is not None
    )


async def test_ten_games_a_day_count_against_one_opponent(world, ledger):
    for _ in range(10):
        ledger.file({"Anna": 37, "Bert": 3})
    guest = await world.script("gast")
    before = await ratings(guest)
    ledger.file({"Anna": 37, "Bert": 3})
    lists = await board(guest)
    assert rows(lists["entries"]) == [(1, "Anna", 370, 10, 10), (2, "Bert", 30, 10, 0)]
    assert rows(lists["solo"]) == [(1, "Anna", 37, 1, 1), (2, "Bert", 3, 1, 0)]
    assert await ratings(guest) == before
    await world.clock.advance(86400)
    ledger.file({"Anna": 37, "Bert": 3})
    assert rows((await board(await world.script("gast")))["entries"])[0] == (1, "Anna", 407, 11, 11)


async def test_a_fresh_opponent_gives_no_rating_from_a_used_up_one(world, ledger):
    for _ in range(10):
        ledger.file({"Anna": 37, "Bert": 3})
        ledger.file({"Cora": 37, "Dirk": 3})
    ledger.file({"Anna": 37, "Bert": 3, "Emil": 0})
    ledger.file({"Cora": 37, "Fred": 0})
    rated = await ratings(await world.script("gast"))
    assert rated["Anna"] == rated["Cora"]


async def test_only_one_game_a_day_that_the_other_left_counts_and_both_are_told(world):
    anna, bert = players = await world.game("winzig")
    dora = await world.person("Dora", "gehe winzig")
    seen = []
    for _ in range(2):
        await world.each_acts(players)
        await bert.do("aussteigen")
        entries = (await board(anna, "kessel wertung"))["entries"]
        seen.append({entry["name"]: entry["rating"] for entry in entries})
        await anna.do("revanche")
        await bert.do("mitspielen", "starten")
    assert seen[1]["Anna"] == seen[0]["Anna"]
    assert seen[1]["Bert"] < seen[0]["Bert"]
    lists = await board(anna, "kessel")
    assert (lists["entries"][0]["wins"], lists["solo"][0]["wins"]) == (1, 1)
    for visitor in (anna, bert, dora):
        assert visitor.received.count("Für Anna zählt diese Partie nur".encode()) == 1


async def test_only_accounts_are_shown_as_getting_points(world):
    watcher = await world.person("Dora", "gehe winzig")
    await world.play(await world.game("winzig", ["Anna"], bots=1))
    (line,) = (row for row in watcher.read().splitlines() if "Solo-Liste" in row)
    assert ("Anna" in line, "Bot" in line) == (True, False)


def lists_of(db, game):
    query = "SELECT account, list, score, games, wins, mu, sigma FROM standings WHERE game = ?"
    return db.execute(query, (game,)).fetchall()


@pytest.mark.parametrize("seed", range(5))
async def test_voiding_leaves_the_lists_as_if_the_game_had_never_been(ledger, seed):
    chance, names = random.Random(seed), ["Anna", "Bert", "Cora", "Dirk", "Emil", "Bot"]
    voided = chance.sample(range(12), 2)
    plans = []
    for index in range(12):
        scores = {name: chance.randrange(40) for name in chance.sample(names, chance.randint(2, 4))}
        game = ledger.file(scores)
        if index not in voided:
            ledger.file(scores, game="druiden")
        elif not plans:  # planned now and carried out later, so that it has to catch up
            plans.append(voiding.plan(ledger.db, history.summary(ledger.db, game.setup.id)))
        else:
            later = game.setup.id
        ledger.world.clock.time += 86400
    voiding.carry_out(ledger.db, plans[0])
    voiding.carry_out(ledger.db, voiding.plan(ledger.db, history.summary(ledger.db, later)))
    assert lists_of(ledger.db, "eladin") == lists_of(ledger.db, "druiden")


async def test_voiding_after_a_reset_takes_nothing_from_newer_games(ledger):
    old = ledger.file({"Anna": 37, "Bert": 3})
    standings.reset(ledger.db, "eladin")
    ledger.file({"Anna": 37, "Bert": 3})
    before = lists_of(ledger.db, "eladin")
    voiding.carry_out(ledger.db, voiding.plan(ledger.db, history.summary(ledger.db, old.setup.id)))
    assert lists_of(ledger.db, "eladin") == before
