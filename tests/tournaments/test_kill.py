"""Thirteen scripts over real sockets, and a server that is killed twice."""

import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

NAMES = [f"Spieler{number}" for number in range(13)]


def play(client, login, setup, reached):
    """Until the tournament is over or the server is gone. Gives what was heard of it last."""
    chance = random.Random(login.split()[1])
    with suppress(EOFError, ConnectionError):
        client.send("stand", "turnier 1")
        while True:
            package, data = client.message()
            if package == "Game.State" and data["legal"]:
                client.send(f"@{data['id']}:{data['seq']} {chance.choice(data['legal'])}")
            if package == "Game.Event" and data["seq"] > 5 and setup == begun(client):
                reached.set()
            if package == "Game.Tournament" and data["phase"] == "over":
                return data
    return None


def begun(client):
    return client.latest.get("Game.Tournament", {}).get("round")


def test_a_club_evening_survives_two_kills(server):
    server.configure(limits={"connections_per_address": 0})
    server.start()
    organiser = server.account("Leitung", "turnier neu merlin 2", "turnier 1 pause 0")
    joined = [server.script(f"gast {name}", "turnier 1 mit", "ende") for name in NAMES]
    logins = [
        f"gast {name} {client.latest['Char.Guest']['code']}"
        for name, client in zip(NAMES, joined, strict=True)
    ]
    for setup in (1, 2, None):
        reached, clients = threading.Event(), {login: server.script(login) for login in logins}
        with ThreadPoolExecutor(len(NAMES)) as pool:
            runs = [pool.submit(play, clients[login], login, setup, reached) for login in logins]
            if setup == 1:
                organiser.do("turnier 1 start")
            if setup:
                assert reached.wait(100)
                server.stop(signal.SIGKILL)
        if setup:
            server.start()
    results = [run.result() for run in runs]
    standings = results[0]["standings"]
    assert all(result["standings"] == standings for result in results)
    assert {(row["games"], row["withdrawn"]) for row in standings} == {(2, False)}
    assert sum(row["points"] for row in standings) == pytest.approx(2 * (11 + 3 * 9), abs=0.1)
    assert "Traceback" not in server.log
