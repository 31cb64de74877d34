"""The production house under a fake clock, connections and disk. A seed repeats any failure.

Each player holds several connections, which come, go and act at random.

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
from tafelrunde.house.sessions.sessions import MOST_CONNECTIONS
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
MUST_HAPPEN = {
    *("pause", "stand-in", "vacation", "deadline", "challenge", "crash"),
    *("sixth connection", "second answer", "same table"),
}


class Actor:
    def __init__(self, name, login):
        self.name = name
        self.login = login
        self.devices = []
        """Those that are open, and closed ones whose last words are still unheard."""

    @property
    def here(self):
        return [device for device in self.devices if not device.visitor.closed]


class Device:
    """One of an actor's connections, with what it alone has been told."""

    def __init__(self, actor, visitor):
        self.actor = actor
        self.visitor = visitor
        self.room = self.state = None
        self.unanswered = 0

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
                if data.get("code") == "stale" and len(self.actor.here) > 1:
                    seen["second answer"] += 1
            elif package == "Char.Guest":
                self.actor.login = f"gast {self.actor.name} {data['code']}"
            elif package == "Game.Challenge" and data["status"] == "accepted":
                seen["challenge"] += 1
            elif package == "Game.State":
                self.state = data
            elif package == "Room.Info" and data["id"] != self.room:
                self.room, self.state = data["id"], None


def position(state):
    return state and [state.get(field) for field in ("id", "seq", "you", "legal", "paused")]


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
            self.someone_connects: 12,
            self.someone_answers_twice: 15,
            self.a_connection_drops: 10,
            self.someone_drops: 3,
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
        assert not any(device.unanswered for device in self.devices())

    def devices(self):
        return [device for actor in self.actors for device in actor.here]

    async def listen(self):
        await settle()
        for actor in self.actors:
            for device in actor.devices:
                if device.visitor.received:
                    device.listen(self.ledger, self.seen)
            actor.devices = actor.here
            self.compare(actor)

    def compare(self, actor):
        """All connections of a player show their room, and the same position of its game."""
        player = self.world.app.roster.online.get(actor.name.lower())
        sessions = self.world.app.sessions.of(player)
        devices = [device for device in actor.devices if device.visitor.session in sessions]
        assert len(devices) == len(sessions) <= MOST_CONNECTIONS
        if len(devices) < 2:
            return
        room = sessions[0].feed.room
        assert {device.room for device in devices} == {room.id}
        if room.running:
            first, *others = (position(device.state) for device in devices)
            assert all(other == first for other in others)
            self.seen["same table"] += 1

    def due(self):
        return [device for device in self.devices() if device.state and device.state["legal"]]

    async def someone_acts(self):
        if (due := self.due()) and self.chance.random() < 0.7:
            device = self.chance.choice(due)
            device.send(self.chance.choice(device.state["legal"]))
        elif (actor := self.chance.choice(self.actors)).here:
            name, game = self.chance.choice(self.actors).name, self.chance.choice(GAMES)
            device = self.chance.choice(actor.here)
            device.send(self.other_line(device).format(name=name, game=game))
        else:
            await self.connect(actor)

    async def someone_answers_twice(self):
        if due := self.due():
            actor = self.chance.choice(due).actor
            for device in (device for device in due if device.actor is actor):
                device.send(self.chance.choice(device.state["legal"]))

    def other_line(self, device):
        if device.visitor.session.player is None:
            return device.actor.login
        if device.state is None:
            return self.chance.choice(PLACES * 4 + OPENINGS * 2 + MEETINGS)
        kinds = [AT_THE_TABLE, ASIDES, PLACES, OPENINGS, ["aussteigen", "ende"], OPTIONS, MEETINGS]
        return self.chance.choice(self.chance.choices(kinds, (60, 25, 8, 1, 0.5, 12, 8))[0])

    async def connect(self, actor):
        await self.listen()
        device = Device(actor, await self.world.connect())
        actor.devices.append(device)
        device.send("ausgabe json")
        device.send(actor.login)
        if self.chance.random() < 0.2:
            device.send("verfolge an")

    async def someone_connects(self):
        actor = self.chance.choice(self.actors)
        for _ in range(self.chance.choices([1, MOST_CONNECTIONS], (9, 1))[0]):
            before = [device.visitor for device in actor.here if device.visitor.session.player]
            await self.connect(actor)
            await settle()
            if len(before) == MOST_CONNECTIONS and any(visitor.closed for visitor in before):
                self.seen["sixth connection"] += 1

    async def a_connection_drops(self):
        if devices := self.devices():
            self.chance.choice(devices).visitor.close()

    async def someone_drops(self):
        for device in self.chance.choice(self.actors).here:
            device.visitor.close()

    async def time_passes(self):
        await self.world.clock.advance(self.chance.uniform(0, 4))

    async def all_idle(self):
        await self.world.clock.advance(self.chance.uniform(50, 150))

    async def days_pass(self):
        await self.disk_recovers()
        await self.world.clock.advance(self.chance.uniform(0, 4 * DAY))

    async def a_table_agrees(self):
        one_each = [self.chance.choice(actor.here) for actor in self.actors if actor.here]
        seated = [device for device in one_each if device.state]
        state = self.chance.choice(seated).state if seated else None
        for device in seated:
            if device.state["id"] == state["id"]:
                device.send("fortsetzen" if state.get("paused") else "pause")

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
