import random

import pytest
from openskill.models import PlackettLuce

from tafelrunde.features.records import queries as records_queries
from tafelrunde.game import Result
from tafelrunde.store import archive, careers, standings
from tafelrunde.store.database import StoreError
from tafelrunde.store.placings import Placing, placing_of
from tafelrunde.store.ratings import Skill, after_game
from tests.records.ledger import board, ratings, rows


async def test_a_played_game_is_on_the_list_after_a_restart(world):
    players = await world.game("winzig", bots=1)
    await world.play(players)
    result, seated = players[0].state["result"], players[0].state["players"]
    await world.restart()
    entries = (await board(await world.back("Anna"), "kessel"))["entries"]
    assert {e["name"]: (e["points"], e["games"], e["wins"]) for e in entries} == {
        p["name"]: (result["points"][p["seat"]], 1, p["seat"] in result["winners"])
        for p in seated
        if not p["bot"]
    }


async def test_a_game_counts_once(ledger, anna):
    archive.finish(ledger.db, ledger.file({"Anna": 37, "Bert": 6}))
    assert rows((await board(anna))["entries"]) == [(1, "Anna", 37, 1, 1), (2, "Bert", 6, 1, 0)]
    assert careers.of(ledger.db, ledger.account("Anna"))["eladin"].games == 1


async def test_a_fault_in_the_crediting_leaves_nothing_behind(world, ledger, monkeypatch, caplog):
    game = ledger.game({"Anna": 37, "Bert": 6})
    monkeypatch.setattr("tafelrunde.store.ratings.after_game", lambda *_: 1 / 0)
    with pytest.raises(StoreError):
        await world.database.write(archive.finish, game)
    caplog.clear()
    for table in ("games", "participations", "careers", "standings", "scores"):
        assert not ledger.db.execute(f"SELECT * FROM {table}").fetchall()


async def test_bots_and_guests_cannot_be_farmed_and_are_on_no_list(ledger, anna):
    ledger.file({"Anna": 37, "Gast1": 3, "Bot": 9})
    ledger.file({"Gast1": 37, "Bot": 9})
    shown = await board(anna)
    assert (shown["entries"], rows(shown["solo"])) == ([], [(1, "Anna", 37, 1, 1)])
    assert await ratings(anna) == {}


async def test_a_leaver_has_a_game_no_points_and_last_place(world):
    anna, bert = await world.game("eladin")
    await world.each_acts([anna, bert])
    await anna.do("aussteigen")
    entries = {e["name"]: e for e in (await board(bert))["entries"]}
    assert rows([entries["Anna"], entries["Bert"]]) == [(1, "Anna", 0, 1, 0), (1, "Bert", 0, 1, 1)]
    assert entries["Anna"]["rating"] < 1000 < entries["Bert"]["rating"]


@pytest.mark.parametrize("ending", ["aborted", "failed"])
async def test_a_stopped_game_counts_for_nobody_but_is_listed(ledger, anna, ending):
    ledger.file({"Anna": 9, "Bert": 3}, ending=ending)
    assert (await board(anna))["entries"] == []
    await anna.do("statistik", "partien")
    assert anna.last("Game.Statistics")["games"] == []
    assert [game["ending"] for game in anna.last("Game.Archive")["games"]] == [ending]


async def test_an_abandoned_game_is_lost_by_all_and_moves_no_rating(world):
    anna, bert = await world.game("eladin", bots=2)
    await world.each_acts([anna, bert])
    await anna.do("aussteigen")
    await bert.do("aussteigen")
    assert anna.events("game_over")[0]["ending"] == "abandoned"
    assert rows((await board(anna))["entries"]) == [(1, "Anna", 0, 1, 0), (1, "Bert", 0, 1, 0)]
    assert await ratings(anna) == {}


async def test_an_account_deleted_during_the_game_is_skipped(ledger, anna):
    game = ledger.game({"Anna": 37, "Bert": 6})
    ledger.db.execute("DELETE FROM accounts WHERE name = 'Bert'")
    ledger.account("Bert")  # a namesake inherits nothing
    archive.finish(ledger.db, game)
    assert rows((await board(anna))["entries"]) == [(1, "Anna", 37, 1, 1)]
    assert await ratings(anna) == {"Anna": 1138}


@pytest.mark.parametrize(
    ("winners", "scores", "places"),
    [
        ((0,), (37, 6, 6, 0), [1, 2, 2, 4]),
        ((1,), (50, 10, 20), [2, 1, 3]),
        ((0, 2), (5, 9, 7), [1, 3, 1]),
        ((1,), (None, 3, -40, None), [3, 1, 2, 3]),
        ((), (None, 0, 3), [3, 2, 1]),
    ],
)
def test_places(winners, scores, places):
    result = Result(winners, scores, scores)
    assert [placing_of(result, seat).place for seat in range(len(scores))] == places


