import asyncio

import pytest

from tafelrunde.admin import people
from tafelrunde.features.moderation import sanctions
from tafelrunde.house.runtime.wiring import bind
from tafelrunde.house.sessions.web_logins import LIFETIME_SECONDS
from tafelrunde.store import tokens
from tests.net.house import eventually
from tests.world import PASSWORD

DAY = 86400


def admin(site, handler, *arguments):
    return bind(handler, site.world.app.parts)(*arguments)


def stored(site):
    return site.world.database.writer.execute("SELECT * FROM tokens").fetchall()


async def test_the_cookie_is_hidden_from_scripts_and_stored_only_as_a_digest(site):
    anna = await site.member("Anna")
    attributes = anna.answer.headers["Set-Cookie"].split("; ")[1:]
    assert attributes == ["HttpOnly", f"Max-Age={LIFETIME_SECONDS}", "SameSite=Strict"]
    assert len(anna.secret) >= 43
    assert anna.secret not in repr(stored(site))
    assert await anna.name() == "Anna"
    assert await site.browser().name() is None
    assert await site.browser().name(Cookie="tafelrunde=erfunden") is None


async def test_one_password_opens_both_doors(site):
    await site.browser().post("signup", name=" Jürgen ", password=" Gru\u0308ße aus Köln ")
    await site.world.script("verbinde juergen Grüße aus Köln")


async def test_a_form_without_a_script_leads_back_to_the_page(site):
    browser = site.browser(Accept="text/html")
    url, fields = browser.base() + "login", {"name": "<b>", "password": "x"}
    async with browser.http.post(url, data=fields) as refused:
        assert (refused.status, refused.content_type) == (403, "text/plain")
    async with browser.http.post(browser.base() + "guest", allow_redirects=False) as answer:
        assert (answer.status, answer.headers["Location"]) == (303, "./")
    assert (await browser.name()).startswith("Gast")


