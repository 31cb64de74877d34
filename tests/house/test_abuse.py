"""One user must not spoil it for the rest."""

import pytest

from tafelrunde.house.sessions import chat
from tests.world import PASSWORD, settle

PACED = {"commands_per_second": 10_000}


async def test_an_address_waits_for_the_time_that_its_commands_took(world, monkeypatch):
    await world.restart(limits=PACED)
    guests = [await world.script("gast", address="192.0.2.1") for _ in range(5)]
    other = await world.script("gast", address="192.0.2.2")
    broadcast = chat.broadcast

    def slowly(*args):
        world.clock.time += 0.01
        broadcast(*args)

    monkeypatch.setattr(chat, "broadcast", slowly)
    for guest in guests:
        guest.session.line_received("sag teuer")
    await other.do("wer")
    assert len(other.messages("Comm.Channel.Text")) == 1
    await world.clock.advance(0.1)
    assert len(other.messages("Comm.Channel.Text")) == 3  # a fifth of the time
    await world.clock.advance(1)
    assert len(other.messages("Comm.Channel.Text")) == 5


async def test_guests_who_flood_do_not_hold_up_a_player_at_their_address(world, monkeypatch):
    await world.restart(limits=PACED)
    anna = await world.account("Anna", "gehe eladin")
    guests = [await world.script("gast") for _ in range(19)]
    broadcast = chat.broadcast

    def slowly(*args):
        world.clock.time += 0.01
        broadcast(*args)

    monkeypatch.setattr(chat, "broadcast", slowly)
    for guest in guests:
        for _ in range(50):
            guest.session.line_received("sag teuer")
    await world.clock.advance(1)  # until then, each of them looks as quiet as she does
    for _ in range(20):
        answered = len(anna.messages("Command.Done"))
        anna.session.line_received("stand")
        await world.clock.advance(0.06)  # the share pays for one line of chat in 0.05 s
        assert len(anna.messages("Command.Done")) == answered + 1
    lines = [len(guest.messages("Command.Done")) for guest in guests]
    assert max(lines) - min(lines) <= 1


async def test_commands_that_wait_are_held_to_the_share_too(world, monkeypatch):
    await world.restart(limits=PACED)
    anna, read = await world.account("Anna"), world.database.read

    async def slowly(*args):
        found = await read(*args)
        world.clock.time += 0.01
        return found

    monkeypatch.setattr(world.database, "read", slowly)
    await anna.type(*["partie 1"] * 10)
    answered = len(anna.messages("Command.Done"))
    await world.clock.advance(1)
    assert len(anna.messages("Command.Done")) == answered + 9


async def test_waiting_for_the_disk_is_not_charged(world):
    await world.restart(limits=PACED)
    anna = await world.account("Anna")
    world.disk.hold()
    anna.session.line_received("breite 60")
    await world.clock.advance(5)
    world.disk.release()
    await anna.do("wer", "wer")


@pytest.mark.parametrize("login", ["gast", f"verbinde Anna {PASSWORD}"])
async def test_logging_in_again_gives_no_fresh_chat(world, login):
    await world.restart(limits=PACED | {"chats_per_minute": 2})
    await (await world.account("Anna")).drop()
    await (await world.script(login, "sag eins", "sag zwei")).drop()
    again = await world.script(login)
    assert await again.refusal("sag drei") == "too_fast"
    await world.script("gast", "sag für einen weiteren Gast geht es")
    await world.clock.advance(30)
    await again.do("sag drei")


async def test_logins_of_one_address_wait_their_turn(world):
    await world.restart(limits=PACED | {"logins_per_minute": 2})
    for _ in range(2):
        await (await world.script("gast")).drop()
    third = await world.script()
    await third.type("gast")
    await world.script("gast", address="192.0.2.2")
    assert not third.messages("Char.Name")
    await world.clock.advance(30)
    assert third.messages("Char.Name")


@pytest.mark.parametrize(("per_address", "games"), [(20, 2), (40, 4), (0, 6)])
async def test_what_an_address_can_store_is_bounded(world, per_address, games):
    limits = {"stored_kb_per_hour": 8, "connections_per_address": per_address}
    await world.restart(limits=PACED | limits)
    codes = []
    for _ in range(6):
        guest = await world.script("gast", "eroeffne kessel", "mitspielen", "bot")
        codes.append(await guest.refusal("starten"))
    assert codes == [None] * games + ["limit_reached"] * (6 - games)


