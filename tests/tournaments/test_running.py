"""From sign-up to the title."""

import sqlite3
from itertools import chain

import pytest
from msgspec.structs import replace

from tafelrunde.features.records import history, voiding
from tafelrunde.features.tournaments import queries as tournaments
from tafelrunde.features.tournaments import scoring
from tafelrunde.play.replay import Mismatch
from tafelrunde.play.verify import verify
from tafelrunde.store import archive
from tests.tournaments.club import NAMES, by_name, club, play_out, play_until, tournament
from tests.world import PASSWORD, settle


@pytest.mark.parametrize("count", range(2, 41))
async def test_everyone_plays_once_a_round_and_points_add_up(world, count):
    random = world.random
    random.seed(count)
    size, final = random.randint(2, 3), random.choice(["", "finale"])
    anna, *others = await club(world, min(count, 8), f"kessel 3 {final}", f"tisch {size}")
    if count > 8:
        await anna.do(f"turnier 1 bot {count - 8} leicht")
    await anna.do("turnier 1 tempo sofort", "turnier 1 start")
    for player in random.sample(others, min(2, len(others) - 1)):
        await (player.drop() if random.random() < 0.5 else player.do("turnier 1 raus"))
    await play_out(world, [anna, *others])

    stored = await world.database.read(tournaments.load, 1)
    assert (stored.round, stored.aborted) == (3 + bool(final), False)
    for number in (1, 2, 3):
        tables = [pairing.players for pairing in stored.pairings if pairing.round == number]
        seated = sorted(chain(*tables))
        assert seated == (list(range(count)) if number == 1 else stored.active)
        assert max(map(len, tables)) - min(map(len, tables)) <= 1
    total = sum(sum(scoring.scale(len(pairing.players))) for pairing in stored.pairings)
    assert sum(by_name(anna, "points").values()) == pytest.approx(total, abs=0.01 * count)
    assert sum(by_name(anna, "games").values()) == sum(len(p.players) for p in stored.pairings)


async def test_the_final_decides_and_the_title_stays(world):
    players = await club(world, 6, "kessel 1 finale Pokal", "tisch 3")
    await players[0].do("turnier 1 start")
    await play_out(world, players)
    rows = tournament(players[0])["standings"]
    assert [row["final"] is not None for row in rows] == [True] * 3 + [False] * 3
    await world.restart()
    winner = await world.back(rows[0]["name"], "statistik", "turnier 1", "turnier 1 partien")
    assert tournament(winner)["standings"] == rows
    title = {"id": 1, "name": "Pokal", "game": "kessel", "players": 6}
    assert winner.last("Game.Statistics")["titles"] == [title]


async def test_the_absent_get_a_stand_in_are_withdrawn_and_may_rejoin(world):
    anna, bert, cora = await club(world, 3, "kessel 4")
    await cora.drop()
    await anna.do("turnier 1 start")
    assert [p["name"] for p in anna.state["players"] if p["stand_in"]] == ["Cora"]
    await play_until(world, [anna, bert], lambda: tournament(anna)["round"] == 2)
    assert by_name(anna, "withdrawn") == {"Anna": False, "Bert": False, "Cora": True}
    assert by_name(anna, "points")["Cora"] == 1
    cora, dirk = (
        await world.back("Cora", "turnier 1 mit"),
        await world.account("Dirk", "turnier 1 mit"),
    )
    await play_until(world, [anna, bert], lambda: tournament(anna)["round"] == 3)
    assert sorted(chain(*(t["players"] for t in tournament(anna)["tables"]))) == list(NAMES)
    assert await (await world.account("Emil")).refusal("turnier 1 mit") == "game_running"
    await play_out(world, [anna, bert, cora, dirk])


