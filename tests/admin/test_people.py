import logging
from unittest.mock import Mock

import pytest

from tafelrunde.features.records import queries as records_queries
from tafelrunde.store import archive, standings
from tests.world import PASSWORD


async def login_refusal(world, name, password=PASSWORD, address="127.0.0.1"):
    return await (await world.script(address=address)).refusal(f"verbinde {name} {password}")


async def test_an_announcement_reaches_all_as_one_clean_line(world, operator):
    anna, bert = await world.account("Anna"), await world.person("Bert", "gehe eladin")
    assert await operator.do(["announce", "Grüße\x1b[2J\x07\r\nDu bist\u202e dran"]) == {
        "players": 2
    }
    assert anna.last("Comm.Channel.Text")["text"] == "Grüße Du bist dran"
    assert "Durchsage: Grüße Du bist dran\n" in bert.read()
    assert "no text" in await operator.failure(["announce", "\x1b[1m"])
    assert "longer" in await operator.failure(["announce", "x" * 1001])


async def test_a_kick_takes_seat_sign_up_and_connection(world, operator):
    anna, bert, _ = await world.game(names=("Anna", "Bert", "Cleo"))
    await bert.do("mitspielen")
    await operator.do(["kick", "BERT", "zu\x1b[31m", "laut"])
    assert bert.closed
    assert bert.last("Text")["text"].endswith(": zu laut")
    assert anna.events("removed")[-1]["reason"] == "kicked"
    assert world.app.rooms.get("eladin").next_game is None
    assert (await world.back("Bert")).last("Room.Info")["id"] == "halle"


async def test_a_kick_frees_the_seat_of_an_absent_player(world, operator):
    anna, bert, _ = await world.game(names=("Anna", "Bert", "Cleo"))
    await bert.drop()
    await operator.do("kick Bert")
    assert [player["name"] for player in anna.state["players"]] == ["Anna", "Cleo"]
    assert "nobody named" in await operator.failure("kick Bert")


async def test_without_saving_only_the_connection_can_be_taken(world, operator, caplog):
    anna, bert = await world.game()
    world.fail_writes()
    for line in ("erase Emil", "delete Anna", "password Anna", "abort eladin"):
        assert "database" in await operator.failure(line)
    assert not anna.closed
    assert (await operator.do("sanctions"))["rows"] == []
    assert "keeps their place" in await operator.failure("kick Bert")
    assert bert.closed
    assert len(anna.state["players"]) == 2
    assert (await operator.do("status"))["saving"] is False
    caplog.clear()


async def test_a_mute_silences_until_it_ends_or_is_lifted(world, operator):
    juergen = await world.account("Jürgen")
    await operator.do("mute JUERGEN 30m")
    assert await juergen.refusal("sage hallo") == "muted"
    await world.clock.advance(1801)
    await juergen.do("sage hallo")
    await operator.do("mute Jürgen")
    await operator.do("unmute Jürgen")
    await juergen.do("sage hallo")
    assert "not muted" in await operator.failure("unmute Jürgen")


async def test_a_banned_name_is_out_across_a_restart_until_the_time_is_up(world, operator):
    anna, bert, _ = await world.game(names=("Anna", "Bert", "Cleo"))
    assert (await operator.do("ban Bert 2h"))["dropped"] == 1
    assert bert.closed
    assert len(anna.state["players"]) == 2
    await world.restart(downtime=7190)
    assert await login_refusal(world, "Bert") == "banned"
    assert (await operator.do("sanctions"))["rows"] == [
        {"kind": "ban", "target": "bert", "until": "2027-01-15T10:00:00Z", "reason": None}
    ]
    await world.clock.advance(11)
    assert await login_refusal(world, "Bert") is None
    assert (await operator.do("sanctions"))["rows"] == []


