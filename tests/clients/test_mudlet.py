"""The Mudlet script under Lua 5.1, with stubs for Mudlet and messages from the real server."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from druiden.rules.board import FIELDS, NEIGHBOURS
from tests.clients.programs import installed
from tests.net.client import GMCP
from tests.process import PATIENCE_SECONDS, ROOT

SCRIPT = ROOT / "clients" / "mudlet.lua"
STUBS = Path(__file__).with_name("mudlet_stubs.lua")
SIGNS = {"star": "*", "plant": "P", "ghost": "G", "sun": "S", "moon": "M"}
FIELD = re.compile(r"([abc]\d+|Platz)([*PGSM]?)(?::(\w+))?")


def lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"[{lua(key)}]={lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(lua, value)) + "}"
    return "yajl.null" if value is None else json.dumps(value, ensure_ascii=False)


def windows_after(messages):
    """What the side window shows after each message. The script is saved twice first."""
    lines = [f"dofile({lua(str(path))})" for path in (STUBS, SCRIPT, SCRIPT)]
    # Lua allows only so many constants in one function.
    lines += [
        f"do (function() receive({lua(name)}, {lua(data)}) end)() end" for name, data in messages
    ]
    done = subprocess.run(
        [installed("lua5.1"), "-"],
        input="\n".join(lines),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split("\f")[:-1]


async def do(client, line):
    """Send a line, and give the text that came until it was done."""
    text_from, messages_from = len(client.data), len(client.gmcp)
    client.send_line(line)
    await client.until(lambda: "Command.Done" in dict(client.gmcp[messages_from:]))
    return client.data[text_from:].decode()


def latest_state(client):
    return next(data for package, data in reversed(client.gmcp) if package == "Game.State")


async def play(client, moves):
    """Make random moves. Yields whenever the game waits for the client, or is over."""
    chooser = random.Random(1)
    for _ in range(moves):
        await client.until(
            lambda: latest_state(client)["turn"] == [] or latest_state(client)["legal"]
        )
        yield latest_state(client)
        if not latest_state(client)["legal"]:
            return
        await do(client, chooser.choice(latest_state(client)["legal"]))


async def seated(connect, game):
    """A client in the second of three seats."""
    client = await connect(accepts=[GMCP], charsets=["UTF-8"])
    for line in ("gast", f"eroeffne {game}", "bot zufall", "mitspielen", "bot zufall", "starten"):
        await do(client, line)
    return client


def grid(rows, margin):
    """The 11 by 11 points of an Eladin board, without the frames of the houses."""
    return [re.sub(r"[-|.]", " ", row[margin : margin + 21].ljust(21)[::2]) for row in rows]


async def test_the_eladin_board_equals_the_servers_picture(connect):
    client = await seated(connect, "eladin")
    pictures = {}
    async for _ in play(client, 60):
        picture = (await do(client, "stand")).splitlines()
        top = next(index for index, row in enumerate(picture) if "-----" in row)
        pictures[len(client.gmcp) - 1] = picture[top : top + 11]
    await do(client, "aussteigen")
    await do(client, "halle")

    windows = windows_after(client.gmcp)
    for index, picture in pictures.items():
        assert grid(windows[index].splitlines()[:11], 0) == grid(picture, 2)
        assert re.search(r"^1-4 Gast\d+ ist dran$", windows[index], re.MULTILINE)
    assert "Der Tisch ist frei.\n" in windows
    assert any(window.startswith("Am Tisch:\n  Bot-Gawan\n  Gast") for window in windows)
    assert windows[-1] == ""


@pytest.fixture(scope="module")
def symbols():
    board = yaml.safe_load((ROOT / "druiden" / "components.yaml").read_text("utf-8"))["board"]
    return {field: SIGNS[kind] for kind, fields in board.items() for field in fields}


async def test_the_rings_show_every_figure_through_a_whole_game(connect, symbols):
    client = await seated(connect, "druiden")
    states = [state async for state in play(client, 2000)]
    assert states[-1]["phase"] == "over"

    windows = windows_after(client.gmcp)
    for (package, state), window in zip(client.gmcp, windows, strict=True):
        if package == "Game.State" and state["view"]:
            rings, _, legend = window.partition("\n\n")
            assert sorted(FIELD.findall(rings)) == expected_fields(state["view"], symbols)
            assert all(card["name"] in legend for card in state["view"]["hand"])
    assert windows[-1].count(" gewinnt\n") == len(states[-1]["result"]["winners"])
    assert links(windows[-1]) == {frozenset((a, b)) for a in FIELDS for b in NEIGHBOURS[a]}


def expected_fields(view, symbols):
    signs = dict.fromkeys([*FIELDS, "Platz"], "")
    for figure in view["figures"]:
        if (place := figure["at"].replace("centre", "Platz")) in signs:
            signs[place] += (
                figure["id"][1] if figure["kind"] == "druid" else figure["id"][0].upper()
            )
    return sorted((place, symbols.get(place, ""), text) for place, text in signs.items())


def links(window):
    """The pairs of fields that a line joins."""
    rows = window.partition("\n\n")[0].splitlines()
    at = {(m.start(), y): m[1] for y, row in enumerate(rows) for m in FIELD.finditer(row)}
    strokes = {(8, 0): (7, 0, "-"), (4, 2): (3, 1, "\\"), (-4, 2): (-1, 1, "/")}
    return {
        frozenset((field, at[x + dx, y + dy]))
        for (x, y), field in at.items()
        for (dx, dy), (sx, sy, stroke) in strokes.items()
        if (x + dx, y + dy) in at and rows[y + sy][x + sx :].startswith(stroke)
    }
