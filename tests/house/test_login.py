import pytest

from tafelrunde.house.people.passwords import ARGON2ID
from tests.world import PASSWORD, settle


async def test_a_new_name_is_confirmed_and_gets_its_password_twice(world):
    anna = await world.connect()
    assert anna.read().endswith("Dein Name: ")
    assert "ist neu hier" in await anna.type("Anna")
    assert "'ja' oder 'nein'" in await anna.type("vielleicht")
    assert "Neues Passwort" in await anna.type("ja")
    assert anna.hidden
    assert "mindestens 6 Zeichen." in await anna.type("kurz")
    assert "verschieden" in await anna.type(PASSWORD, "etwas anderes")
    assert "Willkommen, Anna!" in await anna.type(PASSWORD, PASSWORD)
    assert not anna.hidden
    assert PASSWORD.encode() not in anna.received


async def test_a_known_name_is_asked_for_its_password(world):
    await (await world.account("Anna")).drop()
    anna = await world.connect()
    assert await anna.type("anna") == "Passwort: "
    assert await anna.type("falsch") == "\nDas Passwort stimmt nicht.\nDein Name: "
    assert "Willkommen, Anna!" in await anna.type("anna", PASSWORD)


async def test_scripts_are_told_which_answer_is_expected(world):
    script = await world.script("Anna", "ja", PASSWORD, PASSWORD)
    assert [(p["kind"], p["secret"]) for p in script.messages("Prompt")] == [
        ("name", False),
        ("confirm", False),
        ("new_password", True),
        ("repeat_password", True),
    ]
    assert script.messages("Char.Name") == [{"name": "Anna"}]


@pytest.mark.parametrize("spelling", ["Jürgen", "JUERGEN", "juergen", "JÜRGEN"])
async def test_spellings_of_a_name_are_one_account(world, spelling):
    await world.account("Jürgen")
    assert (await world.back(spelling)).last("Char.Name") == {"name": "Jürgen"}
    assert await (await world.script()).refusal(f"erstelle {spelling} {PASSWORD}") == "name_taken"


@pytest.mark.parametrize(
    "name",
    [
        "ab",
        "a" * 17,
        "1abc",
        "an-na",
        "\u0410nna",
        "gast",
        "Verbinde",
        "grafik",
        "Würfelt",
        "Spielleitung",
        "a'--",
    ],
)
async def test_bad_names_are_refused(world, name):
    script = await world.script()
    assert await script.refusal(f"erstelle {name} {PASSWORD}") == "bad_name"
    assert await script.refusal(f"gast {name}") == "bad_name"


async def test_a_mistyped_login_does_not_echo_the_password(world):
    visitor = await world.connect()
    assert PASSWORD not in await visitor.type(f"verbnde Anna {PASSWORD}")
    assert PASSWORD not in await visitor.type(PASSWORD, "nein")
    assert PASSWORD not in await visitor.type("gast", PASSWORD, f"verbinde Anna {PASSWORD}")


async def test_two_who_create_one_name_at_once_get_one_account(world):
    first, second = await world.script(), await world.script()
    world.hashing.hold()
    first.session.line_received(f"erstelle Anna {PASSWORD}")
    assert await second.refusal("gast anna") == "name_taken"
    assert await second.refusal("erstelle ANNA anderes") == "name_taken"
    world.hashing.release()
    await settle()
    assert first.last("Char.Name") == {"name": "Anna"}


async def test_the_same_account_three_times_is_one_player(world):
    first = await world.account("Anna", "gehe eladin")
    second, third = await world.back("Anna"), await world.back("Anna")
    assert not (first.closed or second.closed)
    assert third.last("Room.Info")["id"] == "eladin"
    assert "1 Person ist da" in await third.type("wer")


async def test_guests_cannot_take_the_name_of_an_account_or_of_each_other(world):
    await (await world.account("Anna")).drop()
    await world.script("gast Bert")
    other = await world.script()
    assert await other.refusal("gast Anna") == "name_taken"
    assert await other.refusal("gast Bert") == "name_taken"
    assert await other.refusal(f"erstelle Bert {PASSWORD}") == "name_taken"
    await other.do("gast")
    assert other.last("Char.Name")["name"].startswith("Gast")


async def test_changing_the_password_needs_the_old_one(world):
    anna = await world.account("Anna", "passwort")
    assert await anna.refusal("falsch") == "wrong_password"
    await anna.do("passwort", PASSWORD, "ganz neu", "ganz neu", "ende")
    again = await world.script()
    assert await again.refusal(f"verbinde Anna {PASSWORD}") == "wrong_password"
    await again.do("verbinde Anna ganz neu")
    assert await (await world.script("gast")).refusal("passwort") == "account_needed"


async def test_a_ban_holds_against_a_login_that_is_under_way(world):
    visitor = await world.script()
    world.hashing.hold()
    await visitor.type(f"erstelle Anna {PASSWORD}")
    await world.app.sanctions.impose("ban", "anna")
    world.hashing.release()
    await settle()
    assert visitor.last("Command.Done")["code"] == "banned"


def test_passwords_are_hashed_with_argon2id():
    assert ARGON2ID.hash(PASSWORD).startswith("$argon2id$")


async def test_a_letter_that_did_not_arrive_is_not_dropped_in_silence(world):
    visitor = await world.script()
    for line in ("gast J\ufffdrgen", "J\ufffdrgen", "erstelle Anna geh\ufffdim12"):
        assert await visitor.refusal(line) in ("bad_name", "bad_password")
        assert "ue" in visitor.last("Command.Done")["text"]


async def test_a_password_that_an_older_release_stored_without_some_signs_still_works(world):
    await world.script("erstelle Anna grn5taler")
    await world.script("verbinde Anna gr\ufffdn5€taler")
    await world.script("erstelle Bert grün5€taler")
    assert await (await world.script()).refusal("verbinde Bert grün5taler") == "wrong_password"
