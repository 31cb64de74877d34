"""The production house under a fake clock, connections and disk. A seed repeats any failure.

For a long run: TAFELRUNDE_SIMULATED_ACTIONS=100000 pytest -s tests/durability/test_simulation.py
"""

import json
import logging
import os
import random

import pytest

from tafelrunde.features.matchmaking.board import SeekBoard
from tafelrunde.features.matchmaking.challenges import Challenges
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables import scheduler
from tafelrunde.house.tables.scheduler import Scheduler
from tafelrunde.house.tables.vacations import Vacations
from tafelrunde.store import database, unfinished
from tests.durability.ledger import Ledger
from tests.durability.timekeeper import Timekeeper
from tests.world import PASSWORD, World, settle

ACTIONS = int(os.environ.get("TAFELRUNDE_SIMULATED_ACTIONS", 4500))
SEEDS = range(3)
GAMES = ["eladin", "druiden", "kessel"]
PLACES = ["gehe eladin", "gehe druiden", "gehe winzig", "halle", "gehe tisch100"]
OPENINGS = ["eroeffne eladin", "eroeffne druiden", "eroeffne kessel", "privat an"]
AT_THE_TABLE = ["mitspielen"] * 4 + ["starten"] * 3 + ["bot zufall", "bot weg", "revanche"]
ASIDES = ["stand", "sag hallo", "automatik an", "automatik aus", "mische x", "verlauf", "wuerfel"]
OPTIONS = ["vertretung an"] * 3 + ["uhr fern 1", "uhr schnell", "pause", "fortsetzen", "zeit"]
MEETINGS = [
    *["fordere {name} zu {game} fern", "suche {game} fern", "annehmen", "naechste"] * 3,
    *("fordere {name} zu {game}", "suche {game}", "suche aus", "ablehnen", "annehmen {name}"),
    *("fortsetzen", "urlaub 2", "urlaub aus", "partien laufend"),
]
MUST_HAPPEN = {"pause", "stand-in", "vacation", "deadline", "challenge", "crash"}


class Actor:
    def __init__(self, name, login):
        self.name = name
        self.login = login
        self.visitor = None
        self.state = None
        self.unanswered = 0

    @property
    def here(self):
        return self.visitor is not None and not self.visitor.closed

    def send(self, line):
        self.unanswered += 1
        self.visitor.session.line_received(line)

    def listen(self, ledger, seen):
        rows, self.visitor.received = self.visitor.received.split(b"\r\n"), b""
        self.visitor.writes.clear()
        for message in (json.loads(row) for row in rows if row.startswith(b"{")):
            package, data = message["package"], message["data"]
            ledger.hear(package, data)
            if package == "Command.Done":
                self.unanswered -= 1
                assert data.get("code") not in ("internal_error", "game_stopped")
            elif package == "Char.Guest":
                self.login = f"gast {self.name} {data['code']}"
            elif package == "Game.Challenge" and data["status"] == "accepted":
                seen["challenge"] += 1
            elif package in ("Game.State", "Room.Info"):
                self.state = data if package == "Game.State" else None