@pytest.mark.parametrize(
    ("typed", "listed", "inside", "outside"),
    [
        ("192.0.2.7", "192.0.2.7", "192.0.2.7", "192.0.2.8"),
        ("::ffff:192.0.2.7", "192.0.2.7", "192.0.2.7", "::1"),
        ("2001:DB8::1", "2001:db8::/64", "2001:db8::beef", "2001:db8:0:1::1"),
    ],
)
async def test_a_banned_address_loses_its_connections(
    world, operator, typed, listed, inside, outside
):
    guest, nameless = await world.script("gast", address=inside), await world.connect(inside)
    other = await world.script("gast", address=outside)
    banned = await operator.do(f"ban {typed}")
    assert (banned["target"], banned["dropped"]) == (listed, 2)
    assert (guest.closed, nameless.closed, other.closed) == (True, True, False)
    await world.restart()
    assert world.app.connect(Mock(address=inside)).closed
    await operator.do(f"unban {listed}")
    assert not world.app.connect(Mock(address=inside)).closed


async def test_every_listed_name_can_be_unbanned(operator):
    await operator.do("ban Größenwahnsinn12")
    (row,) = (await operator.do("sanctions"))["rows"]
    assert len(row["target"]) > 16
    await operator.do(f"unban {row['target']}")


@pytest.mark.parametrize(
    "line",
    ["ban 192.0.2", "ban 0.0.0.0/0", "ban x", "ban Anna 30", "ban Anna 0m", "mute 192.0.2.7"],
)
async def test_a_bad_sanction_is_not_imposed(operator, line):
    await operator.failure(line)
    assert (await operator.do("sanctions"))["total"] == 0


async def test_a_new_password_ends_the_connection_and_keeps_the_seat(world, operator, caplog):
    caplog.set_level(logging.INFO)
    anna, _ = await world.game()
    assert "at least 6" in await operator.failure("password Anna", "kurz")
    await operator.failure("password Anna streng-geheim")
    await operator.failure("password streng-geheim")
    await operator.failure("streng-geheim")
    assert not anna.closed
    assert await operator.do("password anna", " streng-geheim u\u0308 ") == {"name": "Anna"}
    assert anna.closed
    assert await login_refusal(world, "Anna") == "wrong_password"
    assert (await world.script("verbinde Anna streng-geheim ü")).state["you"] == 0

    generated = (await operator.do("password Anna"))["password"]
    assert await login_refusal(world, "Anna", generated) is None
    assert "admin: password Anna" in caplog.text
    assert generated not in caplog.text
    assert "geheim" not in caplog.text


async def test_deleting_leaves_running_and_finished_games_loadable(world, operator):
    players = await world.game("winzig", ("Anna", "Bert", "Cleo"))
    await world.play(players)
    finished = players[0].state["id"]
    await players[0].do("revanche", "starten")
    await operator.do("delete Bert")
    assert players[1].closed
    assert await login_refusal(world, "Bert") == "unknown_player"
    namesake = await world.account("Bert")
    assert namesake.last("Room.Info")["id"] == "halle"

    await world.restart()
    remaining = [await world.back("Anna"), await world.back("Cleo")]
    assert remaining[0].state["phase"] == "running"
    await world.play(remaining)
    await remaining[0].do(f"partie {finished}", "partien", "bestenliste")
    record = await world.database.read(archive.record, finished)
    assert [player.name for player in record.players] == ["Anna", "Bert", "Cleo"]
    game = remaining[0].state["game"]
    top = await world.database.read(records_queries.top, game, standings.MAIN, 10, None)
    assert sorted(entry.name for entry in top) == ["Anna", "Cleo"]


async def test_actions_are_logged_on_one_line_and_looks_are_not(world, operator, caplog):
    caplog.set_level(logging.INFO, "tafelrunde.admin")
    await operator.do("status")
    await operator.do(["announce", "eins\nzwei"])
    await operator.failure("delete Niemand")
    assert caplog.messages == [
        "admin: announce eins\\nzwei",
        "admin: delete Niemand failed: there is no account named 'Niemand'",
    ]
