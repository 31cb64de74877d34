"""Dates in texts follow the config's time zone, and not the machine's."""

import pytest

from tests.world import World


@pytest.mark.parametrize(
    ("timezone", "expected"),
    [("Europe/Berlin", "15.01. um 09:00 Uhr"), ("Pacific/Honolulu", "14.01. um 22:00 Uhr")],
)
async def test_a_letter_and_a_game_are_dated_by_the_players_clocks(tmp_path, timezone, expected):
    world = await World(tmp_path).start(timezone=timezone)
    anna = await world.person("Anna", width=250)
    await world.account("Bert", "post anna Hallo")
    assert f"Bert schrieb am {expected}" in await anna.type("post")
    await anna.type("spiele eladin", "aussteigen")
    assert f"beendet am {expected[:6]}2027{expected[6:]}" in await anna.type("partie 1")
    await world.stop()