class Simulation:
    def __init__(self, world, seed, timekeeper):
        self.world = world
        self.timekeeper = timekeeper
        self.seen = timekeeper.seen
        self.chance = random.Random(seed)
        self.ledger = Ledger()
        self.actors = [Actor(f"Konto{n}", f"verbinde Konto{n} {PASSWORD}") for n in range(7)]
        self.actors += [Actor(f"Gast{n}", f"gast Gast{n}") for n in range(3)]

    async def run(self, actions):
        await self.world.start(idle={"grace_seconds": 30}, limits={"wrong_passwords": 0})
        for actor in self.actors[:7]:
            await (await self.world.account(actor.name)).drop()
        weights = {
            self.someone_acts: 900,
            self.time_passes: 60,
            self.disk_stalls: 10,
            self.disk_recovers: 60,
            self.someone_drops: 4,
            self.writes_fail: 2,
            self.server_crashes: 1.5,
            self.all_idle: 1,
            self.a_table_agrees: 4,
            self.days_pass: 1.5,
        }
        while self.ledger.actions < actions or MUST_HAPPEN - self.seen.keys():
            await self.chance.choices(list(weights), weights.values())[0]()
            # Now and then the next step begins before this one has run its course.
            if self.chance.random() < 0.8:
                await self.listen()
        await self.disk_recovers()
        await self.world.clock.advance(2)
        await self.listen()
        assert not any(actor.unanswered for actor in self.actors if actor.here)

    async def listen(self):
        await settle()
        for actor in self.actors:
            if actor.visitor:
                actor.listen(self.ledger, self.seen)

    async def someone_acts(self):
        due = [
            actor for actor in self.actors if actor.here and actor.state and actor.state["legal"]
        ]
        if due and self.chance.random() < 0.7:
            actor = self.chance.choice(due)
            actor.send(self.chance.choice(actor.state["legal"]))
        elif (actor := self.chance.choice(self.actors)).here:
            name, game = self.chance.choice(self.actors).name, self.chance.choice(GAMES)
            actor.send(self.other_line(actor).format(name=name, game=game))
        else:
            await self.connect(actor)

    def other_line(self, actor):
        if actor.visitor.session.player is None:
            return actor.login
        if actor.state is None:
            return self.chance.choice(PLACES * 4 + OPENINGS * 2 + MEETINGS)
        kinds = [AT_THE_TABLE, ASIDES, PLACES, OPENINGS, ["aussteigen", "ende"], OPTIONS, MEETINGS]
        return self.chance.choice(self.chance.choices(kinds, (60, 25, 8, 1, 0.5, 12, 8))[0])

    async def connect(self, actor):
        await self.listen()
        actor.visitor, actor.state, actor.unanswered = await self.world.connect(), None, 0
        actor.send("ausgabe json")
        actor.send(actor.login)

    async def someone_drops(self):
        actor = self.chance.choice(self.actors)
        if actor.here and self.chance.random() < 0.3:
            await self.connect(actor)  # the old connection is taken over
        elif actor.here:
            actor.visitor.close()

    async def time_passes(self):
        await self.world.clock.advance(self.chance.uniform(0, 4))

    async def all_idle(self):
        await self.world.clock.advance(self.chance.uniform(50, 150))

    async def days_pass(self):
        await self.disk_recovers()
        await self.world.clock.advance(self.chance.uniform(0, 4 * DAY))

    async def a_table_agrees(self):
        seated = [actor for actor in self.actors if actor.here and actor.state]
        state = self.chance.choice(seated).state if seated else None
        for actor in seated:
            if actor.state["id"] == state["id"]:
                actor.send("fortsetzen" if state.get("paused") else "pause")

    async def disk_stalls(self):
        self.world.disk.hold()

    async def writes_fail(self):
        self.world.fail_writes()

    async def disk_recovers(self):
        self.world.disk.release()
        self.world.fail_writes(False)

    async def server_crashes(self):
        """Nobody hears another word, and the commit in flight reaches the disk or does not."""
        self.world.disk.hold()
        for _ in range(self.chance.randrange(4)):
            await self.someone_acts()
        await self.listen()
        told, parked = self.announced(), self.parked()
        for session in self.world.app.sessions.all:
            session.screen._link.closed = True
        self.world.app.tasks.stopping = True
        self.world.app.parts[Scheduler].close = lambda: None  # a crash saves no uptime
        commit_is_lost = self.chance.random() < 0.5
        self.world.fail_writes(commit_is_lost)
        await self.world.stop()
        downtime = self.chance.uniform(0, self.chance.choice([100, 10_000, 3 * DAY]))
        self.world.clock.time += downtime
        self.timekeeper.downtime += downtime
        await self.world.start()
        if commit_is_lost:
            now = self.world.clock.unix_time()
            lasting = {thing for thing in told if getattr(thing, "expires", now + 1) > now}
            assert lasting <= self.announced()
            for game_id, (log, paused) in parked.items():
                table = await self.world.app.tables.wake(game_id)
                if paused:
                    assert (table.game.log, table.game.parking) == (log, paused)
                elif table:  # what needs no person may have been played since, even to the end
                    assert table.game.log.startswith(log)
        self.seen["crash"] += 1

    def announced(self):
        app = self.world.app
        rooms = app.rooms.game_rooms()
        return {
            *((room.id, room.opened) for room in rooms if room.opened),
            *(room.next_game for room in rooms if room.next_game),
            *((room.table.game.setup, bytes(room.table.game.log)) for room in rooms if room.live),
            *(seek for seek in app.parts[SeekBoard].seeks.values() if seek.fern),
            *app.parts[Challenges]._open.values(),
            *app.parts[Vacations]._of.items(),
        }

    def parked(self):
        games = (table.game for table in self.world.app.tables if table.game.parking)
        return {game.id: (bytes(game.log), game.paused and game.parking) for game in games}


@pytest.mark.timeout(120 + ACTIONS / 100)
@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_announced_is_lost_and_the_points_add_up(tmp_path, caplog, monkeypatch, seed):
    monkeypatch.setattr(unfinished, "JOURNAL_ROWS", 50)
    monkeypatch.setattr(database, "ENTRIES_BETWEEN_TRIMS", 10)
    monkeypatch.setattr(scheduler, "HEARTBEAT_SECONDS", DAY / 4)
    world = World(tmp_path, seed)
    timekeeper = Timekeeper(world.clock, monkeypatch)
    simulation = Simulation(world, seed, timekeeper)
    try:
        await simulation.run(ACTIONS / len(SEEDS))
        lost = await simulation.ledger.audit(world)
    finally:
        await world.stop()
    ledger = simulation.ledger
    print(f"{ledger.actions} actions, {len(ledger.events)} games, {dict(simulation.seen)}")
    assert (lost, timekeeper.faults, bool(ledger.results)) == (0, [], True)
    errors = [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR]
    assert all("play is paused" in error for error in errors), errors
