"""The test world behind its real doors, and a browser's stand-in."""

import asyncio
import json

import aiohttp

from tafelrunde.doors import Doors
from tafelrunde.net.gateway import Gateway
from tests.world import PASSWORD

GMCP, TELNET = "gmcp.mudstandards.org", "telnet.mudstandards.org"
PATIENCE_SECONDS = 10


class Site:
    def __init__(self, world):
        self.world = world
        self.gateway = None
        self.browsers = []

    async def open(self, **sections):
        """Also restarts it. Browsers keep their cookies."""
        await self.shut()
        await self.world.restart(listen={"port": 0}, **sections)
        app = self.world.app
        self.gateway = Gateway(app.config.current, app.connect, dict, app.workload)
        self.doors = Doors(app, self.gateway)
        self.telnet_port = (await self.gateway.start())[0].port
        self.ports = {door.kind: door.port for door in self.doors.listen()}
        await self.doors.open()
        return self

    async def shut(self):
        if self.gateway:
            self.doors.stop_listening()
            await self.world.stop()
            await self.gateway.close()
            await self.doors.close()
            self.gateway = None

    async def close(self):
        for browser in self.browsers:
            await browser.http.close()
        await self.shut()

    def browser(self, **headers):
        self.browsers.append(Browser(lambda: f"http://127.0.0.1:{self.ports['web']}/", headers))
        return self.browsers[-1]

    async def member(self, name, form="signup"):
        browser = self.browser()
        status, answer = await browser.post(form, name=name, password=PASSWORD)
        assert status == 200, answer
        return browser

    async def raw(self, data=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.ports["web"])
        writer.write(data)
        return reader, writer


class Browser:
    def __init__(self, base, headers=None, **connector):
        self.base = base
        self.http = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            connector=aiohttp.TCPConnector(force_close=True, **connector),
            headers={"Accept": "application/json"} | (headers or {}),
        )

    @property
    def secret(self):
        return next(iter(self.http.cookie_jar)).value

    async def get(self, path, **headers):
        async with self.http.get(self.base() + path, headers=headers, allow_redirects=False) as got:
            got.body = await got.read()
            return got

    async def post(self, path, headers=None, **fields):
        async with self.http.post(self.base() + path, data=fields, headers=headers) as self.answer:
            return self.answer.status, await self.answer.json()

    async def name(self, **headers):
        return json.loads((await self.get("me", **headers)).body)["name"]

    async def socket(self, protocol=None, query="", **options):
        protocols = [protocol] if protocol else []
        return Socket(
            await self.http.ws_connect(f"{self.base()}ws{query}", protocols=protocols, **options)
        )

    async def play(self, *lines, **options):
        """A socket that the cookie has logged in."""
        socket = await self.socket(**options)
        await socket.wait_for("Char.Name")
        await socket.do(*lines)
        return socket


class Socket:
    def __init__(self, ws):
        self.ws = ws
        self.text = b""
        """All that came in binary frames."""
        self.latest = {}

    async def step(self):
        """Take in one frame, and give its package if it has one. Raises `EOFError` at the end."""
        message = await self.ws.receive(PATIENCE_SECONDS)
        if message.type is aiohttp.WSMsgType.BINARY:
            self.text += message.data
            return None
        if message.type is not aiohttp.WSMsgType.TEXT:
            self.code, self.reason = message.data, message.extra
            raise EOFError(self.text)
        if self.ws.protocol:
            package, _, data = message.data.partition(" ")
            self.latest[package] = json.loads(data or "null")
        else:
            package, data = json.loads(message.data).values()
            self.latest[package] = data
        return package

    async def wait_for(self, package):
        while await self.step() != package:
            pass
        return self.latest[package]

    async def until(self, text):
        while text not in self.text:
            await self.step()

    async def send(self, line):
        """Gives its `Command.Done`."""
        if self.ws.protocol:
            await self.ws.send_bytes(f"{line}\n".encode())
        else:
            await self.ws.send_str(line)
        return await self.wait_for("Command.Done")

    async def do(self, *lines):
        for line in lines:
            done = await self.send(line)
            assert done["ok"], (line, done)

    async def end(self):
        """The code with which the server closes it."""
        try:
            while True:
                await self.step()
        except EOFError:
            return self.code

    @property
    def state(self):
        return self.latest["Game.State"]
