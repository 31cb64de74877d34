"""Invitations and confirmations, and their 'ja' and 'nein'."""

import pytest

from tafelrunde.game import Confirm
from tests import tinygame
from tests.world import to_act


def room_of(visitor):
    return visitor.session.feed.room.id


@pytest.mark.parametrize(
    "line",
    [
        "einladen bernd jürgen",
        "einladen Bernd,Jürgen",
        "einladen bernd und juergen!",
        "lade bitte Bernd, Jürgen ein",
    ],
)
async def test_several_are_invited_and_follow_with_ja(world, line):
    guests = [await world.account("Bernd"), await world.account("Jürgen")]
    anna = await world.person("Anna", "eroeffne eladin", "privat an")
    assert await anna.type(line) == "Du hast Bernd und Jürgen eingeladen.\n> "
    for guest in guests:
        await guest.do("Ja!")
        assert room_of(guest) == "tisch100"


async def test_a_name_that_fits_nobody_is_pointed_out(world):
    await world.account("Bernd")
    anna = await world.account("Anna", "eroeffne eladin")
    assert "nicht eingeladen: otto." in await anna.type("einladen bernd otto")
    assert await anna.refusal("einladen otto") == "unknown_player"


@pytest.mark.parametrize("between", ["nein", "gehe eladin"])
async def test_declining_or_walking_ends_an_invitation(world, between):
    bert = await world.account("Bert")
    await world.account("Anna", "eroeffne eladin", "einladen bert")
    await bert.do(between)
    assert await bert.refusal("ja") == "unknown_command"


async def test_the_latest_invitation_counts_but_not_one_that_is_ignored(world):
    bert = await world.account("Bert", "ignoriere dirk")
    for host in ("Anna", "Cora", "Dirk"):
        await world.account(host, "eroeffne eladin", "einladen bert")
    await bert.do("ja")
    assert room_of(bert) == "tisch101"


async def test_an_invitation_to_a_room_that_has_closed(world):
    bert = await world.account("Bert")
    await world.account("Anna", "eroeffne eladin", "einladen bert", "halle")
    assert await bert.refusal("ja") == "unknown_room"


@pytest.fixture
async def asked(world, monkeypatch):
    """A player who must confirm keeping a roll, in a game that takes 'ja' and 'nein' itself."""
    answers = {"1": Confirm("behalte", "Das war es dann."), "ja": "wuerfel", "nein": "wuerfel"}
    monkeypatch.setattr(tinygame.Presenter, "answer", lambda _, words, *rest: answers.get(words[0]))
    mover = to_act(await world.game("winzig"))
    await mover.do("ja", "1")
    return mover


async def test_ja_confirms_a_move(asked):
    await asked.do("stand", "ja")
    assert (len(asked.events("rolled")), len(asked.events("kept"))) == (1, 1)


async def test_nein_plays_nothing(asked):
    await asked.do("nein")
    assert (len(asked.events("rolled")), asked.events("kept")) == (1, [])


async def test_another_action_ends_a_confirmation(asked):
    await asked.do("wuerfel")
    assert await asked.refusal("ja") == "unknown_command"


async def test_an_invitation_does_not_take_a_players_ja_from_their_game(world, asked):
    await world.account("Cora", "eroeffne eladin", "einladen anna bert")
    await asked.do("ja")
    assert asked.events("kept")
