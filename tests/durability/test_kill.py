"""A real server process, killed again and again while people and bots play.

Beside the connection that stays, some players have phones that come, play along and go.

For a long run: TAFELRUNDE_KILLS=50 pytest -s tests/durability/test_kill.py
"""

import contextlib
import os
import random
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tafelrunde.features.matchmaking import queries as proposals
from tafelrunde.store import vacations
from tests.durability.ledger import Ledger
from tests.world import PASSWORD, World

KILLS = int(os.environ.get("TAFELRUNDE_KILLS", 4))
TABLES = {"eladin": ("Anna", "Bert"), "druiden": ("Cora", "Dirk"), "winzig": ("Emil", "Finn")}
PHONES = ("Anna", "Anna", "Dirk", "Emil")
PEN_FRIENDS = {
    "Gerd": ["fordere hugo zu kessel fern", "suche eladin fern", "urlaub 1", "naechste"],
    "Hugo": ["annehmen", "annehmen", "suche eladin fern", "naechste"],
}
NO_LIMITS = dict.fromkeys(("signups_per_minute", "chats_per_minute", "stored_kb_per_hour"), 0)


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


def play_from_phones(client, connect, name, chance, playing):
    """One short visit after another, whose moves race with those of the player's desktop."""
    heard = []
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            follows = ["verfolge an"] * chance.randrange(2)
            client.send("ausgabe json", f"verbinde {name} {PASSWORD}", *follows)
            for _ in range(chance.randint(5, 60)):
                while (message := client.message())[0] != "Game.State":
                    heard.append(message)
                heard.append(message)
                playing.set()
                if message[1].get("legal") and chance.random() < 0.5:
                    client.send(chance.choice(message[1]["legal"]))
            if chance.random() < 0.5:
                client.send("ende")
            client.close()
            client = connect()
    return heard


def next_lines(state, chance):
    if state["phase"] == "running":
        if state["legal"] and chance.random() < 0.02:
            return ["aussteigen"]  # to a stand-in
        return [chance.choice(state["legal"])] if state["legal"] else []
    if state["phase"] == "over" or state["you"] is None:
        return ["mitspielen"]
    if state["you"] != 0:
        return []
    return {1: [], 2: ["bot zufall"]}.get(len(state["players"]), ["vertretung an", "starten"])


class Errands:
    """People who wait for each answer, so that it is known what was confirmed before the kill."""

    def __init__(self):
        self.sent, self.confirmed, self.paused = Counter(), Counter(), set()

    def play_over_days(self, client, name, chance, playing):
        heard = []
        with contextlib.suppress(EOFError, ConnectionError):
            for line in ("ausgabe json", f"verbinde {name} {PASSWORD}"):
                self.do(client, heard, line)
            while True:
                for line in PEN_FRIENDS[name]:
                    done = self.do(client, heard, line)
                while done and client.state["legal"]:
                    done = self.do(client, heard, chance.choice(client.state["legal"]))
                self.do(client, heard, "halle")
                playing.set()
        return heard

    def pause_games(self, client, chance, playing):
        heard = []
        with contextlib.suppress(EOFError, ConnectionError):
            for line in ("ausgabe json", "gast"):
                self.do(client, heard, line)
            for _ in range(3):
                for line in ("spiele eladin 1", "wuerfel", "pause", "fortsetzen", "pause"):
                    assert self.do(client, heard, line) or line == "wuerfel"
                self.paused.add(client.state["id"])
                self.do(client, heard, "halle")
                playing.set()
                threading.Event().wait(chance.uniform(0, 0.2))
        return heard

    def do(self, client, heard, line):
        self.sent[line] += 1
        client.send(line)
        while (message := client.message())[0] != "Command.Done":
            heard.append(message)
        self.confirmed[line] += message[1]["ok"]
        self.sent[line] -= not message[1]["ok"]
        return message[1]["ok"]

    def check(self, db):
        """What was confirmed has happened once. What was left unanswered may have."""
        paused = db.execute("SELECT round FROM parked WHERE paused_until")
        assert self.paused <= {game_id for (game_id,) in paused}
        (gerd,) = db.execute("SELECT id FROM accounts WHERE name = 'Gerd'").fetchone()
        (games,) = db.execute(
            "SELECT count(*) FROM (SELECT edition, round FROM rounds UNION ALL"
            " SELECT edition, round FROM games) JOIN editions ON id = edition"
            " WHERE module = 'tests.tinygame' AND round LIKE '%Gerd%'"
        ).fetchone()
        for line, stored in {
            "urlaub 1": vacations.days_taken(db, gerd),
            "annehmen": games,
            "fordere hugo zu kessel fern": games + len(proposals.load_challenges(db)),
        }.items():
            assert self.confirmed[line] <= stored <= self.sent[line], line


async def create_accounts(folder, names):
    """With cheap hashes. A busy server has little time for real ones, and phones log in often."""
    world = await World(folder).start()
    for name in names:
        await world.account(name, "ende")
    await world.stop()


@pytest.mark.timeout(120 + KILLS * 10)
async def test_no_announced_action_is_lost_to_a_kill(server):
    ledger, chance, refusals = Ledger(), random.Random(1), Counter()
    seats = [(name, room) for room, names in TABLES.items() for name in names]
    errands = Errands()
    jobs = [partial(play_until_killed, name=name, room=room) for name, room in seats]
    jobs += [partial(play_from_phones, connect=server.connect, name=name) for name in PHONES]
    jobs += [partial(errands.play_over_days, name=name) for name in PEN_FRIENDS]
    jobs.append(errands.pause_games)
    await create_accounts(server.folder, (*dict(seats), *PEN_FRIENDS))
    server.configure(limits=NO_LIMITS | {"new_accounts_per_hour": 0, "logins_per_minute": 0})
    server.start()
    for _ in range(KILLS):
        playing = [threading.Event() for _ in jobs]
        with ThreadPoolExecutor(len(jobs)) as pool:
            runs = [
                pool.submit(
                    job, server.connect(), chance=random.Random(chance.random()), playing=event
                )
                for job, event in zip(jobs, playing, strict=True)
            ]
            all_playing = all(event.wait(30) for event in playing)
            threading.Event().wait(chance.uniform(0, 1.5))
            server.stop(signal.SIGKILL)
        for run in runs:
            for package, data in run.result():
                ledger.hear(package, data)
                if package == "Command.Done":
                    refusals[data.get("code")] += 1
        assert all_playing
        server.kill()
        server.start()
    assert server.stop() == 0
    assert "Traceback" not in server.log
    assert not refusals.keys() & {"internal_error", "game_stopped"}

    world = await World(server.folder).start()
    errands.check(world.database.writer)
    lost = await ledger.audit(world)
    await world.stop()
    print(f"{KILLS} kills, {ledger.actions} actions in {len(ledger.events)} games, {lost} lost")
    print(f"{refusals['stale']} answers came second")
    assert (lost, ledger.actions > 0) == (0, True)
