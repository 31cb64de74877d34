"""What is pushed, and when."""

import asyncio
import json
from email.utils import formatdate

import pytest

from tafelrunde.config.schema import Push
from tafelrunde.features.push import web_push
from tafelrunde.features.push.endpoints import service_of
from tafelrunde.features.push.sender import PushSender
from tests.push.service import PushService
from tests.world import PASSWORD, settle

HOUR = 3600


class Club:
    """Anna has a device, and Bert none."""

    def __init__(self, site, service):
        self.site, self.service, self.world = site, service, site.world

    async def add_device(self, name="Anna"):
        self.browser, device = await self.site.member(name, "login"), self.service.device()
        status, self.answer = await self.browser.post("push", name="Handy", **device.form)
        assert status == 200, self.answer
        return device

    async def wait(self, seconds=3):
        """Each push takes real time, and the next one a second of the test's."""
        await self.world.clock.advance(max(0, seconds - 3))
        for _ in range(4):
            while self.world.app.parts[PushSender].sending:
                await asyncio.sleep(0.001)
            await self.world.clock.advance(1)

    async def titles(self, seconds=3):
        await self.wait(seconds)
        return [push["title"] for push in self.phone.take()]

    async def hand_to(self, name, game=1):
        """Play a game over days until it is this player's turn, with the other's moves alone."""
        mover = self.bert if name == "Anna" else self.anna
        await mover.do(f"wechsle {game}")
        while mover.state["legal"]:
            await self.world.play([mover], 1)

    async def begin(self, terms="eladin fern 1"):
        await self.anna.do(f"fordere bert zu {terms}")
        await self.bert.do("annehmen")
        await self.hand_to("Bert", self.bert.state["id"])
        await self.wait()
        self.phone.take()


@pytest.fixture
async def club(site, service):
    await site.open(push=service.settings)
    club = Club(site, service)
    club.anna, club.bert = await site.world.account("Anna"), await site.world.account("Bert")
    club.phone = await club.add_device()
    await club.wait()
    return club


async def test_a_game_over_days_finds_its_player(club, world):
    await club.begin()
    await club.anna.drop()
    await club.hand_to("Anna")
    await club.wait()
    (turn,) = club.phone.take()
    assert (turn["title"], turn["link"], turn["waiting"]) == ("Du bist am Zug", "#/spiel/1", 1)
    assert turn["text"].startswith("Partie 1, Eladin gegen Bert: noch 2")
    assert 23.9 * HOUR < int(turn["headers"]["TTL"]) <= 24 * HOUR
    assert (turn["key"], turn["claims"]["sub"]) == (club.answer["key"], "https://127.0.0.1")
    assert 0 < turn["claims"]["exp"] - world.clock.unix_time() <= 24 * HOUR
    await club.site.open()
    assert await club.titles(HOUR) == []
    await club.wait(15 * HOUR)
    (deadline,) = club.phone.take()
    assert (deadline["title"], deadline["key"]) == ("Deine Zeit läuft bald ab", turn["key"])
    await club.wait(8.1 * HOUR)
    (end,) = club.phone.take()
    assert (end["text"], end["waiting"]) == ("Partie 1, Eladin gegen Bert: Bert hat gewonnen", 0)
    assert turn["topic"] == deadline["topic"] == end["topic"]
    assert turn["headers"]["Topic"] == end["headers"]["Topic"]


async def test_nothing_comes_for_what_a_device_shows_until_it_lies_untouched(club):
    await club.begin()
    await club.hand_to("Anna")
    assert await club.titles(60) == []
    assert await club.titles(60) == ["Du bist am Zug"]


async def test_a_turn_that_was_seen_is_not_pushed_on_leaving(club):
    await club.begin()
    await club.hand_to("Anna")
    await club.wait()
    await club.anna.do("ende")
    assert await club.titles(HOUR) == []


