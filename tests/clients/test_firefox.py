"""A whole game of each kind in Firefox, which Playwright cannot drive as Debian builds it."""

import asyncio
import itertools
import json
import random
import re
import subprocess

import aiohttp
import pytest

from tests.clients.programs import installed
from tests.page.visitor import GUIDED, PROBES

PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
FIND = """new Promise(function look(found) {
    const button = document.querySelector(`button[aria-label="%s"]`);
    if (!button) return setTimeout(look, 20, found);
    button.scrollIntoView({block: "center"});
    const {x, y, width, height} = button.getBoundingClientRect();
    found([x + width / 2, y + height / 2]);
})"""


class Tab:
    """The few commands of WebDriver BiDi that a game needs."""

    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self.context, self.errors = None, []

    async def send(self, method, **params):
        id_ = next(self._ids)
        await self._socket.send_json({"id": id_, "method": method, "params": params})
        while (answer := await self._socket.receive_json(timeout=60)).get("id") != id_:
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    async def open(self, address):
        await self.send("session.new", capabilities={})
        await self.send("session.subscribe", events=["log.entryAdded"])
        self.context = (await self.send("browsingContext.create", type="tab"))["context"]
        script = f"() => {{ {PROBES}; if (location.host) {GUIDED} }}"
        await self.send("script.addPreloadScript", functionDeclaration=script)
        size = {"width": 360, "height": 640}
        await self.send("browsingContext.setViewport", context=self.context, viewport=size)
        await self.send(
            "browsingContext.navigate", context=self.context, url=address, wait="complete"
        )

    async def evaluate(self, expression):
        answer = await self.send(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then(JSON.stringify)",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    async def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        await self.send("input.performActions", context=self.context, actions=[mouse])


@pytest.fixture
async def tab(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [installed("firefox-esr"), "--headless", "--remote-debugging-port=0"]
    with subprocess.Popen([*command, "--profile", profile], stderr=subprocess.PIPE) as firefox:
        try:
            announced = (re.search(rb"ws://\S+", line) for line in firefox.stderr)
            address = (await asyncio.to_thread(next, filter(None, announced)))[0].decode()
            async with aiohttp.ClientSession() as http, http.ws_connect(f"{address}/session") as ws:
                yield Tab(ws)
        finally:
            firefox.terminate()


@pytest.mark.timeout(300)
@pytest.mark.parametrize("title", ["Eladin", "Merlins Erben"])
async def test_a_whole_game_with_every_question_in_view(server, tab, title):
    server.configure(web={"port": 0})
    await tab.open(f"http://127.0.0.1:{server.start().ports['web']}/")
    await tab.click(*await tab.evaluate(FIND % f"{title} sofort spielen"))
    chance = random.Random(1)
    while point := await tab.evaluate(f"probes.aim({chance.random()})"):
        await tab.click(*point)
    assert "gewinn" in await tab.evaluate("document.querySelector('.verdict h1').textContent")
    assert tab.errors == []