async def test_a_round_does_not_wait_for_another_game_nor_stop_its_clock(world):
    anna, bert = await club(world, 2, "eladin 1")
    await bert.do("spiele kessel 1")
    await anna.do("turnier 1 start")
    assert (bert.state["id"], [p["stand_in"] for p in anna.state["players"]].count(True)) == (1, 1)
    assert await anna.refusal("pause") == "not_allowed"
    await bert.do("wechsle 2")
    assert not any(player["stand_in"] for player in anna.state["players"])
    assert any(world.app.tables.get(1).game.clock.deadlines)


@pytest.mark.parametrize("game", ["eladin", "druiden", "kessel"])
async def test_at_the_time_limit_the_position_decides(world, game):
    players = await club(world, 3, f"{game} 1", "zeit 1")
    await players[0].do("turnier 1 start")
    await world.play(players, 80 if game == "eladin" else 5)
    view = players[0].state["view"]
    await world.restart(downtime=3600)
    anna = await world.back("Anna")
    await world.clock.advance(59)
    assert anna.state["phase"] == "running"
    await world.clock.advance(1)
    record = await world.database.read(archive.record, 1)
    assert (record.ending, tournament(anna)["phase"]) == ("timeout", "over")
    verify(record)
    with pytest.raises(Mismatch, match="winners"):
        verify(replace(record, result=record.result | {"winners": [0, 1, 2]}))
    *others, last = by_name(anna, "points")
    assert last == next(p.name for p in record.players if p.seat == record.slow)
    if game == "kessel":
        assert list(by_name(anna, "points").values()) == [4, 4, 1]
    elif game == "eladin":
        covered = {player.name: sum(view["pieces"][player.seat]) for player in record.players}
        assert others == sorted(others, key=covered.get, reverse=True)


async def test_over_days_all_rounds_run_at_once(world):
    players = await club(world, 4, "kessel 3 fern finale")
    await players[0].do("turnier 1 start", "partien laufend")
    opponents = [game["opponents"] for game in players[0].last("Game.List")["games"]]
    assert sorted(opponents) == [["Bert"], ["Cora"], ["Dirk"]]
    await world.restart()
    players = [await world.back(name) for name in NAMES]
    for _ in range(100):
        for player in players:
            if await player.refusal("naechste") is None:
                await player.do("behalte")
    assert sorted(by_name(players[0], "games").values()) == [3, 3, 4, 4]
    assert tournament(players[0])["phase"] == "over"


