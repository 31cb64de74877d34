import os
import sqlite3
from contextlib import closing

import pytest

from tests.world import ROOMS


async def test_a_reload_applies_what_it_can_and_names_the_rest(world, operator):
    before = world.app.config.current
    world.read_config(
        name="Neu",
        listen={"host": "::1", "port": 5000},
        tls={"port": 5001},
        data_dir="elsewhere",
        limits={"concurrent_hashes": 4, "connections": 77},
        rooms=[*ROOMS, {"id": "keller", "name": "Keller", "game": "eladin"}],
    )
    assert (await operator.do("reload"))["needs_restart"] == [
        "listen.host",
        "listen.port",
        "tls.port",
        "data_dir",
        "limits.concurrent_hashes",
    ]
    now = world.app.config.current
    assert (now.listen, now.tls, now.data_dir) == (before.listen, before.tls, before.data_dir)
    assert (now.name, now.limits.concurrent_hashes) == ("Neu", 1)
    assert operator.gateway.limits.connections == 77
    await world.script("gast", "gehe keller")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("idel: {}", "idle"),
        ("rooms: [{id: a, name: A, game: nirgends}]", "nirgends"),
        ("tls: {certificate: config.yaml, key: config.yaml}", "PEM"),
    ],
)
async def test_a_bad_reload_changes_nothing(world, operator, bad, cause):
    before = world.app.config.current
    (world.folder / "config.yaml").write_text(f"name: Neu\nlimits: {{connections: 5}}\n{bad}\n")
    assert cause in await operator.failure("reload")
    assert world.app.config.current is before
    assert operator.gateway.limits == before.limits


async def test_a_backup_is_private_and_replaces_only_when_forced(world, operator, tmp_path):
    await world.account("Anna")
    target = tmp_path / "copy.sqlite3"
    target.write_text("precious")
    assert "--force" in await operator.failure(["backup", str(target)])
    assert target.read_text() == "precious"
    assert (await operator.do(["backup", "--force", str(target)]))["bytes"] == target.stat().st_size
    assert target.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(target)) as copy:
        assert copy.execute("SELECT name FROM accounts").fetchall() == [("Anna",)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("data/tafelrunde.sqlite3", "running server"),
        ("data/../data/tafelrunde.sqlite3-wal", "running server"),
        ("data/tafelrunde.sqlite3-journal", "running server"),
        ("alias/lock", "running server"),
        ("link", "running server"),
        ("data", "folder"),
        ("pipe", "regular file"),
        ("missing/copy", "No such file"),
    ],
)
async def test_not_even_a_forced_backup_harms_the_server(world, operator, tmp_path, name, cause):
    (tmp_path / "alias").symlink_to("data")
    (tmp_path / "link").symlink_to(world.data.database)
    os.mkfifo(tmp_path / "pipe")
    files = {path: path.stat().st_ino for path in world.data.path.iterdir()}
    assert cause in await operator.failure(["backup", str(tmp_path / name), "--force"])
    assert {path: path.stat().st_ino for path in world.data.path.iterdir()} == files


def announcements(player):
    return [data["text"].split(".")[0] for data in player.messages("Comm.Channel.Text")]


async def test_a_shutdown_counts_down_aloud(world, operator):
    anna = await world.account("Anna")
    await operator.do("shutdown 5m")
    await world.clock.advance(299)
    assert (await operator.do("status"))["shutdown_in_seconds"] == 1
    assert not operator.stopped
    await world.clock.advance(1)
    assert operator.stopped
    assert announcements(anna) == [
        f"Der Server fährt in {left} herunter" for left in ("5 Minuten", "1 Minute", "10 Sekunden")
    ]


async def test_a_shutdown_can_be_moved_and_cancelled(world, operator):
    anna = await world.account("Anna")
    assert "no shutdown" in await operator.failure("shutdown cancel")
    await operator.failure("shutdown -1")
    await operator.do("shutdown 5")
    await operator.do("shutdown 30")
    await world.clock.advance(6)
    await operator.do("shutdown cancel")
    await world.clock.advance(60)
    assert not operator.stopped
    assert announcements(anna)[2:] == ["Der Server fährt doch nicht herunter"]
    await operator.do("shutdown")
    assert operator.stopped
