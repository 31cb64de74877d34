"""What can be looked up without a login, and what keeps a browser's login safe."""

import json

import aiohttp
import pytest

from tests.world import PASSWORD


async def played(world, *set_up):
    anna, bert = await world.account("Anna", *set_up), await world.account("Bert")
    await anna.do("mitspielen", *["einladen bert"] * ("privat an" in set_up))
    await bert.do(f"gehe {anna.state['room']}", "mitspielen", "starten")
    await world.play([anna, bert])
    return anna


async def looked_up(browser, path):
    answer = await browser.get(f"public/{path}")
    found = json.loads(answer.body)
    return {each["package"]: each["data"] for each in found} if answer.ok else found["code"]


async def test_lists_profiles_and_replays_need_no_login(site, world):
    anna, browser = await played(world, "gehe winzig"), site.browser()
    await anna.do("profil")
    for order in ("", "/monat", "/wertung"):
        found = await looked_up(browser, f"leaderboard/kessel{order}")
        assert {entry["name"] for entry in found["Game.Leaderboard"]["entries"]} == {"Anna", "Bert"}
    assert await looked_up(browser, "profile/ANNA") == {"Char.Profile": anna.last("Char.Profile")}
    end = await looked_up(browser, "replay/1/ende")
    assert end["Game.Credit"] == anna.last("Game.Credit")
    assert end["Game.Replay"]["summary"]["you"] is None


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("leaderboard", "unknown_command"),
        ("leaderboard/schach", "unknown_game"),
        ("leaderboard/kessel/bunt", "bad_argument"),
        ("profile/niemand", "unknown_player"),
        ("profile/anna/mehr", "unknown_command"),
        ("replay/99999999999999999999999", "no_game"),
        ("replay/1/99999", "bad_argument"),
    ],
)
async def test_what_does_not_exist_is_named(site, world, path, code):
    await played(world, "gehe winzig")
    assert await looked_up(site.browser(), path) == code


async def test_a_private_game_needs_its_code(site, world):
    anna, browser = await played(world, "eroeffne kessel", "privat an"), site.browser()
    await anna.do("partien")
    code = anna.last("Game.Archive")["games"][0]["code"]
    assert await looked_up(browser, "replay/1/ende") == "room_private"
    assert (await looked_up(browser, f"replay/1/2/{code}"))["Game.Replay"]["step"] == 2


async def test_without_guests_only_members_look(site, world):
    await played(world, "gehe winzig")
    await site.open(access={"guests": False})
    stranger, member = site.browser(), await site.member("Anna", "login")
    for path in ("public/leaderboard/kessel", "public/profile/bert", "public/replay/1"):
        assert (await stranger.get(path)).status == 403
        assert (await member.get(path)).status == 200
    assert (await stranger.get("records/1.json")).status == 403


@pytest.mark.parametrize("form", ["logout", "guest", "signup"])
@pytest.mark.parametrize("lines", [(), ("pause",)], ids=["live", "paused"])
async def test_a_careful_form_keeps_a_guest_who_has_a_game(site, form, lines):
    browser = await site.member("Gerd", "guest")
    await browser.play("spiele kessel", *lines)
    _, refusal = await browser.post(f"{form}?careful", name="Anna", password=PASSWORD)
    assert (refusal["code"], await browser.name()) == ("still_playing", "Gerd")
    assert (await browser.post(form, name="Anna", password=PASSWORD))[0] == 200


async def test_a_dead_cookie_of_the_same_name_hides_no_login(site):
    secret = (await site.member("Anna")).secret
    for cookies in (
        f"tafelrunde={secret}; tafelrunde=dead",
        f"tafelrunde=dead; tafelrunde={secret}",
    ):
        assert await site.browser().name(Cookie=cookies) == "Anna"


async def test_going_away_is_answered_in_kind(site):
    socket = await (await site.member("Anna")).play()
    await socket.ws.close(code=aiohttp.WSCloseCode.GOING_AWAY)
    assert socket.ws.close_code == aiohttp.WSCloseCode.GOING_AWAY
