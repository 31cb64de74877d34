"""Mail about games that wait, and about deadlines."""

import pytest

from tafelrunde.features.email import reminders
from tests.world import to_act

MINUTE, HOUR = 60, 3600
UNTIL_REMINDER = 16 * HOUR
WAITING, DEADLINE = "Tafelrunde: Du bist am Zug", "Tafelrunde: Deine Zeit läuft bald ab"


async def begin(anna, bert):
    """A game with a day for each move. Gives whose turn it is, and the other."""
    await anna.do("gehe eladin", "mitspielen", "uhr fern 1")
    await bert.do("gehe eladin", "mitspielen", "starten")
    return (anna, bert) if to_act([anna, bert]) is anna else (bert, anna)


@pytest.fixture
async def players(world, office):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    await office.confirm(anna, "anna@example.org")
    await office.confirm(bert, "bert@example.org")
    return await begin(anna, bert)


def name_of(player):
    return player.last("Char.Name")["name"]


async def subjects(office, after):
    return [mail["Subject"] for mail in await office.new_mail(after)]


async def test_one_mail_for_each_absence(world, office, players):
    mover, other = map(name_of, players)
    for _ in range(3):
        assert await subjects(office, 15 * MINUTE) == []
        await players[0].do("stand")
    for player in players:
        await player.drop()
    assert await subjects(office, 29 * MINUTE) == []
    (mail,) = await office.new_mail(2 * MINUTE)
    assert (mail["Subject"], mail.recipients) == (WAITING, [f"{mover.lower()}@example.org"])
    assert f"Partie 1, Eladin gegen {other}: noch 22 Stunden und 45 Minuten" in mail.get_content()
    await world.restart()
    assert await subjects(office, HOUR) == []
    await world.back(mover, "ende")
    assert await subjects(office, 29 * MINUTE) == []
    assert await subjects(office, 2 * MINUTE) == [WAITING]


async def test_the_half_hour_begins_with_the_turn(world, office, players):
    mover, other = players
    await other.drop()
    for _ in range(2):
        assert await subjects(office, 20 * MINUTE) == []
        await mover.do("stand")
    while mover.state["legal"]:
        await world.play([mover], 1)
    assert await subjects(office, 29 * MINUTE) == []
    assert await subjects(office, 2 * MINUTE) == [WAITING]


async def test_a_restart_is_no_long_absence(world, office, players):
    await office.new_mail(20 * MINUTE)
    await players[0].do("stand")
    await world.restart(downtime=HOUR)
    assert await subjects(office, 29 * MINUTE) == []
    assert await subjects(office, 2 * MINUTE) == [WAITING]


async def test_no_mail_in_a_vacation(office, players):
    await players[0].do("urlaub 1", "ende")
    assert await subjects(office, 2 * HOUR) == []


async def test_a_visit_withdraws_a_mail_that_is_stuck(world, office, players):
    await players[0].drop()
    office.box.refusal = "451 later"
    await office.new_mail(31 * MINUTE)
    office.box.refusal = None
    await world.back(name_of(players[0]))
    assert await subjects(office, 20 * MINUTE) == []


async def test_the_deadline_mail_comes_once_whenever_the_server_stops(world, office, players):
    await players[0].drop()
    assert await subjects(office, UNTIL_REMINDER - 30) == [WAITING]
    await world.restart()
    await world.clock.advance(30.5)  # so that the stop falls between the reminder and its review
    assert world.database.writer.execute("SELECT max(reminded) FROM seats").fetchone() == (1,)
    await world.restart()
    (mail,) = await office.new_mail(MINUTE)
    assert mail["Subject"] == DEADLINE
    assert "noch 8 Stunden" in mail.get_content()
    await world.restart()
    assert await subjects(office, 2 * HOUR) == []


async def test_deadlines_that_follow_closely_share_a_mail(world, office, players, monkeypatch):
    monkeypatch.setattr(reminders, "PATIENCE_SECONDS", 100 * HOUR)
    await players[1].do("email aus")
    for _ in range(2):
        await world.clock.advance(5 * MINUTE)
        while (await begin(*players))[0] is not players[0]:
            pass
    assert await subjects(office, UNTIL_REMINDER - 11 * MINUTE) == []
    assert await subjects(office, 3 * MINUTE) == [DEADLINE]
    assert await subjects(office, 50 * MINUTE) == []
    (mail,) = await office.new_mail(10 * MINUTE)
    assert mail.get_content().count("Eladin gegen") == 3
    assert await subjects(office, 2 * HOUR) == []


async def test_a_deadline_that_is_met_meanwhile_is_not_mailed(world, office, players):
    await players[0].drop()
    office.box.refusal = "451 later"
    await office.new_mail(UNTIL_REMINDER)
    await office.new_mail(2 * MINUTE)
    assert ("deadline",) in world.database.writer.execute("SELECT kind FROM outbox").fetchall()
    mover = await world.back(name_of(players[0]), "naechste")
    await world.play([mover], 1)
    office.box.refusal = None
    assert await subjects(office, 20 * MINUTE) == []


async def test_a_connection_that_lies_untouched_is_away(office, players):
    assert await subjects(office, 29 * MINUTE) == []
    assert await subjects(office, 2 * MINUTE) == [WAITING]


async def test_a_challenge_and_an_end_come_with_links_and_the_servers_address(
    world, office, players
):
    anna, bert = sorted(players, key=name_of)
    await bert.do("email aus")
    await anna.drop()
    site = {"web": {"public_url": "https://example.org/spiel"}, "listen": {"host": "0.0.0.0"}}
    world.app.reconfigure(*world.read_config(**site))
    await bert.do("aussteigen", "post anna Hallo")
    assert await subjects(office, 10 * MINUTE) == []
    await bert.do("fordere anna zu eladin fern 7")
    (mail,) = await office.new_mail(21 * MINUTE)
    text = mail.get_content().replace("\r", "")
    assert "Bert: Du hast gewonnen\n    https://example.org/spiel/#/spiel/1\n" in text
    assert "(7 Tage je Zug)\n    https://example.org/spiel/#/forderung/Bert\n" in text
    assert text.endswith("https://example.org/spiel\ntelnet example.org 4000\n")
    assert "Post" not in text
    await world.restart()
    assert await subjects(office, 2 * HOUR) == []


async def test_no_mail_comes_for_what_is_seen_or_unwanted(world, office, players):
    mover, other = players
    await mover.do("benachrichtigung zug push", f"fordere {name_of(other)} zu kessel fern")
    await office.new_mail(MINUTE)
    await other.do("ende")
    assert await subjects(office, 2 * HOUR) == []