@pytest.mark.parametrize(
    ("form", "name", "password", "status", "code"),
    [
        ("signup", "anna", PASSWORD, 409, "name_taken"),
        ("signup", "<script>", PASSWORD, 400, "bad_name"),
        ("signup", "gast", PASSWORD, 400, "bad_name"),
        ("signup", "Bert", "kurz", 400, "bad_password"),
        ("signup", "Bert", "x" * 1025, 413, "line_too_long"),
        ("signup", "Bert", "x" * 20_000, 413, "line_too_long"),
        ("login", "Anna", "falsch", 403, "wrong_password"),
        ("login", "Bert", PASSWORD, 403, "unknown_player"),
        ("login", "Anna", "", 400, "bad_argument"),
        ("guest", "Anna", "", 409, "name_taken"),
        ("guest", "Admin", "", 400, "bad_name"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_refusals(site, form, name, password, status, code):
    await site.world.account("Anna")
    found, answer = await site.browser().post(form, name=name, password=password)
    assert (found, answer["code"]) == (status, code)
    assert stored(site) == []


async def test_access_and_address_bans_hold_for_the_forms(site):
    await site.open(access={"guests": False, "new_accounts": False})
    browser = site.browser()
    assert (await browser.post("guest"))[1]["code"] == "account_needed"
    assert (await browser.post("signup", name="Anna", password=PASSWORD))[0] == 403
    await admin(site, sanctions.ban, "127.0.0.1")
    assert (await browser.post("login", name="Anna", password=PASSWORD))[1]["code"] == "banned"
    socket = await browser.socket()
    assert await socket.end() == 1000
    assert "gesperrt" in socket.latest["Text"]["text"]


async def test_wrong_passwords_by_telnet_slow_the_form_down(site, caplog):
    await site.world.account("Anna")
    guesser = await site.world.script()
    for _ in range(2):
        await guesser.refusal("verbinde Anna falsch")
    await site.browser().post("login", name="Anna", password="falsch")
    assert caplog.text.count("wrong password from 127.0.0.1") == 3
    timers = len(site.world.clock.timers)
    login = asyncio.create_task(site.member("Anna", "login"))
    await eventually(lambda: len(site.world.clock.timers) > timers)
    assert not login.done()
    await site.world.clock.advance(0.5)
    await login


async def test_new_accounts_are_counted_for_both_doors(site):
    await site.open(limits={"new_accounts_per_hour": 1})
    await site.world.account("Anna")
    assert (await site.browser().post("signup", name="Bert", password=PASSWORD))[0] == 429


@pytest.mark.parametrize("form", ["signup", "guest"])
async def test_a_restart_leads_back_to_the_seat(site, form):
    anna = await site.member("Anna", form)
    before = await anna.play("spiele eladin")
    await site.open()
    assert await before.end() == 1012
    after = await anna.play("stand")
    assert (after.state["id"], after.state["you"]) == (before.state["id"], before.state["you"])
    if form == "guest":
        assert after.latest["Char.Guest"]["code"] not in repr(stored(site))


async def test_a_sixth_tab_closes_the_first(site):
    anna = await site.member("Anna", "guest")
    first, second, *_ = [await anna.play() for _ in range(6)]
    assert await first.end() == 1000
    await second.do("wer")


async def test_a_guest_whose_name_was_taken_is_greeted_and_is_no_guesser(site, caplog):
    anna = await site.member("Anna", "guest")
    await site.world.script("gast Anna")
    assert (await (await anna.socket()).wait_for("Prompt"))["kind"] == "name"
    assert "wrong password" not in caplog.text


async def logout(site, browser, socket):
    assert (await browser.post("logout"))[1]["name"] is None
    assert await socket.end() == 1000


async def new_password(site, browser, socket):
    await socket.do("passwort", PASSWORD, "anders123", "anders123")


def by_operator(handler):
    return lambda site, browser, socket: admin(site, handler, "Anna")


async def ban_and_unban(site, browser, socket):
    await admin(site, sanctions.ban, "Anna")
    await admin(site, sanctions.unban, "Anna")


async def expiry(site, browser, socket):
    site.world.clock.time += LIFETIME_SECONDS


ENDS = [logout, ban_and_unban, by_operator(people.erase), expiry]


@pytest.mark.parametrize(
    ("form", "end"),
    [(form, end) for form in ("signup", "guest") for end in ENDS]
    + [("signup", new_password)]
    + [("signup", by_operator(handler)) for handler in (people.set_password, people.delete)],
)
async def test_what_ends_a_token(site, form, end):
    bert, anna = await site.member("Bert"), await site.member("Anna", form)
    thief = site.browser(Cookie=f"tafelrunde={anna.secret}")
    assert await thief.name() == "Anna"
    await end(site, anna, await anna.play())
    assert await thief.name() is None
    socket = await thief.socket()
    await socket.wait_for("Prompt")
    assert "Char.Name" not in socket.latest
    assert await bert.name() == (None if end is expiry else "Bert")


async def test_a_login_that_a_new_password_overtakes_gets_no_token(site):
    await site.world.account("Anna")
    world, write = site.world, site.world.database.write

    def after_the_reset(*change):
        world.database.writer.execute("UPDATE accounts SET password_hash = 'neu'")
        return write(*change)

    world.database.write = after_the_reset
    assert (await site.browser().post("login", name="Anna", password=PASSWORD))[0] == 403
    assert stored(site) == []


async def test_a_visit_extends_the_token(site):
    anna = await site.member("Anna")
    for _ in range(2):
        site.world.clock.time += LIFETIME_SECONDS - DAY
        assert await anna.name() == "Anna"


async def test_the_oldest_tokens_give_way(site, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_FOR_AN_ACCOUNT", 2)
    monkeypatch.setattr(tokens, "GUESTS_OUTLAST_LOGINS", 2)
    browsers = [await site.member("Gerd", "guest"), await site.member("Anna")]
    browsers += [await site.member("Anna", "login") for _ in range(2)]
    assert [await browser.name() for browser in browsers] == [None, None, "Anna", "Anna"]


async def test_a_failing_disk_is_named(site, caplog):
    site.world.fail_writes()
    status, answer = await site.browser().post("guest")
    assert (status, answer["code"]) == (503, "not_saved")
    caplog.clear()