async def test_a_turn_in_another_game_is_pushed_but_no_letter_that_is_shown(club):
    await club.begin()
    await club.anna.do("halle")
    await club.hand_to("Anna")
    await club.bert.do("post anna Hallo")
    assert await club.titles() == ["Du bist am Zug"]


async def test_a_page_counts_only_its_glances(club):
    await club.anna.drop()
    page = await club.browser.play("blick an", query="?blick=aus")
    await club.bert.do("post anna eins")
    assert await club.titles() == []
    await page.do("blick aus", "wer")
    assert await club.titles() == ["Du hast Post"]


async def test_a_live_turn_is_pushed_once_its_player_has_gone(club, world):
    await club.begin("eladin")
    await club.hand_to("Anna")
    assert await club.titles() == []
    await club.anna.drop()
    await club.wait()
    (push,) = club.phone.take()
    assert (push["headers"]["Urgency"], int(push["headers"]["TTL"]) < 120) == ("high", True)


async def test_a_game_that_ends_before_ones_eyes_is_no_news(club, world):
    await club.begin("kessel")
    await world.play([club.anna, club.bert])
    await world.clock.advance(0.5)
    await club.anna.drop()
    assert await club.titles(HOUR) == []


async def test_challenges_invitations_and_letters_come_without_anyones_words(club):
    await club.anna.drop()
    await club.bert.do("fordere anna zu eladin fern 7", "post anna Geheimnis")
    await club.bert.do("eroeffne merlin Geheimnis", "einladen anna")
    await club.wait()
    pushes = sorted(club.phone.take(), key=lambda push: push["link"])
    assert [(push["link"], push["text"], push["waiting"]) for push in pushes] == [
        ("#/", "Post von Bert", 3),
        ("#/forderung/Bert", "Bert fordert dich zu Eladin als Fernpartie (7 Tage je Zug)", 3),
        ("#/raum/tisch100", "Bert lädt dich zu Merlins Erben ein", 3),
    ]


async def test_a_tournament_calls_before_its_date(club, world):
    weekly = {"name": "Abend", "game": "kessel", "weekday": "friday", "time": "10:00", "fill": 4}
    await club.site.open(tournaments=[weekly])
    anna = await world.back("Anna", "turnier 1 mit")
    wait = anna.last("Game.Tournament")["starts"] - world.clock.unix_time()
    await anna.drop()
    assert await club.titles(wait - 1000) == []
    await club.wait(120)
    (push,) = club.phone.take()
    assert (push["link"], push["text"][:12]) == ("#/turnier/1", "Abend: Noch ")


async def test_a_player_chooses_the_events_and_a_vacation_is_quiet(club):
    await club.begin()
    await club.anna.do("benachrichtigung post mail", "urlaub 1", "ende")
    await club.bert.do("post anna Hallo")
    await club.hand_to("Anna")
    assert await club.titles(HOUR) == []
    assert await club.titles(23 * HOUR) == ["Du bist am Zug"]


@pytest.mark.parametrize("as_date", [False, True])
async def test_retry_after_is_heeded_across_a_restart(club, world, as_date):
    await club.anna.drop()
    date = formatdate(world.clock.unix_time() + 600, usegmt=True)
    club.phone.answer = 429, {"Retry-After": date if as_date else "600"}
    await club.bert.do("post anna Hallo")
    await club.wait()
    club.phone.answer = 201, {}
    await club.site.open()
    assert (await club.titles(550), club.phone.attempts) == ([], 1)
    assert await club.titles(60) == ["Du hast Post"]


