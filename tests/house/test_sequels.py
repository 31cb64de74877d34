"""Terms of seeks and challenges, and what keeps games over days moving."""

import pytest

from tests.world import to_act

DAY = 86400


@pytest.fixture
async def pair(world):
    return await world.account("Anna"), await world.account("Bert")


@pytest.mark.parametrize(
    ("words", "terms", "said"),
    [
        ("fern 7", ("fern", 7, True), "als Fernpartie (7 Tage je Zug)"),
        ("ungewertet fern 1 tag", ("fern", 1, False), "(1 Tag je Zug, ungewertet)"),
        ("schnell", ("schnell", None, True), "(30 Sekunden je Zug)"),
        ("gemütlich", ("gemuetlich", None, True), "(10 Minuten je Zug)"),
    ],
)
async def test_a_challenge_shows_its_terms_and_is_played_on_them(world, pair, words, terms, said):
    await pair[0].do(f"fordere bert zu eladin {words}")
    await world.restart()
    anna, bert = await world.back("Anna"), await world.back("Bert")
    assert tuple(bert.last("Game.Challenge")["terms"].values()) == terms
    assert said in bert.last("Offer")["text"]
    await bert.do("ja", "tisch")
    options = bert.last("Game.Options")
    assert (options["clock"], options["days"], options["rated"]) == terms
    assert anna.last("Game.Challenge")["status"] == "accepted"


async def test_seeks_meet_only_on_the_same_terms(pair):
    anna, bert = pair
    await anna.do("suche eladin 2 fern 7 ungewertet")
    await bert.do("suche eladin fern 2")
    assert [seek["players"] for seek in bert.last("Game.Seeks")["seeks"]] == [2, 2]
    await bert.do(next(n["join"] for n in bert.messages("Notice") if n["type"] == "seek_pinned"))
    assert bert.state["phase"] == "running"
    for words in ("fern 15", "fern 0", "schnell fern"):
        assert await anna.refusal(f"suche eladin {words}") == "bad_argument"


async def start(pair, terms="eladin fern"):
    await pair[0].do(f"fordere bert zu {terms}")
    await pair[1].do("annehmen")
    await pair[0].do(f"wechsle {pair[1].state['id']}")


async def test_ja_answers_a_challenge_in_a_parked_game_even_after_a_move(world, pair):
    await start(pair)
    mover = to_act(pair)
    await world.account("Cora", f"fordere {mover.last('Char.Name')['name']} zu kessel fern")
    await world.play([mover], 1)
    await mover.do("ja")
    assert mover.last("Game.Challenge")["status"] == "accepted"


async def test_ja_and_nein_answer_a_pause(pair):
    anna, bert = pair
    await start(pair, "eladin")
    await anna.do("pause")
    assert await anna.refusal("ja") == "unknown_command"
    await bert.do("nein")
    await anna.do("pause")
    await bert.do("ja")
    assert (len(anna.events("pause_declined")), anna.state["paused"]) == (1, True)
    await anna.do("fortsetzen")
    assert anna.events("game_resumed")[0]["undecided"] == [bert.state["you"]]


async def test_a_rematch_over_days_is_a_challenge_on_the_same_terms(world, pair):
    anna, bert = pair
    await anna.do(
        "eroeffne eladin", "privat an", "einladen bert", "mitspielen", "uhr fern 5", "bot"
    )
    await bert.do("ja", "mitspielen", "starten", "aussteigen", "ende")
    await anna.do("aussteigen", "revanche", "ende")
    await world.restart(DAY)
    bert = await world.back("Bert", "revanche 1", "tisch")
    assert bert.last("Game.Options")["days"] == 5
    assert [player["bot"] for player in bert.state["players"]] == [False, False, True]
    cora = await world.account("Cora")
    assert await cora.refusal(f"wechsle {bert.state['id']}") == "room_private"
    assert await cora.refusal("revanche 1") == "no_game"


async def test_naechste_goes_round(world, pair):
    anna, bert = pair
    for _ in range(3):
        await start(pair)
        while bert.state["legal"]:
            await world.play([bert], 1)
    visited = []
    for _ in range(4):
        await anna.do("naechste")
        visited.append(anna.state["id"])
    assert visited == [1, 2, 3, 1]


async def test_an_invitation_to_an_absent_friend_outlives_its_room_as_a_challenge(world, pair):
    anna, bert = pair
    await bert.drop()
    await anna.do("eroeffne eladin", "uhr fern 2", "einladen bert")
    await world.restart()
    await world.clock.advance(6 * DAY)
    bert = await world.back("Bert")
    assert "vorbei" not in bert.read()
    await bert.do("ja", "tisch")
    assert (bert.state["phase"], bert.last("Game.Options")["days"]) == ("running", 2)


async def test_a_live_series_says_that_it_has_a_stand_in(pair):
    anna, _ = pair
    await anna.do("gehe eladin", "mitspielen", "serie 3")
    assert anna.last("Game.Options")["stand_in"]
    assert await anna.refusal("vertretung aus") == "not_allowed"


@pytest.mark.parametrize("game", ["eladin", "druiden"])
async def test_nothing_is_offered_that_the_server_plays_by_itself(world, pair, game):
    await start(pair, f"{game} fern")
    await world.play(pair, 20)
    offered = {s["seq"] for player in pair for s in player.messages("Game.State") if s["legal"]}
    assert len(offered) == 21 < pair[0].state["seq"]
