import json

import pytest

from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.net.gateway import Gateway
from tafelrunde.operations import Operations
from tests.world import settle


class Operator:
    """Sends requests to a `World`'s house, short of the socket."""

    def __init__(self, world):
        self.world = world
        self.stopped = False
        self._app = None

    @property
    def operations(self):
        app = self.world.app
        if self._app is not app:
            self.gateway = Gateway(app.config.current, app.connect, dict, app.workload)
            self._app, self._operations = app, Operations(app, self._read, self.gateway, self._stop)
        return self._operations

    @property
    def dispatcher(self):
        return self.operations.dispatcher

    def _read(self):
        path = self.world.folder / "config.yaml"
        config = load_config(path)
        return config, load_editions(config, path)

    def _stop(self):
        self.stopped = True

    async def send(self, request):
        reply = json.loads(await self.dispatcher.answer(request))
        await settle()
        return reply

    async def ask(self, line, password=None):
        words = line.split(" ") if isinstance(line, str) else line
        return await self.send(json.dumps({"words": words, "password": password}).encode())

    async def do(self, line, password=None):
        """The data of a command that must succeed."""
        reply = await self.ask(line, password)
        assert reply["ok"], reply
        return reply["data"]

    async def failure(self, line, password=None):
        reply = await self.ask(line, password)
        assert not reply["ok"], reply
        return reply["text"]


@pytest.fixture
def operator(world):
    return Operator(world)
