"""Recurring tournaments, and sign-ups that lapse."""

from datetime import datetime

import pytest

from tafelrunde.config.schema import Recurring
from tafelrunde.game.yamlfile import BadFile
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tournaments.calendar import next_date
from tests.tournaments.club import by_name, club, play_until, tournament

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
    assert "Turnier 1 (Freitag) beginnt am" in anna.received.decode()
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
    assert not world.app.tournaments.open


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
