import json

import pytest

from tafelrunde.admin import dispatch
from tafelrunde.admin.controls import Controls
from tafelrunde.admin.reloader import Reloader
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.net.gateway import Gateway
from tests.world import settle


class Operator:
    """Sends requests to a `World`'s house, short of the socket."""

    def __init__(self, world):
        self.world = world
        self.stopped = False
        self._controls = None

    @property
    def controls(self):
        house = self.world.house
        if self._controls is None or self._controls.house is not house:
            self.gateway = Gateway(house.services.config, house.connect, dict)
            self._controls = Controls(house, Reloader(self._read, house, self.gateway), self._stop)
        return self._controls

    def _read(self):
        path = self.world.folder / "config.yaml"
        config = load_config(path)
        return config, load_editions(config, path)

    def _stop(self):
        self.stopped = True

    async def send(self, request):
        reply = json.loads(await dispatch.answer(self.controls, request))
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
