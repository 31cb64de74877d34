"""What a client is told of a tournament, so that it offers nothing that would be refused."""

import pytest

from tests.tournaments.club import club, play_out, tournament

LINES = {"einladen": "einladen dirk", "mit": "mit", "raus": "raus", "start": "start"}
LINES |= {"abpfiff": "abpfiff", "ablehnen": "ablehnen", "bot": "bot", "tisch": "tisch 2"}


async def actions(world, player):
    await player.do("verfolge an", "turnier 1")
    await world.clock.advance(1)
    return player.last("Game.TournamentActions")


@pytest.mark.parametrize("word", LINES)
@pytest.mark.parametrize("started", [False, True], ids=["signup", "running"])
async def test_a_word_is_offered_just_if_it_would_work(world, word, started):
    anna, bert, _ = await club(world, 3)
    await world.account("Dirk")
    await anna.do(*["turnier 1 start"] * started)
    for player in (bert, await world.account("Emil"), anna):
        offered = word in (await actions(world, player))["allowed"]
        assert offered == (await player.refusal(f"turnier 1 {LINES[word]}") is None)


async def test_an_invitation_waits_until_it_is_declined(world):
    (anna,) = await club(world, 1, "kessel 1", "privat an")
    await (await world.account("Bert")).drop()
    await anna.do("turnier 1 einladen bert")
    await world.restart()
    anna, bert = await world.back("Anna"), await world.back("Bert", "turniere")
    assert bert.last("Game.Tournaments")["tournaments"][0]["invited_by"] == "Anna"
    await bert.do("turnier 1 ablehnen", "turniere")
    assert bert.last("Game.Tournaments")["tournaments"][0]["invited_by"] is None
    assert anna.last("Notice") == {"type": "declined", "name": "Bert", "what": "tournament"}
    await bert.do("turnier 1 mit")


async def test_every_rounds_results_add_up_to_the_standings(world):
    players = await club(world, 4, "kessel 2", "tisch 2")
    await players[0].do("turnier 1 start")
    await play_out(world, players)
    await players[0].do("turnier 1 partien")
    tables = players[0].last("Game.Rounds")["tables"]
    assert [table["round"] for table in tables] == [1, 1, 2, 2]
    for row in tournament(players[0])["standings"]:
        own = [
            t["points"][t["players"].index(row["name"])]
            for t in tables
            if row["name"] in t["players"]
        ]
        assert sum(own) == row["points"]
