"""Thirteen scripts over real sockets, and a server that is killed twice."""

import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.world import PASSWORD

NAMES = [f"Spieler{number}" for number in range(13)]


def play(client, name, round_, reached):
    """Until the tournament is over or the server is gone. Gives what was heard of it last."""
    chance = random.Random(name)
    with suppress(EOFError, ConnectionError):
        client.send("ausgabe json", f"verbinde {name} {PASSWORD}", "turnier 1")
        while True:
            package, data = client.message()
            if package == "Game.State" and data["legal"]:
                client.send(f"@{data['id']}:{data['seq']} {chance.choice(data['legal'])}")
            if package == "Game.Event" and data["seq"] > 5 and round_ == begun(client):
                reached.set()
            if package == "Game.Tournament" and data["phase"] == "over":
                return data
    return None


def begun(client):
    return client.latest.get("Game.Tournament", {}).get("round")


def test_a_club_evening_survives_two_kills(server):
    server.configure(limits={"new_accounts_per_hour": 0})
    server.start()
    organiser = server.account("Leitung", "turnier neu merlin 2", "turnier 1 pause 0")
    for name in NAMES:
        server.account(name, "turnier 1 mit", "ende")
    for round_ in (1, 2, None):
        reached = threading.Event()
        with ThreadPoolExecutor(len(NAMES)) as pool:
            clients = [server.connect() for _ in NAMES]
            runs = [
                pool.submit(play, *pair, round_, reached)
                for pair in zip(clients, NAMES, strict=True)
            ]
            while round_ == 1 and not all("Game.Tournament" in c.latest for c in clients):
                organiser.do("wer")
            if round_ == 1:
                organiser.do("turnier 1 start")
            if round_:
                assert reached.wait(100)
                server.stop(signal.SIGKILL)
        if round_:
            server.start()
    results = [run.result() for run in runs]
    standings = results[0]["standings"]
    assert all(result["standings"] == standings for result in results)
    assert {(row["games"], row["withdrawn"]) for row in standings} == {(2, False)}
    assert sum(row["points"] for row in standings) == pytest.approx(2 * (11 + 3 * 9), abs=0.1)
    assert "Traceback" not in server.log
