"""What has happened lately, and tournaments with a date."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from tafelrunde.features.tournaments.dates import read_date

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 1, 15, 9, 0, tzinfo=BERLIN)
"""The test world's first moment, a Friday."""


async def past(reader):
    await reader.do("chronik")
    return [(each["kind"], each["id"]) for each in reader.last("Server.Chronicle")["past"]]


async def test_a_lone_visitor_sees_results_and_the_new_leader_also_after_a_restart(world):
    await world.play(await world.game("winzig"))
    await world.restart(downtime=7200)
    visitor = await world.connect(width=200)
    hall = await visitor.type("gast")
    assert "Vor 2 Stunden: " in hall
    assert " Kessel gegen " in hall
    assert "führt jetzt die Bestenliste von Kessel an." in hall
    assert "Kessel gegen" not in await visitor.type("wer")


@pytest.mark.usefixtures("threads_on_the_disk")
@pytest.mark.parametrize("cause", ["ignored", "hidden", "banned", "voided", "erased"])
async def test_it_leaves_out_who_is_not_to_be_shown(world, operator, cause):
    players = await world.game("winzig")
    await world.play(players)
    cora = await world.account("Cora", "verfolge an")
    assert ("game", 1) in await past(cora)
    for name, player in zip(("anna", "bert"), players, strict=True):
        if cause in ("ignored", "hidden"):
            await (cora.do(f"ignoriere {name}") if cause == "ignored" else player.do("profil aus"))
        elif cause != "voided":
            await operator.do(f"{'ban' if cause == 'banned' else 'erase'} {name}")
    if cause == "voided":
        await operator.do("void 1")
    await world.clock.advance(1)
    assert "Anna" not in str(cora.last("Server.Chronicle"))
    assert "Anna" not in await cora.type("schaue", "chronik")
    assert await past(cora) == ([("game", 1)] if cause == "erased" else [])


async def test_nothing_private_appears(world):
    anna = await world.account(
        "Anna", "eroeffne kessel", "privat an", "mitspielen", "bot", "starten"
    )
    await world.play([anna])
    await anna.do("turnier neu kessel 1", "turnier 1 privat an", "turnier 1 mit", "turnier 1 bot")
    cora = await world.account("Cora", "chronik")
    assert cora.last("Server.Chronicle") == {"past": [], "coming": []}
    await anna.do("turnier 1 start")
    await world.play([anna])
    await world.clock.advance(1)
    assert await past(cora) == []


async def test_a_tournament_appears_before_and_after_and_a_run_of_games_once(world):
    anna = await world.account("Anna", "turnier neu kessel 1 Cup", "turnier 1 mit", "turnier 1 bot")
    assert "Turnier 1 (Cup), Kessel: Anmeldung offen" in await (await world.connect()).type("gast")
    await anna.do("turnier 1 start")
    for _ in range(2):
        await world.play([anna])
        await world.clock.advance(1)
        await anna.do("spiele kessel")
    assert await past(anna) == [("game", 2), ("tournament", 1)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("freitag 19:30", "2027-01-15 19:30"),
        ("Freitag 8 Uhr", "2027-01-22 08:00"),
        ("am Mo. um 19.30 Uhr", "2027-01-18 19:30"),
        ("3.1. 20 uhr", "2028-01-03 20:00"),
        ("3.4. 20uhr", "2027-04-03 20:00"),
        ("3.4 20:15", "2027-04-03 20:15"),
        ("Samstag, den 3. April um 20 Uhr", "2027-04-03 20:00"),
        ("03.04.2027 20:00", "2027-04-03 20:00"),
        ("3.4.27 20", "2027-04-03 20:00"),
        ("übermorgen 18 uhr", "2027-01-17 18:00"),
        ("heute 8:00", "2027-01-15 08:00"),
        ("8:00", "2027-01-16 08:00"),
        ("2027-07-01T18:00:00.000Z", "2027-07-01 20:00"),
        *(
            (typed, None)
            for typed in ("freitag", "3.1.", "3.1", "14.02", "31.2. 20 uhr", "25 uhr", "")
        ),
        *((typed, None) for typed in ("montag 3.4. 20 uhr", "bald 20 uhr", "3. Smarch 20 uhr")),
    ],
)
def test_dates_are_read_as_people_type_them(typed, meant):
    moment = read_date(typed, NOW)
    assert (moment and f"{moment.astimezone(BERLIN):%Y-%m-%d %H:%M}") == meant


async def test_a_dated_tournament_is_announced_once_reminds_and_starts_by_itself(world):
    cora, dirk = await world.person("Cora"), await world.person("Dirk", "ignoriere anna")
    anna = await world.account("Anna", "turnier neu kessel 1", "turnier 1 mit")
    bert = await world.account("Bert", "turnier 1 mit")
    assert await bert.refusal("turnier 1 termin 12 uhr") == "not_host"
    assert await anna.refusal("turnier 1 termin heute 8 uhr") == "bad_argument"
    await bert.drop()
    await anna.do("turnier 1 termin morgen 19:30", "turnier 1 termin 10 uhr")
    assert anna.last("Game.Tournament")["starts"] == NOW.timestamp() + 3600
    assert await anna.refusal("turnier 1 start") == "not_allowed"
    await world.clock.advance(2800)
    assert [each.read().count("beginnt am") for each in (cora, dirk)] == [1, 0]
    assert [notice["type"] for notice in anna.messages("Notice")].count("tournament_nears") == 1
    await world.restart()
    bert = await world.back("Bert")
    assert "beginnt von selbst am 15.01. um 10:00 Uhr" in bert.received.decode()
    await world.clock.advance(801)
    assert bert.state["tournament"] == 1


@pytest.mark.usefixtures("threads_on_the_disk")
async def test_its_date_is_a_calendar_entry(world, site):
    anna = await world.account(
        "Anna", "turnier neu kessel 2 Köln, Cup", "turnier 1 termin 3.4. 20 uhr"
    )
    answer = await site.browser().get("turnier/1.ics")
    (event,) = Calendar.from_ical(answer.body).walk("VEVENT")
    assert (event["summary"], event["dtstart"].dt) == (
        "Köln, Cup",
        datetime(2027, 4, 3, 20, tzinfo=BERLIN),
    )
    assert "DTSTART:20270403T180000Z" in await anna.type("turnier 1 kalender")
    await anna.do("turnier 1 termin aus")
    assert (await site.browser().get("turnier/1.ics")).status == 404
