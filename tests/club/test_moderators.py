"""What moderators may do, and who may not."""

import logging

import pytest

from tests.world import PASSWORD

DEEDS = ["", "erledigt 1", "stumm bert", "sperre bert 1h Unfug", "raus bert", "frei cora"]


@pytest.fixture
async def mia(world, operator):
    mia = await world.account("Mia")
    await operator.do("moderator mia on")
    return mia


def notices(visitor, kind):
    return [notice for notice in visitor.messages("Notice") if notice["type"] == kind]


@pytest.mark.parametrize("who", ["guest", "player", "former moderator"])
async def test_nobody_else_may_do_any_of_it(world, operator, mia, who):
    bert = await world.account("Bert", "melde mia unfair")
    await operator.do("mute cora")
    await operator.do("moderator mia off")
    others = {"guest": await world.script("gast"), "player": await world.account("Paul")}
    actor = others.get(who, mia)
    for deed in DEEDS:
        assert await actor.refusal(f"aufsicht {deed}") == "not_allowed"
    await actor.do("verfolge an")
    assert actor.messages("Server.Reports") == []
    await bert.do("sage noch da")
    assert ((await operator.do("reports"))["total"], (await operator.do("sanctions"))["total"]) == (
        1,
        1,
    )


async def test_a_report_reaches_them_and_its_reporter_hears_of_its_end(
    world, operator, mia, caplog
):
    caplog.set_level(logging.INFO)
    anna, bert = await world.account("Anna"), await world.account("Bert", "profil text Pfui")
    await bert.do("rede anna du Wurst")
    await anna.do("melde bert beleidigt mich")
    assert notices(mia, "report_filed") == [
        {"type": "report_filed", "id": 1, "reporter": "Anna", "reported": "Bert"}
    ]
    assert "report 1: Anna reports Bert" in caplog.text
    assert (await operator.do("status"))["reports"] == 1
    await anna.drop()
    await world.restart()
    mia = await world.back("Mia", "aufsicht")
    assert "1 Meldung wartet" in mia.received.decode()
    (report,) = mia.last("Server.Reports")["reports"]
    assert [line["text"] for line in report["lines"]] == ["du Wurst", "Pfui"]
    await mia.do("aufsicht erledigt 1")
    assert "moderator Mia closes report 1" in caplog.text
    assert "Deine Meldung über Bert ist erledigt" in (await world.back("Anna")).received.decode()


async def test_a_guests_namesake_does_not_hear_of_their_report(world, operator, mia):
    await (await world.script("gast Gustl", "melde mia unfair")).drop()
    namesake = await world.script("gast Gustl", "melde mia wirklich")
    for number in (1, 2):
        await operator.do(f"reports {number} --done")
        assert len(notices(namesake, "report_closed")) == number - 1


async def test_they_see_no_report_about_themselves_and_no_address(world, operator, mia):
    await world.account("Anna", "melde mia parteiisch")
    await operator.do("ban 192.0.2.7")
    await mia.do("aufsicht")
    assert mia.last("Server.Reports") == {"open": 0, "reports": [], "sanctions": []}
    assert notices(mia, "report_filed") == []
    assert await mia.refusal("aufsicht erledigt 1") == "bad_argument"
    assert await mia.refusal("aufsicht sperre 192.0.2.8") == "unknown_player"
    assert await mia.refusal("aufsicht frei 192.0.2.7") == "bad_argument"


async def test_they_mute_kick_ban_and_free_and_each_is_logged(world, mia, caplog):
    caplog.set_level(logging.INFO)
    bert = await world.account("Bert")
    await mia.do("aufsicht stumm bert 2 Stunden zu laut")
    assert await bert.refusal("sage hallo") == "muted"
    assert await mia.refusal("aufsicht sperre bert 7x Unfug") == "bad_argument"
    await mia.do("aufsicht raus bert", "aufsicht sperre bert 7d Unfug")
    assert bert.closed
    assert await (await world.script()).refusal(f"verbinde Bert {PASSWORD}") == "banned"
    await mia.do("aufsicht frei bert")
    await world.back("Bert", "sage hallo")
    for deed in (
        "mutes Bert for 2h: zu laut",
        "kicks Bert",
        "bans Bert for 7d: Unfug",
        "lifts the ban",
    ):
        assert f"moderator Mia {deed}" in caplog.text


async def test_they_do_not_act_against_each_other_or_for_themselves(world, operator, mia):
    await (await world.account("Max")).drop()
    await operator.do("moderator max on")
    await operator.do("mute mia")
    for deed in ("stumm max", "sperre max", "raus max", "frei mia"):
        assert await mia.refusal(f"aufsicht {deed}") == "not_allowed"


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        (["suche kessel"], ["suche kessel"]),
        (["suche kessel fern"], ["suche kessel fern", "ende"]),
        (["turnier neu kessel 2", "turnier 1 mit"], ["turnier 1 mit"]),
    ],
)
async def test_they_may_only_mute_a_rival(world, mia, own, theirs):
    await mia.do(*own)
    await world.account("Bert", *theirs)
    for deed in ("raus", "sperre"):
        assert await mia.refusal(f"aufsicht {deed} bert") == "not_allowed"
    await mia.do("aufsicht stumm bert")


async def test_they_are_marked(world, mia):
    anna = await world.person("Anna")
    for line in ("wer", "finger mia", "profil mia"):
        assert "Aufsicht" in await anna.type(line)
    await mia.drop()
    assert "Mia (Aufsicht) hat ein Konto" in await anna.type("finger mia")