async def test_ratings_are_openskills_and_ignore_bots_and_guests(ledger, anna):
    ledger.file({"Bot": 37, "Anna": 9, "Gast1": 6, "Bert": 3})
    ledger.file({"Anna": 3, "Bert": 37, "Carl": 3})
    model = PlackettLuce()
    first, second = model.rate([[model.rating()], [model.rating()]], ranks=[1, 2])
    teams = model.rate([first, second, [model.rating()]], ranks=[2, 1, 2])
    expected = [round(1000 + 40 * player.ordinal()) for (player,) in teams]
    assert await ratings(anna) == dict(zip(("Anna", "Bert", "Carl"), expected, strict=True))


async def test_winners_are_rated_first_and_alike_whatever_they_scored(ledger, anna):
    ledger.file({"Anna": 3, "Bert": 6, "Carl": 9}, winners=["Anna", "Bert"])
    rated = await ratings(anna)
    assert rated["Anna"] == rated["Bert"] > rated["Carl"]


def test_leaving_never_raises_a_rating():
    skills = [Skill(45, 2), Skill(), Skill(40, 2)]
    won, lost = Placing(1, True, False, 0), Placing(2, False, False, 0)
    left = Placing(2, False, True, 0)
    assert after_game(skills, [won, lost, lost])[1].rating > 1000
    assert after_game(skills, [won, left, left])[1].rating == 1000


async def test_points_can_be_adjusted(ledger, anna):
    ledger.file({"Anna": 37, "Bert": 6})
    bert = ledger.account("Bert")
    assert standings.adjust_points(ledger.db, "eladin", bert, 40, relative=True, solo=False) == 46
    assert standings.adjust_points(ledger.db, "eladin", bert, 9, relative=True, solo=True) == 9
    assert standings.adjust_points(ledger.db, "eladin", bert, 5, relative=False, solo=True) == 5
    shown = await board(anna)
    assert rows(shown["entries"]) == [(1, "Bert", 46, 1, 0), (2, "Anna", 37, 1, 1)]
    assert rows(shown["solo"]) == [(1, "Bert", 5, 0, 0)]
    with pytest.raises(LookupError):
        standings.adjust_points(ledger.db, "eladin", 999, 5, relative=False, solo=True)


async def test_a_reset_empties_one_games_lists_and_keeps_its_records(ledger, anna):
    for game in ("eladin", "druiden"):
        ledger.file({"Anna": 37, "Bert": 6}, game=game)
        ledger.file({"Anna": 37, "Bot": 6}, game=game)
    first_ratings = await ratings(anna)
    standings.reset(ledger.db, "eladin")
    for view in ("eladin", "eladin monat", "eladin wertung"):
        shown = await board(anna, view)
        assert shown["entries"] == shown["solo"] == []
    assert len((await board(anna, "druiden"))["entries"]) == 2
    await anna.do("partien")
    assert len(anna.last("Game.Archive")["games"]) == 4
    ledger.file({"Anna": 37, "Bert": 6})
    assert await ratings(anna) == first_ratings


async def test_a_forgotten_account_is_gone_from_all_but_the_records(ledger, anna):
    game = ledger.file({"Anna": 6, "Bert": 37})
    bert, record = ledger.account("Bert"), archive.record(ledger.db, game.setup.id)
    records_queries.delete(ledger.db, bert)
    ledger.db.execute("DELETE FROM accounts WHERE id = ?", (bert,))
    assert not ledger.db.execute("PRAGMA foreign_key_check").fetchall()
    assert rows((await board(anna))["entries"]) == [(1, "Anna", 6, 1, 0)]
    assert archive.record(ledger.db, game.setup.id) == record


async def test_ranks_stay_true_through_any_changes(ledger):
    chance, db = random.Random(6), ledger.db
    names = [f"Spieler{index}" for index in range(15)]
    for step in range(300):
        account = ledger.account(chance.choice(names))
        if step == 100:
            standings.reset(db, "eladin")
        elif step % 17 == 0:
            records_queries.delete(db, account)
        elif step % 5 == 0:
            points, relative = chance.randint(-3, 9), chance.random() < 0.5
            standings.adjust_points(db, "eladin", account, points, relative=relative, solo=False)
        else:
            seated = chance.sample(names, chance.randint(1, 4))
            ledger.file({name: chance.choice([None, 0, 1, 2]) for name in seated})
        counted = "SELECT game, list, score, count(*) FROM standings GROUP BY 1, 2, 3"
        assert set(db.execute("SELECT * FROM scores")) == set(db.execute(counted))
    entries = records_queries.top(db, "eladin", standings.MAIN, len(names), None)
    assert len(entries) > 10
    for entry in entries:
        assert entry.rank == 1 + sum(other.points > entry.points for other in entries)
