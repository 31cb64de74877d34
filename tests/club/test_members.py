"""Accounts in a closed club, scripts' accounts, and what others learn of a member."""

import pytest

from tests.world import PASSWORD

DAY = 86400


@pytest.fixture
async def closed(world):
    await world.restart(
        access={"new_accounts": False}, web={"public_url": "https://example.org/spiel"}
    )


async def test_the_operator_makes_and_lists_accounts(world, operator, closed):
    made = await operator.do("create Jürgen")
    await operator.do("create Anna", PASSWORD)
    await world.script(f"verbinde juergen {made['password']}")
    await world.script("gast Gustl")
    for name in ("JUERGEN", "gustl"):
        assert "has this name" in await operator.failure(f"create {name}")
    assert "is no command" in await operator.failure("create hilfe")
    rows = (await operator.do("accounts"))["rows"]
    assert [(row["name"], row["seen"] is None) for row in rows] == [
        ("Anna", True),
        ("Jürgen", False),
    ]
    assert (await operator.do("accounts jü"))["total"] == 1


async def test_a_code_makes_one_account_in_each_way(world, operator, closed):
    invited = await operator.do("invite 3")
    first, second, third = invited["codes"]
    assert invited["links"][0] == f"https://example.org/spiel/#/einlass/{first}"
    assert first not in "".join(world.database.writer.iterdump())
    await world.restart()
    anna, rival = [await world.script(f"einlass {first.upper()}") for _ in range(2)]
    await anna.do("Anna", "ja", PASSWORD, PASSWORD)
    assert await rival.refusal(f"erstelle Bert {PASSWORD}") == "wrong_password"
    assert await rival.refusal(f"erstelle Bert {PASSWORD}") == "not_allowed"
    await rival.do(f"einlass {invited['links'][1]}", f"erstelle Bert {PASSWORD}")
    await world.script("gast Cora", f"einlass {third}", "konto anlegen", PASSWORD, PASSWORD)
    assert (await operator.do("accounts"))["total"] == 3
    assert await (await world.script()).refusal(f"einlass {second}") == "wrong_password"


async def test_a_refused_name_does_not_use_the_code_up_but_time_does(world, operator, closed):
    first, second = (await operator.do("invite 2"))["codes"]
    anna = await world.script(f"einlass {first}")
    assert await anna.refusal(f"erstelle Admin {PASSWORD}") == "bad_name"
    await anna.do(f"erstelle Anna {PASSWORD}")
    await world.restart(downtime=31 * DAY)
    assert await (await world.script()).refusal(f"einlass {second}") == "wrong_password"


async def test_a_code_works_in_the_browsers_form(world, operator, site):
    await site.shut()
    await site.open(access={"new_accounts": False, "guests": False})
    (code,) = (await operator.do("invite"))["codes"]
    answers = [
        await site.browser().post("signup", name=name, password=PASSWORD, code=given)
        for name, given in (("Anna", ""), ("Anna", code), ("Bert", code))
    ]
    assert [status for status, _ in answers] == [403, 200, 403]


async def test_the_operator_tells_one_player_now_or_later(world, operator):
    anna, bert = await world.person("Anna"), await world.person("Bert", "ende")
    for name in ("anna", "bert"):
        await operator.do(f"tell {name} Dein Beitrag fehlt")
    bert = await world.back("Bert")
    assert all(
        "Die Spielleitung teilt dir mit: Dein Beitrag" in each.received.decode()
        for each in (anna, bert)
    )
    assert "nobody named" in await operator.failure("tell cora hallo")


