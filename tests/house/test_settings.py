import pytest

from tafelrunde.house.sessions.link import Client
from tafelrunde.net.terminal import with_terminal_type
from tests.world import PASSWORD

CHOICES = [
    "ausgabe ansi",
    "grafik aus",
    "zeichensatz ascii",
    "breite 60",
    "modus an",
    "automatik an",
]


async def test_settings_are_kept_with_the_account(world):
    anna = await world.person("Anna", *CHOICES)
    before = await anna.type("einstellungen")
    await world.restart()
    anna = await world.connect()
    await anna.type(f"verbinde Anna {PASSWORD}")
    assert await anna.type("einstellungen") == before
    assert set(CHOICES) <= {" ".join(row.split()[:2]) for row in before.splitlines()}


async def test_a_setting_before_the_login_holds_for_that_connection_alone(world):
    await world.person("Anna", "zeichensatz utf-8")
    anna = await world.connect()
    await anna.type("zeichensatz ascii", f"verbinde Anna {PASSWORD}", "breite 70")
    assert "Gruesse" in await anna.type("sag Grüße")
    anna = await world.connect(charset="ascii")
    assert "Grüße" in await anna.type(f"verbinde Anna {PASSWORD}", "sag Grüße")


async def test_json_is_never_stored(world):
    await world.person("Anna", "ausgabe json")
    anna = await world.connect()
    assert "{" not in await anna.type(f"verbinde Anna {PASSWORD}")


async def test_a_choice_beats_detection_until_it_is_auto_again(world):
    anna = await world.person("Anna", colour=True)
    assert "\x1b[" in await anna.type("schau")
    assert "\x1b[" not in await anna.type("ausgabe text", "schau")
    assert "\x1b[" in await anna.type("ausgabe auto", "schau")


async def test_wrong_values_name_the_right_ones_and_change_nothing(world):
    anna = await world.account("Anna")
    for line, hint in [("modus laut", "standard|an|aus"), ("breite 5", "20 bis 250")]:
        assert await anna.refusal(line) == "bad_argument"
        assert hint in anna.last("Command.Done")["text"]
    assert anna.session.player.settings.width is None


async def test_tintin_is_spared_gmcp_messages_that_would_crash_it(world):
    limit = with_terminal_type(Client(), "TINTIN++").gmcp_most_bytes
    anna = await world.person("Anna", gmcp=True, gmcp_most_bytes=limit)
    assert "Comm.Channel.Text" in await anna.type("sag kurz")
    long = await anna.type("sag " + "lang " * 4000)
    assert ("Du sagst: lang" in long, "Comm.Channel.Text" in long) == (True, False)


async def test_an_unknown_client_is_told_how_to_get_umlauts(world):
    assert b"'zeichensatz utf-8'" in (await world.person("Anna", charset="ascii")).received
    assert b"'zeichensatz utf-8'" not in (await world.person("Bert")).received


@pytest.mark.parametrize(
    "lines", [[f"erstelle Anna {PASSWORD}"], ["Anna", "ja", PASSWORD, PASSWORD]]
)
async def test_a_new_account_keeps_the_output_that_it_was_made_with(world, lines):
    await (await world.connect()).type("grafik aus", "farbe aus", "zeichensatz ascii", *lines)
    await world.restart()
    settings = (await world.back("Anna")).session.player.settings
    assert (settings.graphics, settings.output, settings.charset) == (False, "text", "ascii")


async def test_wrapping_can_be_turned_off(world):
    anna = await world.person("Anna", "breite aus")
    assert (await anna.type("sage " + "lang " * 100)).count("\n") == 1
    assert "breite        aus\n" in await anna.type("einstellungen")


async def test_the_bell_is_a_setting(world):
    anna = await world.person("Anna", "glocke an")
    assert "glocke        an\n" in await anna.type("einstellungen")
    assert (await world.back("Anna")).session.player.settings.bell
