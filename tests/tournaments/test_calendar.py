"""Recurring tournaments, and sign-ups that lapse."""

from datetime import datetime

import pytest

from tafelrunde.config.schema import Recurring
from tafelrunde.features.tournaments.calendar import Calendar, next_date
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.game.textfile import BadFile
from tafelrunde.house.runtime.uptime import DAY
from tests.tournaments.club import by_name, club, play_until, tournament
from tests.world import settle

WEEKLY = {"name": "Freitag", "game": "kessel", "weekday": "friday", "time": "19:30", "rounds": 1}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("2027-03-26T18:29Z", "2027-03-26T18:30Z"),
        ("2027-03-26T18:30Z", "2027-04-02T17:30Z"),
        ("2027-10-30T12:00Z", "2027-11-05T18:30Z"),
    ],
)
def test_the_date_follows_the_wall_clock(after, expected):
    found = next_date(Recurring(**WEEKLY), datetime.fromisoformat(after).timestamp())
    assert found == datetime.fromisoformat(expected).timestamp()


async def test_it_starts_by_itself_and_opens_the_next_date(world):
    await world.restart(tournaments=[WEEKLY | {"fill": 3}], idle={"disconnect_seconds": 0})
    await world.account("Anna", "turnier 1 mit")
    await world.restart()
    anna = await world.back("Anna", "turnier 1")
    assert "Turnier 1 (Freitag) beginnt am 15.01. um 19:30 Uhr" in anna.received.decode()
    starts = tournament(anna)["starts"]
    assert await anna.refusal("turnier 1 start") == "not_host"
    await world.clock.advance(starts - world.clock.unix_time() - 1)
    assert tournament(anna)["phase"] == "signup"
    await play_until(world, [anna], lambda: tournament(anna)["phase"] == "over")
    assert list(by_name(anna, "games").values()) == [1, 1, 1]
    await anna.do("turnier 2 mit")
    assert tournament(anna)["starts"] == starts + 7 * DAY
    await world.restart(downtime=8 * DAY)
    assert tournament(await world.back("Anna", "turnier 2"))["aborted"]
    await world.restart(tournaments=[])
    assert not world.app.parts[Tournaments].open


async def test_a_reload_moves_the_date_and_an_abort_skips_it(world):
    await world.restart(tournaments=[WEEKLY])
    anna = await world.account("Anna", "turnier 1 mit")
    guest = await world.script("gast Gerd", "turnier 1 mit")
    starts = tournament(anna)["starts"]
    moved = WEEKLY | {"time": "20:30"}
    world.app.reconfigure(*world.read_config(tournaments=[moved]))
    await settle()
    assert "Turnier 1 hat sich geändert" in guest.read()
    assert (tournament(anna)["starts"], [*by_name(anna, "rank")]) == (
        starts + 3600,
        ["Anna", "Gerd"],
    )
    world.app.reconfigure(*world.read_config(tournaments=[moved | {"clock": "fern"}]))
    await settle()
    assert anna.last("Notice")["signed_off"]
    assert world.app.parts[Tournaments].open[1].players == ()
    await world.app.parts[Calendar].abort(1)
    await world.restart()
    assert [t.due for t in world.app.parts[Tournaments].open.values()] == [starts + 3600 + 7 * DAY]


async def test_a_date_that_passes_during_a_review_is_kept(world, monkeypatch):
    await world.restart(tournaments=[WEEKLY])
    due = world.app.parts[Tournaments].open[1].due
    looks = iter([due - 0.001])
    monkeypatch.setattr(world.clock, "unix_time", lambda: next(looks, due + 0.001))
    world.app.parts[Calendar].review_soon()
    await settle()
    assert world.app.parts[Tournaments].open[1].due == due


async def test_a_forgotten_sign_up_lapses(world):
    await club(world, 2)
    await world.clock.advance(14 * DAY)
    assert "Turnier 1 ist abgebrochen" in (await world.back("Bert")).received.decode()


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("time", "25:00", "such as 19:30"),
        ("timezone", "Mittelerde", "such as Europe/Berlin"),
        ("weekday", "Freitag", "friday"),
        ("game", "schach", "no room has the game"),
        ("table", 9, "a table has"),
    ],
)
async def test_a_wrong_entry_names_its_cause(world, key, value, cause):
    with pytest.raises(BadFile, match=cause):
        world.read_config(tournaments=[WEEKLY | {key: value}])
