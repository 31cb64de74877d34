"""A real server process, killed again and again while people and bots play.

For a long run: TAFELRUNDE_KILLS=200 pytest -s tests/durability/test_kill.py
"""

import contextlib
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.durability.ledger import Ledger
from tests.world import PASSWORD, World

KILLS = int(os.environ.get("TAFELRUNDE_KILLS", 4))
TABLES = {"eladin": ("Anna", "Bert"), "druiden": ("Cora", "Dirk"), "winzig": ("Emil", "Finn")}


def play_until_killed(client, name, room, chance, playing):
    """Give every message that the player has received."""
    heard = []
    with contextlib.suppress(EOFError, ConnectionError):
        client.send("ausgabe json", f"verbinde {name} {PASSWORD}", f"gehe {room}")
        while True:
            package, data = client.message()
            heard.append((package, data))
            if package == "Game.State":
                playing.set()
                client.send(*next_lines(data, chance))
    return heard


def next_lines(state, chance):
    if state["phase"] == "running":
        return [chance.choice(state["legal"])] if state["legal"] else []
    if state["phase"] == "over" or state["you"] is None:
        return ["mitspielen"]
    if state["you"] != 0:
        return []
    return {1: [], 2: ["bot zufall"]}.get(len(state["players"]), ["starten"])


@pytest.mark.timeout(120 + KILLS * 10)
async def test_no_announced_action_is_lost_to_a_kill(server):
    ledger, chance = Ledger(), random.Random(1)
    seats = [(name, room) for room, names in TABLES.items() for name in names]
    server.start()
    for name, _ in seats:
        server.account(name, "ende")
    for _ in range(KILLS):
        playing = [threading.Event() for _ in seats]
        with ThreadPoolExecutor(len(seats)) as pool:
            runs = [
                pool.submit(
                    play_until_killed,
                    server.connect(),
                    *seat,
                    random.Random(chance.random()),
                    event,
                )
                for seat, event in zip(seats, playing, strict=True)
            ]
            all_playing = all(event.wait(30) for event in playing)
            threading.Event().wait(chance.uniform(0, 0.5))
            server.stop(signal.SIGKILL)
        assert all_playing
        for run in runs:
            for message in run.result():
                ledger.hear(*message)
        server.kill()
        server.start()
    assert server.stop() == 0
    assert "Traceback" not in server.log

    world = await World(server.folder).start()
    lost = await ledger.audit(world)
    await world.stop()
    print(f"{KILLS} kills, {ledger.actions} actions in {len(ledger.events)} games, {lost} lost")
    assert (lost, ledger.actions > 0) == (0, True)
