"""`passwort vergessen`."""

import asyncssh
import pytest

from tafelrunde.features.email import codes, service
from tests.mail.conftest import code_in
from tests.world import PASSWORD

NEW = "ganz neu 7"


@pytest.fixture
async def anna(world, office):
    anna = await world.account("Anna")
    await office.confirm(anna, "a@example.org")
    return anna


async def code_for_anna(world, office):
    await world.script("passwort vergessen anna")
    return await office.code()


async def test_a_code_sets_a_new_password_once(world, office, anna):
    code = await code_for_anna(world, office)
    first, second = await world.connect(), await world.connect()
    assert "'passwort vergessen <name>'" in first.read()
    assert "stimmt nicht" in await first.type("passwort vergessen Anna abcdefghjk")
    assert "stimmt nicht" in await first.type(f"passwort vergessen Bert {code}")
    for visitor in (first, second):
        assert "Neues Passwort" in await visitor.type(f"Passwort vergessen Anna {code}")
    assert first.hidden
    assert "Willkommen, Anna" in await first.type(NEW, NEW)
    assert anna.closed
    assert "gilt nicht mehr" in await second.type("zu spaet", "zu spaet")
    late = await world.script(address="192.0.2.1")
    assert await late.refusal(f"verbinde Anna {PASSWORD}") == "wrong_password"
    await late.do(f"verbinde Anna {NEW}")


async def test_the_reply_is_the_same_for_all_and_waits_for_no_lookup(world, office, anna):
    await world.account("Bert", "email b@example.org", PASSWORD)
    await office.code()
    visitor = await world.connect()
    world.disk.hold()
    names = ("Anna", "Bert", "Niemand", "%")
    (reply,) = {await visitor.type(f"passwort vergessen {name}") for name in names}
    assert "Hat dieses Konto" in reply
    world.disk.release()
    assert [mail.recipients for mail in await office.new_mail()] == [["a@example.org"]]


async def test_asking_again_and_again_neither_floods_nor_locks_out(world, office, anna):
    visitor, mails = await world.script(), []
    for _ in range(service.CODES_FOR_ONE + 3):
        await visitor.do("passwort vergessen Anna")
        mails += await office.new_mail()
    assert len(mails) == service.CODES_FOR_ONE
    await world.clock.advance(codes.VALID_SECONDS - 1)
    await world.script(f"passwort vergessen Anna {code_in(mails[-1])}")
    await world.clock.advance(1)
    late = await world.script()
    assert await late.refusal(f"passwort vergessen Anna {code_in(mails[-1])}") == "wrong_password"
    await world.script(f"passwort vergessen Anna {await code_for_anna(world, office)}")


@pytest.mark.parametrize("change", ["password", "address", "none"])
async def test_a_code_ends_with_the_password_or_address_it_was_for(world, office, anna, change):
    code = await code_for_anna(world, office)
    if change == "password":
        await anna.do("passwort", PASSWORD, NEW, NEW)
    elif change == "address":
        await office.confirm(anna, "b@example.org")
    else:
        await anna.do("email aus")
    visitor = await world.script()
    assert await visitor.refusal(f"passwort vergessen Anna {code}") == "wrong_password"


async def test_a_confirmation_code_resets_nothing(world, office, anna):
    await anna.do("email b@example.org", PASSWORD)
    visitor, code = await world.script(), await office.code()
    assert await visitor.refusal(f"passwort vergessen Anna {code}") == "wrong_password"


async def test_a_ban_holds(world, office, anna):
    code = await code_for_anna(world, office)
    await world.app.sanctions.impose("ban", "anna")
    visitor = await world.script()
    assert await visitor.refusal(f"passwort vergessen Anna {code}") == "banned"


async def test_an_account_called_passwort_still_logs_in(world, office):
    await world.account("Passwort", "ende")
    visitor = await world.connect()
    assert "So geht es" in await visitor.type("passwort vergessen")
    assert "Willkommen, Passwort" in await visitor.type("Passwort", PASSWORD)


async def test_an_unattended_connection_cannot_add_an_address(world, office):
    anna = await world.account("Anna", "email dieb@example.org")
    assert anna.last("Prompt")["kind"] == "password"
    assert await anna.refusal("geraten") == "wrong_password"
    await anna.do("email dieb@example.org", "")
    assert await office.new_mail() == []


async def test_the_old_address_is_told_and_a_new_password_lists_the_new_one(world, office):
    anna = await world.account("Anna")
    await office.confirm(anna, "alt@example.org")
    await office.confirm(anna, "neu@example.org")
    (told,) = await office.new_mail()
    assert told.recipients == ["alt@example.org"] and "neue Adresse" in told["Subject"]
    await anna.do("email dritte@example.org", PASSWORD)
    code = await office.code()
    assert "Code an neu@example.org" in await anna.type("passwort", PASSWORD, "anders1", "anders1")
    assert await anna.refusal(f"email {code}") == "wrong_password"


async def test_a_new_key_needs_the_password_and_is_mailed_and_listed(world, office):
    world.app.reconfigure(*world.read_config(ssh={"port": 0}))
    key = asyncssh.generate_private_key("ssh-ed25519")
    line = f"schluessel {key.export_public_key().decode().strip()}"
    anna = await world.account("Anna", line)
    assert await anna.refusal("geraten") == "wrong_password"
    assert "keinen Schlüssel" in await anna.type("schluessel")
    await office.confirm(anna, "a@example.org")
    await anna.do(line, PASSWORD)
    (told,) = await office.new_mail()
    assert "SSH-Schlüssel" in told["Subject"]
    assert key.get_fingerprint() in await anna.type("passwort", PASSWORD, "anders1", "anders1")
