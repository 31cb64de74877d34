"""Odd games, and interruptions at awkward moments."""

import pytest

from tafelrunde.features.tournaments import queries as tournaments
from tafelrunde.features.tournaments.model import FILLER
from tafelrunde.features.tournaments.seating import DROPOUT_SECONDS, TournamentSeating
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.store.database import StoreError
from tests.tinygame import Kessel
from tests.tournaments.club import NAMES, by_name, club, play_out, play_until, tournament
from tests.world import settle


def stand_ins(world):
    return [p.name for table in world.app.tables for p in table.game.players if p.stand_in]


@pytest.mark.parametrize(
    ("least", "most", "count", "fillers"), [(2, 2, 3, 2), (3, 3, 2, 3), (3, 3, 4, 4), (1, 2, 3, 2)]
)
async def test_fillers_make_up_the_numbers(world, monkeypatch, least, most, count, fillers):
    monkeypatch.setattr(Kessel, "min_players", least)
    monkeypatch.setattr(Kessel, "max_players", most)
    players = await club(world, count, "kessel 2 finale")
    await players[0].do("turnier 1 start")
    await play_out(world, players)
    stored = await world.database.read(tournaments.load, 1)
    assert {len(pairing.players) for pairing in stored.pairings} == {most}
    assert sum(pairing.players.count(FILLER) for pairing in stored.pairings) == fillers
    assert min(by_name(players[0], "games").values()) >= 2


@pytest.mark.parametrize(("moment", "games"), [("signup", None), ("game", 1), ("break", 1)])
async def test_a_kick_at_any_moment_leaves_the_others_playing(world, moment, games):
    anna, bert, _ = players = await club(world, 3)
    if moment != "signup":
        await anna.do("turnier 1 start")
    if moment == "break":
        await play_until(world, players, lambda: tournament(anna)["tables"][0]["over"])
    await world.app.parts[Eviction].evict(world.app.roster.online["cora"], "Ade.")
    if moment == "signup":
        await anna.do("turnier 1 start")
    await play_out(world, [anna, bert])
    assert [by_name(anna, "games").get(name) for name in NAMES[:3]] == [2, 2, games]


async def test_after_a_restart_in_a_break_the_absent_get_their_grace_and_no_more(world):
    anna, _ = players = await club(world, 2)
    await anna.do("turnier 1 start")
    await play_until(world, players, lambda: tournament(anna)["tables"][0]["over"])
    assert "Pause nach Runde 1 von 2" in await anna.type("turniere")
    await world.restart()
    await world.back("Anna")
    await world.clock.advance(world.app.config.current.idle.grace_seconds - 1)
    assert (len(world.app.tables), stand_ins(world)) == (1, [])
    await world.clock.advance(1)
    assert stand_ins(world) == ["Bert"]


async def test_each_lost_connection_gets_its_full_time(world):
    anna, bert = await club(world, 2)
    await anna.do("turnier 1 start")
    await bert.drop()
    await world.clock.advance(DROPOUT_SECONDS - 1)
    await (await world.back("Bert")).drop()
    await world.clock.advance(DROPOUT_SECONDS - 1)
    assert stand_ins(world) == []
    await world.clock.advance(1)
    assert stand_ins(world) == ["Bert"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_round_that_breaks_off_between_two_tables_goes_on(world, monkeypatch, restarts):
    players = await club(world, 4, "kessel 1", "tisch 2")
    call = TournamentSeating.begin_game

    async def only_the_first(self, tournament, index, edition):
        if index:
            raise StoreError("cannot read")
        await call(self, tournament, index, edition)

    with monkeypatch.context() as patch:
        patch.setattr(TournamentSeating, "begin_game", only_the_first)
        await players[0].do("turnier 1 start")
    if restarts:
        await world.restart()
        players = [await world.back(name) for name in NAMES]
    await world.clock.advance(5)
    assert len(world.app.tables) == 2
    await play_out(world, players)
    assert set(by_name(players[0], "games").values()) == {1}


async def test_a_paused_series_goes_on_after_a_restart(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen", "serie 2")
    bert = await world.account("Bert", "gehe winzig", "mitspielen", "starten", "pause")
    await anna.do("pause")
    await world.restart(downtime=600)
    await world.clock.advance(3600)
    anna, bert = [await world.back(name, "fortsetzen") for name in NAMES[:2]]
    await play_out(world, [anna, bert])
    assert by_name(anna, "games") == {"Anna": 2, "Bert": 2}


async def test_a_series_over_days_begins_all_its_games(world):
    anna = await world.account("Anna", "gehe winzig", "mitspielen", "uhr fern", "serie 3")
    bert = await world.account("Bert", "gehe winzig", "mitspielen", "starten")
    await settle()
    assert len(tournament(anna)["tables"]) == 3
    for player in [anna, bert] * 12:
        if await player.refusal("naechste") is None:
            await player.do("behalte")
    assert by_name(anna, "games") == {"Anna": 3, "Bert": 3}


async def test_another_number_of_days_keeps_the_stand_ins(world):
    await club(world, 1, "kessel 1 fern", "vertretung an", "uhr fern 5")
    options = world.app.parts[Tournaments].open[1].options
    assert (options.days, options.stand_in) == (5, True)
