"""Nobody is seated on terms that they have not agreed to, or beside someone whom they ignore."""

import pytest


def signed_up(player):
    return [each["name"] for each in player.state["players"]]


@pytest.mark.parametrize("change", ["uhr fern 1", "serie 10"])
async def test_new_terms_after_a_rematch_seat_nobody_unasked(world, change):
    anna, bert = players = await world.game("winzig")
    await world.play(players)
    await anna.do("revanche", change)
    assert await anna.refusal("starten") == "too_few_players"
    assert bert.last("Notice") == {"type": "asked_again", "offered": True}
    await bert.do("ja")
    await anna.do("starten")


async def test_a_yes_holds_only_for_the_terms_that_it_answers(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen")
    bert = await world.account("Bert", "gehe eladin", "mitspielen zwerge")
    await anna.do("uhr schnell", "tempo sofort", "vertretung an")
    assert signed_up(anna) == ["Anna", "Bert"]
    role = bert.state["players"][1]["role"]
    await anna.do("uhr fern")
    await bert.do("ja")
    assert bert.state["players"][1]["role"] == role
    await anna.do("uhr fern 1", "serie 10")
    assert await bert.refusal("ja") == "stale"
    assert signed_up(anna) == ["Anna"]


async def test_a_rematch_signs_nobody_up_for_terms_that_stand_already(world):
    anna, _ = players = await world.game("winzig")
    await world.play(players)
    await anna.do("mitspielen", "uhr fern")
    assert await anna.refusal("revanche") == "already_signed_up"


async def test_ignoring_ends_a_rematch_that_was_not_asked_for(world):
    anna, bert = players = await world.game("winzig")
    await world.play(players)
    await anna.do("revanche")
    await bert.do("ignoriere Anna")
    assert signed_up(anna) == ["Anna"]


@pytest.mark.parametrize(("who", "whom"), [(0, "Bert"), (1, "Anna"), (2, "Bert")])
async def test_ignoring_ends_a_challenge_at_once(world, who, whom):
    people = [await world.account(name) for name in ("Anna", "Bert", "Cara")]
    await people[0].do("fordere Bert Cara zu kessel fern")
    await people[who].do(f"ignoriere {whom}")
    for invited in people[1:]:
        assert await invited.refusal("annehmen") == "no_challenge"
    assert await people[0].refusal("fordere Bert Cara zu kessel") == "ignored"


async def test_ignoring_ends_an_invitation(world):
    bert = await world.account("Bert")
    await world.account("Anna", "eroeffne kessel", "einladen Bert")
    await bert.do("ignoriere Anna")
    assert await bert.refusal("ja") == "unknown_command"


async def test_two_challenges_of_one_person_go_by_their_numbers(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    await anna.do(*(f"fordere Bert zu {game}" for game in ("kessel", "eladin", "druiden")))
    assert [each["number"] for each in bert.messages("Game.Challenge")] == [1, 2, 3]
    for line in ("annehmen", "annehmen Anna", "ablehnen Anna"):
        assert await bert.refusal(line) == "bad_argument"
    await anna.do("fordere aus 1")
    assert await bert.refusal("annehmen 1") == "no_challenge"
    await bert.do("annehmen 3")
    assert bert.state["game"] == "druiden"
