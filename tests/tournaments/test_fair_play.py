"""Nobody gets a title cheaply, or spoils a tournament or the server for others."""

import gc

import pytest

from tafelrunde.features.tournaments import admission, entries
from tafelrunde.features.tournaments.notifier import GATHERING_SECONDS
from tafelrunde.house.sessions.erasure import Eraser
from tests.tournaments.club import by_name, club, play_out, play_until, tournament


@pytest.mark.parametrize(("leaver", "wins"), [(0, 0), (1, 1)])
async def test_a_leader_cannot_end_it_and_keep_the_win(world, leaver, wins):
    players = await club(world, 2, "kessel 5")
    await players[0].do("turnier 1 start")
    await world.each_acts(players)
    await players[1].do("aussteigen")
    assert await players[0].refusal("turnier 1 raus bert") == "not_allowed"
    await players[leaver].do("turnier 1 raus")
    await play_until(world, players, lambda: tournament(players[0])["tables"][0]["over"])
    await players[1 - leaver].type("turnier 1 mit")
    await play_out(world, players)
    await players[0].do("statistik")
    assert by_name(players[0], "points") == {"Anna": 5, "Bert": 1}
    assert tournament(players[0])["winners"] == ["Anna"] * wins
    assert len(players[0].last("Game.Statistics")["titles"]) == 0  # a field of two


@pytest.mark.parametrize("rounds", [1, 3])
async def test_if_all_stay_away_nobody_wins(world, rounds):
    anna, *others = await club(world, 3, f"kessel {rounds}")
    await anna.do("turnier 1 raus")
    for player in others:
        await player.drop()
    await anna.do("turnier 1 start")
    await play_out(world, [])
    assert (tournament(anna)["round"], tournament(anna)["winners"]) == (1, [])


async def test_whoever_is_sent_away_needs_an_invitation_and_an_early_one_counts(world):
    anna, bert = await club(world, 2)
    cora = await world.account("Cora")
    await anna.do("turnier 1 raus bert")
    assert await bert.refusal("turnier 1 mit") == "not_allowed"
    assert "meldest du dich an" not in await bert.type("turnier 1")
    await anna.do("turnier 1 einladen bert cora", "turnier 1 privat an")
    await bert.do("turnier 1 mit")
    await cora.do("turnier 1 mit")


async def test_a_series_is_closed_and_its_host_sends_nobody_away(world):
    anna = await world.account(
        "Anna", "eroeffne kessel", "privat an", "mitspielen", "serie 3", "bot"
    )
    bert = await world.account("Bert")
    await anna.do("starten")
    await bert.do("turniere")
    assert bert.last("Game.Tournaments")["tournaments"] == []
    assert await bert.refusal("turnier 1 mit") == "room_private"
    assert await anna.refusal("turnier 1 einladen bert") == "room_private"
    assert await anna.refusal("turnier 1 raus bot-gawan") == "not_allowed"
    await play_out(world, [anna])
    assert len({state["room"] for state in anna.messages("Game.State")}) == 1


async def test_ignoring_and_muting_hold(world):
    anna, bert = await club(world, 2)
    cora = await world.account("Cora", "ignoriere anna", "turniere")
    await bert.do("ignoriere anna", "turniere")
    assert [len(p.last("Game.Tournaments")["tournaments"]) for p in (bert, cora)] == [1, 0]
    await anna.do("ignoriere cora")
    assert await cora.refusal("turnier 1 mit") == "ignored"
    await world.app.sanctions.impose("mute", "cora")
    assert await cora.refusal("turnier neu kessel 1") == "muted"


@pytest.mark.parametrize("name", ["x) ist abgebrochen. (y", "x\N{FULLWIDTH RIGHT PARENTHESIS} y"])
async def test_a_name_cannot_pass_for_the_servers_words(world, name):
    anna = await world.account("Anna", "turnier neu kessel 1 Jürgens Pokal '27")
    assert await anna.refusal(f"turnier neu kessel 1 {name}") == "bad_name"


async def test_guests_who_have_gone_keep_their_name_but_fill_no_tournament(world, monkeypatch):
    for module in (admission, entries):
        monkeypatch.setattr(module, "MOST_PLAYERS", 2)
    await club(world, 1)
    await (await world.script("gast Gerd", "turnier 1 mit")).drop()
    assert await (await world.script("gast Gerd")).refusal("turnier 1 mit") == "name_taken"
    bert = await world.account("Bert", "turnier 1 mit")
    assert [*by_name(bert, "rank")] == ["Anna", "Bert"]
    assert await (await world.account("Cora")).refusal("turnier 1 mit") == "table_full"


async def test_erasure_reaches_a_chosen_name_and_a_guest_who_has_gone(world, threads_on_the_disk):
    _, bert = await club(world, 2, "kessel 1 Annas Pokal")
    await (await world.script("gast Gerd", "turnier 1 mit")).drop()
    for name in ("Gerd", "Anna"):
        await world.app.parts[Eraser].erase(name, "Ade.")
    assert "Du leitest jetzt Turnier 1." in bert.read()
    await bert.do("turnier 1")
    assert [*by_name(bert, "rank")] == ["Bert"]
    assert "Anna" not in "".join(world.database.writer.iterdump())


async def test_a_crowd_hears_of_many_changes_at_once(world):
    anna, bert = await club(world, 2, "kessel 1", "bot 40")
    await world.clock.advance(GATHERING_SECONDS)
    before = len(anna.messages("Game.Tournament"))
    await bert.do(*["turnier 1 raus", "turnier 1 mit"] * 3, "turnier 1 raus")
    assert "Bert" not in by_name(bert, "rank")
    await world.clock.advance(GATHERING_SECONDS)
    assert anna.messages("Game.Tournament")[before:] == [tournament(bert)]


async def test_tables_of_bots_ask_the_worker_one_at_a_time(world):
    (anna,) = await club(world, 1, "kessel 1 fern", "bot 19")
    world.thinking.hold()
    await anna.do("turnier 1 start")
    assert len(world.thinking.held) == 1
    world.thinking.release()


async def test_it_leaves_no_cycle(world, collector_off):
    """With guests, since the rating library makes cycles of its own."""
    players = await club(world, 1, "kessel 2 finale", "zeit 5")
    players += [await world.script("gast", "turnier 1 mit") for _ in range(2)]
    gc.collect()
    await players[1].type("turnier 1 start", "turnier 1 mit", "turnier 1")
    await players[0].do("turnier 1 start")
    await play_out(world, players)
    assert gc.collect() == 0
