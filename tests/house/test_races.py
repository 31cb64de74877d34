"""Commands that meet in mid-save, are cut short, or look for a way around a limit."""

import asyncio
import json
import logging

import pytest

from tafelrunde.house.rooms.locations import Locations
from tests.admin.conftest import Operator
from tests.world import PASSWORD, settle

pytestmark = pytest.mark.usefixtures("threads_on_the_disk")


async def step(world, times=1):
    """Finish the disk's waiting jobs, and hold the next."""
    for _ in range(times):
        world.disk.release()
        world.disk.hold()
        await settle()


async def release(world):
    world.disk.release()
    await settle()


def admin(world, line):
    request = json.dumps({"words": line.split()}).encode()
    return asyncio.ensure_future(Operator(world).dispatcher.answer(request))


def dump(world):
    return "\n".join(world.database.writer.iterdump())


def where(world, visitor):
    return world.app.parts[Locations].of(visitor.session.player)


async def queue_at_busy_table(world, private=False):
    host = await world.account(
        "Anna", *(["eroeffne kessel", "privat an"] if private else ["gehe winzig"])
    )
    cleo, dora = await world.account("Cleo"), await world.account("Dora")
    if private:
        await host.do("einladen cleo dora")
    await host.do("mitspielen", "bot", "starten")
    for waiting in cleo, dora:
        await waiting.do(f"gehe {where(world, host).id}", "mitspielen")
    return host, cleo, dora


async def test_nebentisch_keeps_sign_ups_when_its_last_write_fails(world, caplog):
    _, cleo, dora = await queue_at_busy_table(world)
    world.disk.hold()
    await cleo.type("nebentisch")
    await step(world, 2)
    world.fail_writes()
    await release(world)
    caplog.clear()
    assert where(world, dora).signed_up(dora.session.player)


async def test_private_nebentisch_leaves_no_sign_up_in_another_room_when_saving_fails(
    world, caplog
):
    _, cleo, dora = await queue_at_busy_table(world, private=True)
    world.disk.hold()
    await cleo.type("nebentisch")
    await step(world, 3)
    world.fail_writes()
    await release(world)
    caplog.clear()
    assert where(world, dora).signed_up(dora.session.player)
    assert where(world, dora).opened.private


async def test_walking_off_during_a_private_nebentisch_gives_no_second_seat(world):
    _, cleo, dora = await queue_at_busy_table(world, private=True)
    world.disk.hold()
    await cleo.type("nebentisch")
    await step(world)
    await dora.type("gehe halle")
    await release(world)
    await dora.type("spiele eladin")
    await cleo.type("starten")
    assert len(world.app.tables.of(dora.session.player.identity)) <= 1


async def test_hanging_up_during_ones_own_nebentisch_leaves_no_ghost(world):
    await world.game("winzig")
    cleo = await world.account("Cleo", "gehe winzig")
    world.disk.hold()
    await cleo.type("nebentisch")
    await cleo.drop()
    await release(world)
    await world.account("Dora", "gehe tisch100", "mitspielen")
    cleo = await world.back("Cleo", "spiele eladin")
    await world.clock.advance(1)
    assert "Cleo" not in [e.name for e in world.app.rooms.get("tisch100").entrants]


async def test_gehe_during_a_nebentisch_is_not_answered_ok_and_dropped(world):
    _, cleo, dora = await queue_at_busy_table(world)
    world.disk.hold()
    await cleo.type("nebentisch")
    await step(world)
    await dora.type("gehe halle")
    await release(world)
    assert not dora.last("Command.Done")["ok"] or where(world, dora).id == "halle"


async def test_an_erased_name_cannot_be_reported_with_its_lines(world):
    anna, bert = await world.account("Anna"), await world.account("Bert")
    await anna.do("sage ich wohne am Markt")
    await Operator(world).do("erase Anna")
    await bert.type("melde anna darum")
    assert "Anna" not in dump(world)


async def test_a_failed_erase_does_not_log_the_name(world, caplog):
    await world.account("Anna")
    world.fail_writes()
    caplog.clear()
    await Operator(world).failure("erase Anna")
    text = caplog.text
    caplog.clear()
    assert "Anna" not in text


async def test_one_address_cannot_use_up_all_reports(world):
    await world.restart(limits={"commands_per_second": 20}, idle={"disconnect_seconds": 0})

    async def send(visitor, line):
        await visitor.type(line)
        await world.clock.advance(0.1)

    victim = await world.connect("10.0.0.2")
    await send(victim, f"erstelle Opfer {PASSWORD}")
    for hour in range(4):
        for n in range(10 * (hour + 1)):
            troll = await world.connect("10.0.0.1")
            await send(troll, f"{'erstelle' if n >= 10 * hour else 'verbinde'} Troll{n} {PASSWORD}")
            for _ in range(10):
                await send(troll, "melde opfer x")
            await troll.drop()
        await world.clock.advance(3600)
    assert "liegt bei der Spielleitung" in await victim.type("melde troll1 Beleidigung")


