"""Giving, confirming and removing an address."""

import logging

import pytest

from tafelrunde.features.email import addresses, codes, service
from tafelrunde.house.refusals import Refused
from tests.mail.conftest import code_in
from tests.world import PASSWORD, settle


def stored(world):
    db = world.database.writer
    return [
        row
        for table in ("addresses", "sent_alerts", "codes", "outbox")
        for row in db.execute(f"SELECT * FROM {table}")
    ]


async def exported(player):
    await player.do("konto export")
    data = player.last("Char.Data")
    return data["email"], data["email_unconfirmed"]


async def test_an_address_counts_once_its_code_is_typed(world, office, caplog):
    caplog.set_level(logging.INFO, "tafelrunde")
    player = await world.person("Jürgen", width=250)
    assert "keine Adresse" in await player.type("email")
    assert "geht an J.M@example.org" in await player.type("E-Mail <J.M@Example.ORG>", PASSWORD)
    (mail,) = await office.new_mail()
    assert mail.recipients == [mail["To"]] == ["J.M@example.org"]
    assert mail["Subject"] == "Tafelrunde: Bestätige deine Adresse"
    assert "Hallo Jürgen," in mail.get_content()
    code = code_in(mail)
    assert code not in str(stored(world))
    assert "noch nicht bestätigt" in await player.type("email")
    assert "stimmt nicht" in await player.type("email abcdefghjk")
    await world.restart()
    player = await world.connect(width=250)
    await player.type(f"verbinde Jürgen {PASSWORD}")
    assert "ist bestätigt" in await player.type(f"email {code.upper()}")
    assert "gehen an J.M@example.org" in await player.type("email")
    assert "stimmt nicht" in await player.type(f"email {code}")
    assert "gelöscht" in await player.type("email aus")
    assert stored(world) == []
    assert "is sent" in caplog.text
    assert "example.org" not in caplog.text and code not in caplog.text


async def test_the_old_address_stays_until_the_new_one_is_confirmed(world, office):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    await office.confirm(anna, "a@example.org")
    await anna.do("email b@example.org", PASSWORD)
    for_b = await office.code()
    assert await bert.refusal(f"email {for_b}") == "wrong_password"
    await anna.do("email c@example.org", PASSWORD)
    assert await anna.refusal(f"email {for_b}") == "wrong_password"
    assert await exported(anna) == ("a@example.org", "c@example.org")
    await anna.do(f"email {await office.code()}")
    assert await exported(anna) == ("c@example.org", None)


async def test_a_code_expires_and_takes_its_address_along(world, office):
    anna = await world.account("Anna", "email a@example.org", PASSWORD)
    code = await office.code()
    await world.restart(downtime=codes.VALID_SECONDS)
    anna = await world.back("Anna")
    assert await anna.refusal(f"email {code}") == "wrong_password"
    await world.clock.advance(60)
    assert stored(world) == []


async def test_guessing_is_slowed(world, office):
    anna = await world.account("Anna", "email a@example.org", PASSWORD)
    for _ in range(3):
        assert await anna.refusal("email falsch") == "wrong_password"
    assert await anna.type(f"email {await office.code()}") == ""
    await world.clock.advance(1)
    assert anna.last("Command.Done") == {"ok": True}


@pytest.mark.parametrize(
    "typed",
    [
        *("a@example.org,b@example.org", "a@example.org Bcc: b@example.org", "A <a@example.org"),
        *("a@example.org\r\nBcc: b@example.org", "a@example.org\n", "a\u2028@example.org"),
        *("=?utf-8?q?b=40example.org?=@example.org", '"a b"@example.org', "a(b)@example.org"),
        *("a%example.net@example.org", "-oQ@example.org", "a@[127.0.0.1]", "a@127.0.0.1"),
        *("a@localhost", "a..b@example.org", "a@example..org", "@example.org", "a@", "a.example"),
        *("ä@example.org", "a@straße.example", "a" * 65 + "@example.org", "a@" + "b." * 130 + "de"),
    ],
)
def test_only_one_plain_address_passes(typed):
    with pytest.raises(Refused):
        addresses.checked(typed)


def test_real_addresses_pass():
    assert addresses.checked("o'neil+spiel@mail.example.org") == "o'neil+spiel@mail.example.org"
    assert addresses.checked("a@Müller.example") == "a@xn--mller-kva.example"


async def test_one_mailbox_gets_few_codes_and_nobody_learns_of_it(world, office):
    answers, mails = set(), []
    for number in range(service.CODES_FOR_ONE + 2):
        player = await world.person(f"Anna{number}")
        answer = await player.type(f"email opfer+{number}@example.org", PASSWORD, "email")
        answers.add(answer.replace(str(number), ""))
        mails += await office.new_mail()
    assert (len(answers), len(mails)) == (1, service.CODES_FOR_ONE)


async def test_accounts_and_clients_are_limited(world, office, monkeypatch):
    monkeypatch.setattr(service, "CODES_FOR_A_CLIENT", service.CODES_FOR_ONE + 1)
    world.app.reconfigure(*world.read_config(limits={"commands_per_second": 1000}))
    anna, bert = await world.account("Anna"), await world.account("Bert")
    for number in range(service.CODES_FOR_ONE):
        await anna.do(f"email a{number}@example.org", PASSWORD)
    await anna.do("email a@example.org")
    assert await anna.refusal(PASSWORD) == "too_fast"
    assert "2 Stunden" in anna.last("Command.Done")["text"]
    await bert.do("email b@example.org", PASSWORD)
    await bert.do("email b@example.org")
    assert await bert.refusal(PASSWORD) == "too_fast"
    await world.script(
        f"erstelle Cora {PASSWORD}", "email c@example.org", PASSWORD, address="192.0.2.1"
    )


async def test_erasure_removes_the_address_and_unsent_mail(world, office, threads_on_the_disk):
    anna = await world.account("Anna")
    await office.confirm(anna, "a@example.org")
    office.box.refusal = "451 later"
    await anna.do("email b@example.org", PASSWORD)
    await office.rest()
    assert len(stored(world)) == 3
    await anna.type("konto loeschen", PASSWORD)
    await settle()
    assert anna.closed and stored(world) == []


async def test_without_mail_the_commands_say_so_and_an_address_can_still_go(world, office):
    guest = await world.script("gast")
    assert await guest.refusal("email a@example.org") == "account_needed"
    anna = await world.account("Anna")
    await office.confirm(anna, "a@example.org")
    world.app.reconfigure(*world.read_config(mail={}))
    newcomer = await world.script()
    assert "vergessen" not in newcomer.received.decode()
    for who, line in ((anna, "email"), (guest, "email"), (newcomer, "passwort vergessen Anna")):
        assert await who.refusal(line) == "not_allowed"
        assert "verschickt keine Mails" in who.last("Command.Done")["text"]
    await anna.do("email aus")
    assert stored(world) == []