async def test_a_script_counts_as_a_bot_does_from_its_next_game(world):
    players = anna, robo = await world.game("winzig", ("Anna", "Robo"))
    await robo.do("konto programm")
    assert await robo.refusal("falsch") == "wrong_password"
    await robo.do("konto programm", PASSWORD)
    await world.play(players)
    assert [each["list"] for each in anna.last("Game.Credit")["players"]] == ["main", "main"]

    await world.restart()
    players = anna, robo = [
        await world.back(name, "gehe winzig", "mitspielen") for name in ("Anna", "Robo")
    ]
    await anna.do("starten")
    assert [each.get("script") for each in anna.state["players"]] == [None, True]
    await world.play(players)
    earned = [(each["list"], each["rating"]) for each in anna.last("Game.Credit")["players"]]
    assert earned == [("solo", None), ("scripts", None)]
    await anna.do("bestenliste", "profil robo")
    assert [entry["name"] for entry in anna.last("Game.Leaderboard")["scripts"]] == ["Robo"]
    assert anna.last("Char.Profile")["script"]


async def test_two_people_are_rated_as_if_the_script_were_a_bot(world, operator):
    robo = await world.account("Robo", "konto programm", PASSWORD, "gehe winzig", "mitspielen")
    players = await world.game("winzig")
    await world.play([*players, robo])
    assert [each["list"] for each in robo.last("Game.Credit")["players"]] == [
        "scripts",
        "main",
        "main",
    ]
    await robo.do("bestenliste wertung")
    assert {entry["name"] for entry in robo.last("Game.Leaderboard")["entries"]} == {"Anna", "Bert"}
    await operator.do("void 1")
    assert world.database.writer.execute("SELECT * FROM standings").fetchall() == []


async def test_a_seek_pairs_a_script_only_with_who_allows_that(world):
    robo = await world.account("Robo", "konto programm", PASSWORD, "suche kessel")
    anna = await world.account("Anna", "suche kessel")
    assert [seek["script"] for seek in anna.last("Game.Seeks")["seeks"]] == [True, False]
    await anna.do("suche kessel auch gegen programme")
    assert robo.state["phase"] == "running"


async def test_the_last_visit_is_rough_and_can_be_hidden(world):
    await world.account("Bert", "ende")
    await world.restart(downtime=3 * DAY)
    anna = await world.person("Anna", "freund bert")
    for line in ("finger bert", "freunde", "profil bert"):
        assert "vor wenigen Tagen" in (await anna.type(line)).replace("\n", " ")
    for hide in (["ignoriere anna"], ["ignoriere anna", "profil aus"]):
        await world.back("Bert", *hide, "ende")
        assert "vor " not in await anna.type("finger bert", "freunde", "profil bert")


async def test_the_line_in_a_profile_follows_the_rules_of_chat(world, operator, site):
    bert = await world.account("Bert", "profil text Ich würfle, also bin ich.")
    anna = await world.person("Anna")
    assert "Über sich: Ich würfle, also bin ich." in await anna.type("profil bert")
    assert b'"motto":""' in (await site.browser().get("public/profile/bert")).body
    assert await bert.refusal("profil text " + "x" * 121) == "limit_reached"
    assert "würfle" not in await anna.type(
        "ignoriere bert", "profil bert", "finger bert", "ignoriere bert"
    )
    await operator.do("mute bert")
    assert await bert.refusal("profil text Neu") == "muted"
    assert "würfle" not in await anna.type("profil bert", "finger bert")


async def test_a_player_called_aus_has_a_profile(world):
    await world.account("Aus")
    anna = await world.account("Anna", "profil text Hallo", "profil von aus", "profil")
    assert [(each["name"], each["motto"]) for each in anna.messages("Char.Profile")] == [
        ("Aus", ""),
        ("Anna", "Hallo"),
    ]


@pytest.mark.usefixtures("threads_on_the_disk")
async def test_the_last_private_messages_are_read_again(world, operator):
    anna, bert = await world.person("Anna"), await world.account("Bert", "rede anna Hallo")
    await world.clock.advance(120)
    shown = await anna.type("erwidere Na?", "mitteilungen")
    assert "Bert, vor 2 Minuten: Hallo\nDu an Bert, gerade eben: Na?\n" in shown
    await bert.do(*(f"rede anna {number}" for number in range(30)), "mitteilungen")
    assert len(bert.last("Char.Tells")["lines"]) == 20
    await operator.do("erase bert")
    assert "niemand etwas mitgeteilt" in await anna.type("mitteilungen")
