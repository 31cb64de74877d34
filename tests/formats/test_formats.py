"""What a release has stored opens whole in every later one."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tafelrunde.play.verify import verified_record, verify
from tafelrunde.store import archive
from tafelrunde.store.folder import DATABASE_FILE
from tafelrunde.store.schema import MIGRATIONS
from tests.formats.create import HERE, sights
from tests.tournaments.club import play_out
from tests.world import World


def includes(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in found and includes(found[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return found == expected


@pytest.mark.parametrize("with_checkpoints", [True, False])
@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
async def test_a_released_data_folder_opens_and_plays_on(tmp_path, version, with_checkpoints):
    data = shutil.copytree(HERE / f"format-{version}", tmp_path / "data")
    if not with_checkpoints:
        with closing(sqlite3.connect(data / DATABASE_FILE)) as db, db:
            db.execute("UPDATE rounds SET checkpoint = NULL")
    world = await World(tmp_path).start()
    players = []
    for login, expected in json.loads((data / "expected.json").read_text()).items():
        player, seen = await sights(world, login)
        assert includes(seen, expected), login
        players.append(player)
    anna, juergen, cora, dirk, guest, *pair = players
    assert (anna.session.player.settings.width, anna.session.player.settings.ignored) == (
        72,
        ("emil",),
    )
    assert await (await world.script()).refusal("gast Emil") == "banned"
    assert await (await world.script("gast")).refusal("gehe Stube") == "room_private"

    await guest.do("starten")
    for table in ([anna, juergen], [cora, dirk], [guest]):
        await world.play(table)
    if pair:
        await pair[0].do("freunde")
        await pair[1].do("post")
        assert pair[0].last("Char.Friends")["friends"][0]["name"] == "Finn"
        assert pair[1].last("Char.Post")["letters"][0]["text"] == "hallo"
        await play_out(world, pair)
        for line in ("fortsetzen 6", "wechsle 7"):
            for player in pair:
                await player.do(line)
            await world.play(pair)
    for game_id in range(1, 12 if pair else 6):
        verify(await world.database.read(archive.record, game_id))
    await world.stop()


@pytest.mark.parametrize("path", sorted((HERE / "records").iterdir()), ids=lambda path: path.stem)
def test_an_exported_record_verifies(path):
    assert path.stem.startswith(f"format-{verified_record(path, []).format}-")