async def test_a_series_keeps_its_table_and_its_seal(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen", "serie 3", "bot")
    gerd = await world.script("gast Gerd", "gehe winzig", "mitspielen")
    seal = gerd.state["commitment"]
    await gerd.do("starten")
    assert gerd.state["commitment"] == seal
    await play_out(world, [anna, gerd])
    assert by_name(gerd, "games") == {"Anna": 3, "Gerd": 3, "Bot-Gawan": 3}
    assert {state["room"] for state in gerd.messages("Game.State")} == {"winzig"}


@pytest.mark.parametrize("writes", range(1, 26, 2))
async def test_a_failing_disk_and_a_restart_at_any_write_count_each_game_once(
    world, writes, monkeypatch, caplog
):
    anna, *_ = await club(world, 1, "kessel 2", "bot 5", "tisch 2", "tempo sofort", "pause 0")
    commit, done = world.database._commit, []

    def dying(batch):
        done.extend(batch.changes)
        if len(done) > writes:
            raise sqlite3.OperationalError("gone")
        return commit(batch)

    monkeypatch.setattr(world.database, "_commit", dying)
    await anna.type("turnier 1 start", *["wuerfel", "behalte"] * 6)
    await world.restart()
    anna = await world.back("Anna")
    await play_out(world, [anna])
    await anna.do("turnier 1")
    assert set(by_name(anna, "games").values()) == {2}
    assert world.database.writer.execute("SELECT count(*) FROM games").fetchone() == (6,)
    caplog.clear()


async def test_a_stopped_game_is_a_tie_and_a_voided_one_gives_nothing(world):
    players = await club(world, 2)
    await players[0].do("turnier 1 start")
    await world.app.tables.get(1).stop("aborted")
    await settle()
    await play_until(world, players, lambda: tournament(players[0])["round"] == 2)
    assert by_name(players[0], "points") == {"Anna": 3, "Bert": 3}
    await players[1].do("aussteigen")
    await play_out(world, players)
    assert by_name(players[0], "points") == {"Anna": 8, "Bert": 4}
    plan = await world.database.read(voiding.plan, await world.database.read(history.summary, 2))
    await world.database.write(voiding.carry_out, plan)
    await players[1].do("turnier 1", "statistik")
    assert by_name(players[1], "points") == {"Anna": 3, "Bert": 3}
    assert len(players[1].last("Game.Statistics")["titles"]) == 0
    assert tournament(players[1])["winners"] == []  # no game of it has been played out


async def test_an_erased_organiser_leaves_no_name_and_no_gap(world, threads_on_the_disk):
    anna, *others = await club(world, 3)
    await anna.do("turnier 1 start")
    await play_until(world, [anna, *others], lambda: tournament(anna)["tables"][0]["over"])
    await anna.do("konto loeschen")
    await anna.type(PASSWORD)
    await play_out(world, others)
    assert by_name(others[0], "games") == {"Anonym-1": 1, "Bert": 2, "Cora": 2}
    assert tournament(others[0])["organiser"] == "Bert"
    assert "Anna" not in "".join(world.database.writer.iterdump())


async def test_an_aborted_one_lets_its_games_end_and_a_deserted_one_ends_early(world):
    players = await club(world, 2)
    await players[0].do("turnier 1 start")
    for player in reversed(players):
        await player.do("turnier 1 abbrechen")
    await world.play(players)
    await players[0].do("turnier neu kessel 5", "turnier 2 bot", "turnier 2 mit", "turnier 2 start")
    await players[0].drop()
    await play_out(world, [])
    ends = [await world.database.read(tournaments.load, id_) for id_ in (1, 2)]
    assert [(t.aborted, t.round) for t in ends] == [(True, 1), (False, 1)]


async def test_wrong_commands_name_their_cause(world):
    anna, bert = await club(world, 2, "eladin 2", "privat an", "einladen bert")
    guest = await world.script("gast")
    for player, line, code in (
        (guest, "turnier neu eladin 2", "account_needed"),
        (guest, "turnier 1 mit", "room_private"),
        (guest, "turnier 1 raus", "not_signed_up"),
        (bert, "turnier 1 mit", "already_signed_up"),
        (bert, "turnier 1 start", "not_host"),
        (bert, "turnier 1 tisch 3", "not_host"),
        (bert, "turnier 9", "no_tournament"),
        (bert, "turnier neu schach 2", "unknown_game"),
        (bert, "turnier neu eladin 11", "bad_argument"),
        (bert, "turnier neu eladin", "bad_argument"),
        (anna, "turnier 1 tisch 5", "bad_argument"),
        (anna, "turnier 1 bot 255", "table_full"),
        (anna, "turnier 1 vertretung aus", "not_allowed"),
        (anna, "turnier 1 uhr fern", "already_signed_up"),
        (anna, "turnier 1 tanze", "bad_argument"),
    ):
        assert await player.refusal(line) == code, line
    await anna.do("turnier neu merlins erben 1", "turnier neu kessel 1")
    assert await anna.refusal("turnier 2 start") == "too_few_players"
    assert await anna.refusal("turnier neu kessel 1") == "limit_reached"


async def test_the_page_fits_80_columns_or_speaks_in_sentences(world):
    players = await club(world, 13, "kessel 2 finale " + "W" * 30)
    await players[0].do("turnier 1 start")
    await play_until(world, players, lambda: tournament(players[0])["round"] == 2)
    reader = await world.person("Leser")
    page = await reader.type("turnier 1")
    assert max(map(len, page.splitlines())) < 80
    assert "Punkte  Partien" in page
    assert page.count(", läuft: ") == 5
    assert "  Platz 1: " in await reader.type("grafik aus", "turnier 1")
    assert "Du schaust zu" in await reader.type("wechsle 6")
