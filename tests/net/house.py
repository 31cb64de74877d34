"""A gateway with a house that only echoes, for testing the transport on its own."""

import asyncio

from msgspec.structs import replace

from tafelrunde.config.schema import Config, Limits, Listen, Proxy, Tls
from tafelrunde.house.runtime.clock import SystemClock
from tafelrunde.house.runtime.workload import Workload
from tafelrunde.house.sessions.link import Client
from tafelrunde.net.gateway import Gateway
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.render import render
from tests.net.client import PATIENCE_SECONDS, TelnetClient

TOO_LONG = object()
STATUS = {"NAME": "Tafelründe", "PLAYERS": "3", "UPTIME": "1700000000"}


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.002)


class Echo:
    """Repeats each line in brackets. 'geheim' asks for a password, and 'ende' closes."""

    def __init__(self, link):
        self.link = link
        self.client = Client()
        self.lines = []
        self.credentials = []
        self.events = []
        self.say("Hallo")

    def say(self, text, prompt=b"> ", hide_input=False):
        profile = Profile(charset=self.client.charset, width=10_000)
        self.link.write(render([Message([text])], profile), prompt, hide_input)

    def line_received(self, line):
        self.lines.append(line)
        if line == "ende":
            self.say("Tschüss", b"")
            self.link.close()
        elif line == "geheim":
            self.say("Leise", b"Passwort: ", hide_input=True)
        else:
            self.say(f"[{line}]")

    def line_too_long(self):
        self.lines.append(TOO_LONG)

    def credentials_received(self, name, password):
        self.credentials.append((name, password))

    def client_changed(self, client):
        assert client != self.client
        self.client = client

    def flooded(self):
        self.events.append("flooded")
        self.say("Zu viel", b"")
        self.link.close()

    def input_ended(self):
        self.events.append("input_ended")

    def link_lost(self):
        self.events.append("lost")


class House:
    def __init__(self):
        self.listeners = []
        self.clients = []
        self.gateway = None

    async def open(self, host="127.0.0.1", tls=None, trusted=(), **limits):
        self.config = Config(
            listen=Listen(host=host, port=0), tls=tls or Tls(), proxy=Proxy(trusted=trusted)
        )
        self.config = replace(self.config, limits=Limits(**limits))
        workload = Workload(SystemClock(), self.config.limits)
        self.gateway = Gateway(self.config, self.accept, lambda: STATUS, workload)
        self.endpoints = await self.gateway.start()
        return self

    def accept(self, link):
        self.listeners.append(Echo(link))
        return self.listeners[-1]

    async def knock(self, **options):
        port = self.endpoints[1 if options.get("ssl") else 0].port
        self.clients.append(await TelnetClient.connect(port, **options))
        return self.clients[-1]

    async def enter(self, **options):
        """A client that has been greeted and has finished negotiating, and its listener."""
        if self.gateway is None:
            await self.open()
        client = await self.knock(**options)
        await client.expect("Hallo\r\n> ")
        if client.negotiate:
            await client.settle()
        return client, self.listeners[-1]

    async def close(self):
        for client in self.clients:
            client.close()
        if self.gateway:
            await self.gateway.close()
