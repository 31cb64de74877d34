"""Reports, ranges and reasons, closing rooms, voiding, pruning and erasing."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tafelrunde.play.verify import verify
from tafelrunde.store import archive
from tests.formats.create import HERE
from tests.net.house import eventually
from tests.records.ledger import board
from tests.world import PASSWORD


async def test_a_report_holds_what_the_reporter_heard_and_no_more(world, operator):
    bert = await world.script("gast Bert", "sag vor Anna")
    anna = await world.account("Anna")
    await world.account("Cora", "sag etwas anderes")
    await bert.do("sag {böse} %s", "rede anna heimlich", "rede cora an Cora", "ende")
    await anna.do("melde BERT beleidigt mich")
    await world.restart()
    (report,) = (await operator.do("reports"))["reports"]
    assert (report["reporter"], report["reported"]) == ("Anna", "Bert")
    assert [tuple(line.values()) for line in report["lines"]] == [
        ("say", "{böse} %s"),
        ("tell", "heimlich"),
    ]
    assert "Anna reports Bert: beleidigt mich" in (await operator.ask("reports 1"))["text"]
    await operator.do("reports 1 --done")
    assert "no open report" in await operator.failure("reports 1")


async def test_reports_are_checked_and_limited(world):
    await world.restart(limits={"commands_per_second": 999, "reports_per_hour": 1})
    anna, _ = await world.account("Anna"), await world.account("Bert")
    lines = ("melde bert", "melde anna x", "melde niemand x", "melde bert x", "melde bert x")
    codes = ["bad_argument", "bad_argument", "unknown_player", None, "too_fast"]
    assert [await anna.refusal(line) for line in lines] == codes


@pytest.mark.parametrize(
    ("banned", "inside", "outside"),
    [("192.0.2.77/25", "192.0.2.3", "192.0.2.200"), ("2001:db8::/48", "2001:db8:0:7::1", "::1")],
)
async def test_a_range_is_banned_with_its_reason(world, operator, banned, inside, outside):
    present = await world.script("gast", address=inside)
    target = (await operator.do(f"ban {banned} 2h zu viel Lärm"))["target"]
    assert present.closed
    assert "gesperrt: zu viel Lärm".encode() in present.received
    await world.restart()
    refused = await world.connect(inside)
    assert refused.closed
    assert b"zu viel" in refused.received
    assert not (await world.connect(outside)).closed
    await operator.do(f"unban {target}")
    assert not (await world.connect(inside)).closed


async def test_a_reason_needs_no_duration(world, operator):
    assert (await operator.do("ban Anna spamt viel"))["until"] is None
    visitor = await world.script()
    await visitor.type("gast Anna")
    assert visitor.last("Command.Done")["text"] == "Dieser Name ist gesperrt: spamt viel"


async def test_with_a_full_disk_sanctions_hold_at_once_and_are_saved_later(world, operator, caplog):
    anna, bert = await world.game()
    world.fail_writes()
    assert "Saving fails" in (await operator.ask("mute Anna"))["text"]
    await operator.do("ban Bert")
    assert (await anna.refusal("sag hallo"), bert.closed) == ("muted", True)
    assert await (await world.script()).refusal(f"verbinde Bert {PASSWORD}") == "banned"
    world.fail_writes(False)
    await world.clock.advance(1)
    await world.restart()
    assert (await operator.do("sanctions"))["total"] == 2
    caplog.clear()


async def test_closing_a_room_ends_its_game_and_sends_everyone_to_the_hall(world, operator):
    anna = await world.account("Anna", "eroeffne eladin Übel", "mitspielen", "bot", "starten")
    bert = await world.script("gast Bert", "gehe übel", "mitspielen")
    await bert.drop()
    await operator.do("close übel")
    assert anna.events("game_over")[0]["ending"] == "aborted"
    assert anna.last("Room.Info")["id"] == "halle"
    assert (world.app.rooms.get("übel"), world.app.roster.named("Bert")) == (None, ())
    assert "permanent" in await operator.failure("close eladin")


async def test_abort_clears_a_sign_up(world, operator):
    guest = await world.script("gast", "gehe eladin", "mitspielen", "bot")
    await operator.do("abort eladin")
    assert guest.state["players"] == []


async def test_void_takes_a_game_back_once_and_its_record_stays(world, operator):
    anna, _ = players = await world.game("winzig")
    assert "no finished game" in await operator.failure("void 1")
    await world.play(players)
    assert await operator.do("void 1") == {"id": 1, "accounts": 2, "ratings": 2}
    assert "void already" in await operator.failure("void 1")
    assert (await board(anna, "kessel"))["entries"] == []
    await anna.do("statistik", "partie 1")
    assert anna.last("Game.Statistics")["games"] == []
    assert anna.last("Game.Replay")["summary"]["voided"]


async def test_void_takes_back_the_points_of_a_released_game(world, operator):
    await world.stop()
    shutil.rmtree(world.folder / "data")
    shutil.copytree(HERE / "format-2", world.folder / "data")
    await world.start()
    assert "those stay" in (await operator.ask("void 1"))["text"]
    assert (await board(await world.script("gast")))["entries"] == []


async def test_prune_removes_only_old_games_without_accounts(world, operator):
    async def short_game(login):
        await world.script(
            login, "gehe winzig", "mit", 'mische "account":1', "bot", "start", "aussteig"
        )

    await short_game("gast")
    await short_game(f"erstelle Anna {PASSWORD}")
    await world.clock.advance(86400)
    await short_game("gast")
    assert await operator.do("prune 1h") == {"removed": 1}
    assert world.database.writer.execute("SELECT id FROM games").fetchall() == [(2,), (3,)]


def stored_text(world):
    with closing(sqlite3.connect(world.data.database)) as db:
        return "\n".join(db.iterdump()).lower()


@pytest.mark.parametrize("way", ["erase", "delete first", "konto"])
async def test_erasure_leaves_no_trace_of_the_name_and_all_else_whole(world, operator, way):
    players = await world.game("winzig", ("Wolfram", "Bert"))
    await world.play(players)
    wolfram, bert = players
    await bert.do("ignoriere Wolfram")
    await wolfram.do("mitspielen", "mische Glück", "eroeffne kessel", "mitspielen")
    cora = await world.account("Cora", "gehe 100", "mitspielen")
    await wolfram.do("bot", "mische Pech", "starten", "aussteigen")
    await operator.do("mute Wolfram 1s")
    await world.clock.advance(2)
    points = [
        entry for entry in (await board(bert, "kessel"))["entries"] if entry["name"] == "Bert"
    ]

    if way == "konto":
        await wolfram.do("konto loeschen")
        assert await wolfram.refusal("falsch") == "wrong_password"
        await wolfram.type("konto loeschen", PASSWORD)
        await eventually(lambda: wolfram.closed)
        assert wolfram.last("Command.Done") == {"ok": True}
    else:
        if way == "delete first":
            await operator.do("delete Wolfram")
        assert (await operator.do("erase WOLFRAM"))["games"] == 1

    assert wolfram.closed
    for file in world.data.path.glob("tafelrunde.sqlite3*"):
        assert b"olfram" not in subprocess.check_output(
            ["cat", file]
        )  # closing it here drops locks
    assert "wolfram" not in stored_text(world)
    looks = ("partie 1", "partien", "raeume", "ignoriere", "stand", "verlauf", "best", "liste")
    for visitor in (bert, cora):
        assert "wolfram" not in (await visitor.type(*looks)).lower()
    assert "wolfram" not in str(await operator.do("sanctions"))
    assert [entry["points"] for entry in (await board(bert, "kessel"))["entries"]] == [
        points[0]["points"]
    ]
    await world.play([cora])
    assert "wolfram" not in stored_text(world)
    for game_id in (1, cora.state["id"]):
        verify(await world.database.read(archive.record, game_id))
    await world.account("Wolfram")


async def test_erasure_keeps_sanctions_in_force_and_open_reports(world, operator):
    await world.account("Wolfram")
    await world.account("Bert", "melde Wolfram stört")
    await operator.do("ban Wolfram")
    await operator.do("erase Wolfram")
    assert (await operator.do("reports"))["total"] == (await operator.do("sanctions"))["total"] == 1


async def test_a_player_gets_their_data_without_the_password_hash(world):
    anna, _ = players = await world.game("winzig")
    await world.play(players)
    await anna.do("breite 60", "konto export")
    data = anna.last("Char.Data")
    assert (data["name"], data["games"], data["settings"]["width"]) == ("Anna", [1], 60)
    assert {entry["list"] for entry in data["lists"]} >= {"main", "rating"}
    assert b"argon2" not in anna.received
    assert await (await world.script("gast")).refusal("konto export") == "account_needed"
