"""The production server without sockets or threads, under a clock that the test moves."""

import asyncio
import heapq
import itertools
import json
import random
from concurrent.futures import Executor, Future
from functools import partial

from argon2 import PasswordHasher

from tafelrunde.app import App
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.house.people.passwords import Passwords
from tafelrunde.house.sessions.link import Client
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.store.database import Database
from tafelrunde.store.folder import DataFolder

PASSWORD = "geheim123"
CHEAP_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
ROOMS = [
    {"id": "eladin", "name": "Eladin-Stube", "game": "eladin"},
    {"id": "druiden", "name": "Steinkreis", "game": "druiden"},
    {"id": "winzig", "name": "Kammer", "game": "tests.tinygame"},
]


class FakeTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeClock:
    EPOCH = 1_800_000_000

    def __init__(self):
        self.time = 0.0
        self.timers = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def worked_since(self, began):
        return self.time - began

    def unix_time(self):
        return self.EPOCH + self.time

    def call_later(self, seconds, callback):
        timer = FakeTimer(callback)
        heapq.heappush(self.timers, (self.time + seconds, next(self._order), timer))
        return timer

    async def advance(self, seconds):
        end = self.time + seconds
        await settle()
        while self.timers and self.timers[0][0] <= end:
            due, _, timer = heapq.heappop(self.timers)
            if timer.callback:
                self.time = max(self.time, due)
                timer.callback()
                await settle()
        self.time = end


async def settle():
    """Run the loop until it has nothing left to do."""
    loop = asyncio.get_running_loop()
    await asyncio.sleep(0)
    while loop._ready:
        await asyncio.sleep(0)


class InlineExecutor(Executor):
    """Runs jobs at once, or while `held` keeps them, as a slow disk would."""

    def __init__(self):
        self.held = None

    def submit(self, job, /, *args):
        future = Future()
        if self.held is None:
            self._run(future, job, args)
        else:
            self.held.append((future, job, args))
        return future

    def hold(self):
        self.held = self.held or []

    def release(self):
        held, self.held = self.held or [], None
        for entry in held:
            self._run(*entry)

    @staticmethod
    def _run(future, job, args):
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job(*args))
            except Exception as error:
                future.set_exception(error)


class Visitor:
    """A connection. It is the session's `Link`, and keeps what it was sent."""

    def __init__(self, world, address):
        self.address = address
        self.received = b""
        self.writes = []
        self.hidden = False
        self.closed = False
        self._read = 0
        self.session = world.app.connect(self)

    def write(self, data, prompt=b"", hide_input=False):
        if not self.closed:
            self.received += data + prompt
            self.writes.append((data, prompt))
            self.hidden = hide_input

    def close(self):
        if not self.closed:
            self.closed = True
            asyncio.get_running_loop().call_soon(lambda: self.session.link_lost())

    async def drop(self):
        self.close()
        await settle()

    def read(self):
        """The text that has come since the last read."""
        fresh, self._read = self.received[self._read :], len(self.received)
        return fresh.decode(errors="replace").replace("\r\n", "\n")

    async def type(self, *lines):
        """Send lines, and give what came in answer."""
        await settle()
        self.read()
        for line in lines:
            self.session.line_received(line)
            await settle()
        return self.read()

    def messages(self, package=None):
        """Every JSON message so far, or the data of one package's."""
        found = [json.loads(row) for row in self.received.split(b"\r\n") if row.startswith(b"{")]
        return [m["data"] for m in found if m["package"] == package] if package else found

    def messages_from(self, offset):
        """The package and the data of each JSON message after so many bytes."""
        rows = (row for row in self.received[offset:].split(b"\r\n") if row.startswith(b"{"))
        return [(message["package"], message["data"]) for message in map(json.loads, rows)]

    def events(self, kind):
        return [event for event in self.messages("Game.Event") if event["type"] == kind]

    def last(self, package):
        start = self.received.rindex(b'{"package":"%s"' % package.encode())
        return json.loads(self.received[start : self.received.index(b"\r\n", start)])["data"]

    @property
    def state(self):
        return self.last("Game.State")

    async def do(self, *lines):
        """Send lines as a script, each of which must succeed."""
        for line in lines:
            code = await self.refusal(line)
            assert code is None, (line, self.last("Command.Done"))

    async def refusal(self, line):
        """The code with which a script's line is refused, or None."""
        answer = await self.type(line)
        assert answer.count('"Command.Done"') == 1, answer
        return self.last("Command.Done").get("code")