async def test_deleting_the_other_account_does_not_lift_the_cap(world):
    anna, bert = players = await world.game("winzig")
    await world.each_acts(players)
    await bert.do("aussteigen")  # the one left game of the day
    await anna.do("mitspielen", "bot")
    await bert.do("mitspielen")
    await anna.do("starten")
    await world.each_acts(players)
    await bert.do("aussteigen")
    await bert.type("konto loeschen", PASSWORD)
    await world.play([anna])
    query = "SELECT games FROM standings WHERE account = 1 AND list = 'main'"
    assert world.database.writer.execute(query).fetchone() == (1,)


async def test_tempo_shows_what_tempo_has_set(world):
    anna = await world.person("Anna", "gehe winzig", "mitspielen", "bot", "starten", "mitspielen")
    await anna.type("tempo sofort")
    assert "'sofort'" in await anna.type("tempo")


async def test_a_refused_spiele_leaves_the_player_where_they_were(world):
    await world.restart(limits={"commands_per_second": 20, "stored_kb_per_hour": 4})
    anna = await world.connect()
    for line in (
        "gast",
        "spiele eladin",
        "aussteigen",
        "gehe druiden",
        "mitspielen",
        "spiele eladin",
    ):
        await world.clock.advance(1)
        text = await anna.type(line)
    assert "zu viele Spiele" in text
    assert where(world, anna).id == "druiden"


async def test_a_reserved_name_is_refused_before_the_passwords(world):
    visitor = await world.connect()
    assert "Konto anlegen" not in await visitor.type("Admin")


async def test_a_closed_registration_is_not_advertised(world):
    await world.restart(access={"new_accounts": False})
    visitor = await world.connect()
    assert "erstelle" not in await visitor.type("verbinde Niemand geheim123")


async def test_nebentisch_says_that_mixed_words_stay_behind(world):
    _, cleo, dora = await queue_at_busy_table(world)
    await dora.do("mische meine worte")
    await cleo.do("nebentisch")
    assert "neue Würfel" in dora.last("Text")["text"]


async def test_close_during_a_first_sign_up_closes_the_room(world):
    anna = await world.account("Anna", "eroeffne kessel")
    world.disk.hold()
    await anna.type("mitspielen")
    closing = admin(world, "close tisch100")
    await settle()
    await release(world)
    assert json.loads(await closing)["ok"]
    assert world.app.rooms.get("tisch100") is None


async def test_close_during_spiele_leaves_no_game_behind(world):
    anna = await world.account("Anna", "eroeffne kessel")
    world.disk.hold()
    await anna.type("spiele")
    closing = admin(world, "close tisch100")
    await settle()
    await release(world)
    assert json.loads(await closing)["ok"] and where(world, anna).id == "halle"
    assert not world.app.tables.of(anna.session.player.identity)


async def test_close_in_the_same_tick_as_a_table_command_is_no_server_error(world, caplog):
    anna = await world.account("Anna", "eroeffne kessel")
    admin(world, "close tisch100")
    anna.session.line_received("aussteigen")
    await settle()
    errors = [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR]
    caplog.clear()
    assert not errors


async def test_hanging_up_during_spiele_frees_the_guests_name(world):
    emil = await world.script("gast Emil", "gehe eladin", "mitspielen")
    world.disk.hold()
    await emil.type("spiele merlin")
    await emil.drop()
    await release(world)
    await world.clock.advance(86400)
    assert await (await world.script()).refusal("gast Emil") is None


async def test_a_disowned_room_is_counted_for_nobody(world):
    await world.account("Anna", "eroeffne kessel")
    await world.account("Bert", "gehe tisch100")
    await Operator(world).do("erase Anna")
    await world.restart()
    await world.clock.advance(86400)
    assert not world.app.rooms._opened_by


@pytest.mark.parametrize("steps", range(14))
async def test_a_rematch_during_konto_loeschen_does_not_store_the_name_again(world, steps):
    anna, bert = players = await world.game("winzig")
    await world.play(players)
    await anna.type("konto loeschen")
    world.disk.hold()
    await anna.type(PASSWORD)
    await step(world, steps)
    await bert.type("revanche", "starten")
    await release(world)
    await world.clock.advance(86400)
    assert anna.closed
    assert "Anna" not in dump(world)


async def test_spiele_with_a_word_too_many_does_not_deny_the_game(world):
    anna = await world.person("Anna")
    assert "Diese Angabe passt nicht" in await anna.type("spiele eladin blitz")
    assert "Anna, Bot-Gawan und Bot-Parzival." in await anna.type("spiele eladin gegen zwei bots")


async def test_tempo_says_du(world):
    anna = await world.person("Anna", "gehe winzig", "mitspielen")
    assert await anna.type("tempo schnell") == "Du stellst das Tempo der Bots ein: schnell.\n> "


async def test_two_operators_close_one_room_at_once(world):
    anna = await world.account("Anna", "spiele kessel")
    world.disk.hold()
    await anna.type("mitspielen")
    closings = [admin(world, "close tisch100") for _ in range(2)]
    await settle()
    await release(world)
    assert all(json.loads(closing.result())["ok"] for closing in closings)
    assert world.app.rooms.get("tisch100") is None
