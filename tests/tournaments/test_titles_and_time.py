"""Titles that are earned, organisers who compete, and players who use up the time."""

import pytest

from tafelrunde.features.tournaments import queries
from tafelrunde.features.tournaments.steering import WHISTLE_SECONDS
from tafelrunde.play.edition import edition_of
from tafelrunde.play.match import Match
from tafelrunde.play.verify import verify
from tafelrunde.store import archive
from tests.tournaments.club import by_name, club, play_out, play_until, tournament
from tests.world import PASSWORD, to_act


def title_holders(world):
    return world.database.writer.execute("SELECT count(*) FROM titles").fetchone()[0]


@pytest.mark.parametrize("count", [2, 3])
async def test_a_title_needs_three_accounts_that_have_finished_a_game(world, count):
    players = await club(world, count, "kessel 2", "tisch 3")
    await players[0].do("turnier 1 start")
    await play_out(world, players)
    assert tournament(players[0])["winners"]
    assert bool(title_holders(world)) == (count == 3)


async def test_a_series_has_a_winner_and_gives_no_title(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen", "serie 2")
    others = [await world.account(name, "gehe winzig", "mitspielen") for name in ("Bert", "Cora")]
    await anna.do("starten")
    await play_out(world, [anna, *others])
    assert tournament(anna)["winners"] and not title_holders(world)


async def test_a_stored_title_outlasts_the_erasure_of_a_rival(world):
    players = await club(world, 2, "kessel 1")
    await players[0].do("turnier 1 start")
    await play_out(world, players)
    world.database.writer.execute("INSERT INTO titles VALUES (1, 1)")
    await players[1].type("konto loeschen", PASSWORD)
    assert len(queries.titles(world.database.writer, 1)) == 1


async def test_a_weekly_tournaments_name_is_reserved(world):
    weekly = {"name": "Freitagsrunde", "game": "kessel", "weekday": "friday", "time": "19:30"}
    await world.restart(tournaments=[weekly])
    anna = await world.account("Anna")
    assert await anna.refusal("turnier neu kessel 1 freitags-Runde!") == "bad_name"


async def test_an_organiser_who_competes_removes_no_rival_and_aborts_only_with_all(world):
    anna, bert, cora, dirk = await club(world, 4, "kessel 2", "tisch 2")
    await anna.do("turnier 1 start")
    assert await anna.refusal("turnier 1 raus Bert") == "not_allowed"
    await anna.do("turnier 1 abbrechen")
    assert by_name(bert, "withdrawn")["Anna"] and not tournament(bert)["aborted"]
    assert await anna.refusal("turnier 1 raus Bert") == "not_allowed"
    for player in (bert, cora, dirk):
        assert not tournament(bert)["aborted"]
        await player.do("turnier 1 abbrechen")
    assert tournament(bert)["aborted"]


async def test_the_whistle_ends_a_round_once_the_organisers_own_game_is_over(world):
    anna, *others = players = await club(world, 4, "kessel 1", "tisch 2", "uhr gemuetlich")
    await anna.do("turnier 1 start")
    assert tournament(anna)["round_ends"] == world.clock.unix_time() + 3600
    assert await anna.refusal("turnier 1 abpfiff") == "still_playing"
    await world.play([anna, *(p for p in others if p.state["id"] == anna.state["id"])])
    await anna.do("turnier 1 abpfiff")
    await world.clock.advance(WHISTLE_SECONDS - 1)
    assert tournament(anna)["phase"] == "running"
    await world.clock.advance(1)
    assert tournament(anna)["phase"] == "over"
    assert sorted(p.events("game_over")[-1]["ending"] for p in players)[2:] == ["timeout"] * 2


@pytest.mark.parametrize("restart", [False, True])
async def test_who_uses_up_the_round_ranks_last_however_well_they_stand(world, restart):
    players = await club(world, 2, "eladin 1", "zeit 9", "uhr gemuetlich")
    await players[0].do("turnier 1 start")
    (table,) = world.app.tables
    rules = table.game.rules

    def leader_is_to_act():
        ahead = max(table.game.seats, key=lambda s: rules.standing(table.game.match.state, s))
        tied = len({rules.standing(table.game.match.state, s) for s in table.game.seats}) == 1
        return table.game.seq > 30 and not tied and table.game.turn == (ahead,)

    await play_until(world, players, leader_is_to_act)
    slow = to_act(players).last("Char.Name")["name"]
    await world.clock.advance(420)
    if restart:
        await world.restart()
        players = [await world.back(name) for name in ("Anna", "Bert")]
    await world.clock.advance(180)
    assert by_name(players[0], "points")[slow] == 1
    record = archive.record(world.database.writer, 1)
    assert record.format == 2 and record.slow not in record.result["winners"]
    verify(record)


async def test_the_position_decides_merlins_erben_and_older_rules_still_tie(world):
    players = await club(world, 2, "druiden 1")
    await players[0].do("turnier 1 start")
    (table,) = world.app.tables
    await play_until(world, players, lambda: len(table.game.match.timed_out().winners) == 1)
    match = table.game.match
    older = edition_of(match.edition.module, 2, match.edition.settings_json)
    assert Match(older, b"", b"", match.state, 0, match.typed).timed_out().winners == ()


async def test_nobody_need_play_on_against_the_bot_of_one_who_gives_up(world):
    anna, bert = players = await club(world, 2, "eladin 1")
    await anna.do("turnier 1 start")
    await world.each_acts(players)
    await bert.do("aussteigen")
    assert tournament(anna)["winners"] == ["Anna"]