class World:
    def __init__(self, folder, seed=0):
        self.folder = folder
        self.clock = FakeClock()
        self.random = random.Random(seed)
        self.app = None
        self.sections = {}

    def read_config(self, **sections):
        """The last config with some sections changed. Commands are not paced unless asked."""
        self.sections = {"rooms": ROOMS} | self.sections | sections
        limits = {"commands_per_second": 0} | self.sections.get("limits", {})
        path = self.folder / "config.yaml"
        path.write_text(json.dumps(self.sections | {"limits": limits}))
        config = load_config(path)
        return config, load_editions(config, path)

    async def start(self, **sections):
        config, editions = self.read_config(**sections)
        self.data = DataFolder(self.folder / "data")
        self.disk = InlineExecutor()
        self.database = Database(self.data, self.disk)
        self.database.writer.execute("PRAGMA synchronous = OFF")
        self.hashing = InlineExecutor()
        passwords = partial(Passwords, hasher=CHEAP_HASHER, executor=self.hashing)
        self.thinking = InlineExecutor()
        bots = BotPool(self.thinking)
        self.app = App(
            config, editions, self.database, self.clock, passwords, bots, self.random.randbytes
        )
        await self.app.open()
        await settle()
        return self

    async def stop(self):
        if self.app:
            self.disk.release()
            self.hashing.release()
            await settle()
            await self.app.tasks.finish(0)
            await self.app.close()
            self.data.close()
            self.clock.timers.clear()
            self.app = None

    async def restart(self, downtime=0, **sections):
        await self.stop()
        self.clock.time += downtime
        await self.start(**sections)

    def fail_writes(self, failing=True):
        self.database.writer.execute(f"PRAGMA query_only = {int(failing)}")

    async def connect(self, address="127.0.0.1", **client):
        visitor = Visitor(self, address)
        visitor.session.client_changed(Client(**{"charset": "utf-8"} | client))
        await settle()
        return visitor

    async def script(self, *lines, address="127.0.0.1"):
        """A JSON connection that has sent these lines with success."""
        visitor = await self.connect(address)
        await visitor.do("ausgabe json", *lines)
        return visitor

    async def account(self, name, *lines):
        return await self.script(f"erstelle {name} {PASSWORD}", *lines)

    async def back(self, name, *lines):
        return await self.script(f"verbinde {name} {PASSWORD}", *lines)

    async def person(self, name, *lines, **client):
        """A text connection with a new account."""
        visitor = await self.connect(**client)
        await visitor.type(f"erstelle {name} {PASSWORD}", *lines)
        return visitor

    async def game(self, room="eladin", names=("Anna", "Bert"), bots=0):
        """Scripts with new accounts, in a game that has just started."""
        players = [await self.account(name, f"gehe {room}", "mitspielen") for name in names]
        await players[0].do(*["bot"] * bots, "starten")
        return players

    async def play(self, players, actions=100_000):
        """Make random legal moves until the game is over, or for so many actions."""
        for _ in range(actions):
            if players[0].state["phase"] == "over":
                break
            if mover := to_act(players):
                await mover.do(self.random.choice(mover.state["legal"]))
            else:
                await self.clock.advance(1)

    async def each_acts(self, players):
        """Play until each of them has made a move, so that the game counts for all."""
        waiting = set(players)
        while waiting:
            waiting.discard(to_act(players))
            await self.play(players, 1)


def to_act(players):
    return next((player for player in players if player.state["legal"]), None)


def timeless(state):
    """A `Game.State` without what depends on who has returned, and when."""
    players = [{k: v for k, v in player.items() if k != "away"} for player in state["players"]]
    return state | {"clock": {"kind": state["clock"]["kind"]}, "players": players}
