"""Keeps a small data folder of today's format: `python -m tests.formats.create`.

Run it once for each new format. The folder of a released format never changes.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from tafelrunde.store.folder import DATABASE_FILE
from tafelrunde.store.schema import MIGRATIONS
from tests.world import PASSWORD, ROOMS, World, timeless

HERE = Path(__file__).parent
TABLES = {"eladin": ("Anna", "Jürgen"), "druiden": ("Cora", "Dirk")}
LOOKS = ("bestenliste eladin", "bestenliste druiden", "statistik", "partien", "stand")
MORE_LOOKS = ("turnier 1",)
KEPT = (
    *("Game.Leaderboard", "Game.Statistics", "Game.Archive", "Game.State"),
    *("Game.Tournament", "Game.Challenge"),
)


async def sights(world, login):
    """What a player sees of all that is stored about them."""
    visitor = await world.script(login)
    await visitor.type(*LOOKS, *MORE_LOOKS)
    seen = {package: visitor.messages(package) for package in KEPT}
    seen["Game.Tournament"] = [each | {"round_ends": None} for each in seen["Game.Tournament"]]
    return visitor, seen | {"Game.State": list(map(timeless, seen["Game.State"]))}


async def fill(world):
    """Give the logins of accounts and a guest, all in the middle of something."""
    for room, names in TABLES.items():
        players = await world.game(room, names, bots=1)
        await world.play(players)
        await players[0].do("analyse", "trainer an")
        await players[0].do(
            "revanche", "mische Glück auf", "starten", "breite 72", "ignoriere Emil"
        )
        await world.play(players, 40)
        assert players[0].state["phase"] == "running"
    guest = await world.script("gast Gerd", "eroeffne eladin Stube", "privat an", "mit x", "bot")
    await guest.do("tempo schnell", "melde Anna Probe")
    await world.app.sanctions.impose("ban", "emil", reason="Spam")
    await fill_over_days(world)
    logins = [f"verbinde {name} {PASSWORD}" for names in TABLES.values() for name in names]
    logins.append(f"gast Gerd {guest.last('Char.Guest')['code']}")
    return [*logins, *(f"verbinde {name} {PASSWORD}" for name in ("Erna", "Finn"))]


async def fill_over_days(world):
    """Game 6 is paused, 7 is played over days, and 8 and 9 are a tournament's first round."""
    erna, finn = await world.account("Erna"), await world.account("Finn")
    for wish, last_words in (("eladin", "pause"), ("merlin fern", "sage bis morgen")):
        await erna.do(f"fordere finn zu {wish}")
        await finn.do("annehmen")
        await erna.do(f"wechsle {finn.state['id']}")
        await world.play([erna, finn], 8)
        await erna.do(last_words)
        await finn.do(last_words)
    await erna.do("freund finn", "post finn hallo", "urlaub 2", "fordere finn zu eladin fern")
    await erna.do("turnier neu merlin 2", "turnier 1 bot 3", "turnier 1 mit")
    await finn.do("turnier 1 mit")
    await erna.do("turnier 1 start")
    await world.play([erna, finn], 4)


async def create(target):
    with tempfile.TemporaryDirectory() as scratch:
        world = await World(Path(scratch)).start(rooms=ROOMS[:2])
        expected = {login: (await sights(world, login))[1] for login in await fill(world)}
        target.mkdir()
        world.data.backup(target / DATABASE_FILE)
        await world.stop()
    rows = (f"{json.dumps(login)}: {json.dumps(seen)}" for login, seen in expected.items())
    (target / "expected.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    folder = HERE / f"format-{len(MIGRATIONS)}"
    if folder.exists():
        sys.exit(f"{folder} exists already")
    asyncio.run(create(folder))