async def test_a_game_cannot_go_on_for_ever(world):
    await world.restart(limits={"actions_per_game": 20})
    players = await world.game()
    await world.play(players)
    assert (players[0].events("game_over")[0]["ending"], players[0].state["seq"]) == ("aborted", 22)


async def test_the_muted_cannot_mix_and_the_ignored_are_not_seen(world):
    anna = await world.person("Anna", "ignoriere Bert", "gehe eladin")
    cora = await world.account("Cora", "ignoriere Bert", "gehe eladin")
    anna.read()
    bert = await world.account("Bert", "gehe eladin", "mitspielen", "bot", "mische Schimpf")
    await bert.do("tempo sofort", "aussteigen", "halle", "gehe eladin", "mitspielen")
    assert anna.read() == ""
    assert b"Schimpf" not in cora.received
    assert [player["name"] for player in cora.state["players"]] == ["Bert"]
    await world.app.sanctions.impose("mute", "bert")
    assert await bert.refusal("mische Schimpf") == "muted"


async def test_signing_up_is_limited_and_withdrawing_is_not(world):
    await world.restart(limits=PACED | {"signups_per_minute": 2})
    anna = await world.account("Anna", "gehe eladin", "mit", "aussteigen", "mit", "aussteigen")
    assert await anna.refusal("mitspielen") == "too_fast"


async def test_silent_guests_cannot_hold_a_permanent_table(world):
    guests = [await world.script("gast", "gehe eladin", "mitspielen") for _ in range(4)]
    anna = await world.account("Anna", "gehe eladin")
    assert await anna.refusal("mitspielen") == "table_full"
    await world.clock.advance(120)
    assert "in 120 Sekunden wieder frei" in guests[0].last("Text")["text"]
    await world.clock.advance(120)
    await anna.do("mitspielen")
    await world.clock.advance(3600)
    assert len(anna.state["players"]) == 1


async def test_a_stranger_cannot_remove_your_bots(world):
    anna = await world.account("Anna", "gehe eladin", "mitspielen", "bot 3")
    bert = await world.account("Bert", "gehe eladin")
    assert await bert.refusal("bot weg") == "not_signed_up"
    await anna.do("bot weg")
    await bert.do("mitspielen")
    assert await bert.refusal("bot weg") == "no_bot"
    await anna.do("aussteigen")
    await bert.do("bot weg")


async def test_someone_you_ignore_cannot_sign_you_up_and_the_list_marks_who_is_away(world):
    anna, bert, cora = players = await world.game("winzig", ("Anna", "Bert", "Cora"))
    await world.play(players)
    await bert.do("ignoriere Anna")
    await anna.do("revanche")
    await cora.drop()
    await anna.do("liste")
    assert anna.last("Text")["text"].splitlines()[1:3] == ["  Anna", "  Cora, ohne Verbindung"]


@pytest.mark.parametrize(
    "name", ["Admin", "SERVER", "Moderator7", "BotGawan", "SpieIIeitung", "Adrnin", "M0derator"]
)
async def test_nobody_new_can_pose_as_the_operator_or_a_bot(world, name):
    visitor = await world.script()
    assert await visitor.refusal(f"gast {name}") == "bad_name"
    assert await visitor.refusal(f"erstelle {name} {PASSWORD}") == "bad_name"


async def test_an_older_account_keeps_such_a_name(world):
    await world.account("Anna")
    world.database.writer.execute("UPDATE accounts SET key = 'admin', name = 'Admin'")
    await world.back("Admin")
    await world.script("gast Botho", "ignoriere Admin", "rede Admin hallo")


async def test_the_access_switches(world):
    guest = await world.script("gast Gerd", "gehe eladin", "mitspielen", "bot", "starten")
    await world.account("Anna")
    await world.restart(access={"guests": False, "new_accounts": False})
    visitor = await world.script()
    assert await visitor.refusal("gast") == "account_needed"
    assert await visitor.refusal("gast Neu abcdefghjk") == "account_needed"
    assert await visitor.refusal(f"erstelle Bert {PASSWORD}") == "not_allowed"
    await world.back("Anna")
    await world.script(f"gast Gerd {guest.last('Char.Guest')['code']}")


async def test_a_wrong_password_is_logged_with_its_address_alone(world, caplog):
    await world.account("Anna")
    await (await world.script(address="192.0.2.9")).type("verbinde Anna falsch")
    await settle()
    assert caplog.messages[-1] == "wrong password from 192.0.2.9"