async def test_no_push_follows_a_move_that_was_made_meanwhile(club, world):
    await club.begin()
    await club.anna.drop()
    club.phone.answer = 503, {}
    await club.hand_to("Anna")
    await club.wait()
    assert "1 failing: 127.0.0.1 answers 503" in (await world.app.parts[PushSender].status()).text
    club.phone.answer = 201, {}
    club.anna = await world.back("Anna")
    await club.hand_to("Bert")
    await club.anna.drop()
    assert await club.titles(HOUR) == []


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_is_gone_is_dropped(club, world, status):
    await club.anna.drop()
    club.phone.answer = status, {}
    await club.bert.do("post anna Hallo")
    await club.wait()
    assert (await world.back("Anna", "geraete")).last("Char.Devices")["devices"] == []


async def test_no_redirect_is_followed(club, service):
    elsewhere = service.device()
    club.phone.answer = 307, {"Location": elsewhere.form["endpoint"]}
    await club.anna.drop()
    await club.bert.do("post anna Hallo")
    await club.wait()
    assert (club.phone.attempts, elsewhere.attempts) == (1, 0)


async def test_a_device_that_hangs_delays_neither_another_nor_a_stop(club, world, monkeypatch):
    tablet = await club.add_device()
    club.phone.answering.clear()
    await club.anna.drop()
    await club.bert.do("post anna Hallo")
    await world.clock.advance(1)
    while not (tablet.pushes and club.phone.attempts):
        await asyncio.sleep(0.001)
    world.app.parts[PushSender].close()
    while world.app.parts[PushSender].sending:
        await settle()
    monkeypatch.setattr(web_push, "PATIENCE_SECONDS", 0.05)
    await club.site.open()
    await club.wait()
    assert "cannot be reached" in (await world.app.parts[PushSender].status()).text


async def test_a_service_with_an_untrusted_certificate_gets_nothing(club, certificates):
    stranger = club.service = PushService(certificates[1])
    await club.site.open(push=stranger.settings)
    device, bert = await club.add_device(), await club.world.back("Bert")
    await bert.do("post anna Hallo")
    await club.wait()
    stranger.close()
    assert (device.attempts, club.phone.attempts) == (0, 0)  # the config has dropped the first


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com:443/x", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/x", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.org/x", False),
        ("https://fcm.googleapis.com@example.org/x", False),
        ("https://example.org\\.push.apple.com/x", False),
        ("https://example.org/.push.apple.com/x", False),
        ("https://fcm.googleapis.com/x\r\nHost: y", False),
    ],
)
def test_the_usual_services(endpoint, allowed):
    assert bool(service_of(endpoint, Push().services)) == allowed


async def test_a_bad_subscription_is_refused_with_its_cause(club, site):
    form, guest = club.service.device().form, site.browser()
    assert (await guest.post("push", **form))[1]["code"] == "not_logged_in"
    await guest.post("guest")
    assert (await guest.post("push", **form))[1]["code"] == "account_needed"
    for change, code in (
        ({"endpoint": form["endpoint"].replace("https", "http")}, "not_allowed"),
        ({"p256dh": "ä"}, "bad_argument"),
        ({"p256dh": form["auth"]}, "bad_argument"),
        ({"auth": "AAAA"}, "bad_argument"),
    ):
        assert (await club.browser.post("push", **form | change))[1]["code"] == code


async def test_devices_are_limited_listed_exported_and_end_with_their_login(club, site, world):
    for _ in range(9):
        await club.add_device()
    eleventh = await site.member("Anna", "login")
    assert (await eleventh.post("push", **club.service.device().form))[1]["code"] == "limit_reached"
    assert (await club.browser.post("push", **club.service.device().form))[1] == club.answer
    await club.browser.post("logout")
    assert await club.bert.refusal("geraete weg 1") == "bad_argument"
    await club.anna.do("geraete weg 1", "konto export")
    devices = club.anna.last("Char.Data")["devices"]
    assert [device["number"] for device in devices] == list(range(2, 10))
    assert (devices[0]["name"], "/push/" in json.dumps(devices)) == ("Handy", False)
    await club.anna.do("passwort", PASSWORD, "ganz neu", "ganz neu", "geraete")
    assert club.anna.last("Char.Devices")["devices"] == []
