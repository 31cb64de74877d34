"""A real SMTP server on loopback, and a house that mails through it."""

import asyncio
import email.policy
import re

import pytest
from aiosmtpd.smtp import SMTP

from tafelrunde.features.email.sender import MailSender
from tests.world import PASSWORD, settle

SENDER = "Tafelrunde <spiel@example.org>"
_SECONDS_LIVED = 1800
"""Of a longer time only the end is stepped through, as after a machine's sleep."""


class Postbox:
    """aiosmtpd's handler. It keeps what it was sent, or answers with `refusal`."""

    def __init__(self):
        self.mails = []
        self.attempts = 0
        self.refusal = None
        self.refused = ""
        """How the addresses begin that get the refusal."""
        self.answering = asyncio.Event()
        self.answering.set()
        self.port = 0
        self.server = None

    async def open(self, ssl=None, **options):
        self.server = await asyncio.get_running_loop().create_server(
            lambda: SMTP(self, hostname="test", **options), "127.0.0.1", self.port, ssl=ssl
        )
        self.port = self.server.sockets[0].getsockname()[1]

    def close(self):
        if self.server:
            self.server.close()

    @property
    def settings(self):
        return {"host": "127.0.0.1", "port": self.port, "sender": SENDER}

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.attempts += 1
        await self.answering.wait()
        if self.refusal and address.startswith(self.refused):
            return f"{self.refusal} <{address}>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail.recipients, mail.encrypted = envelope.rcpt_tos, session.ssl is not None
        self.mails.append(mail)
        return "250 OK"


class Office:
    def __init__(self, world, box):
        self.world, self.box = world, box

    async def new_mail(self, after=0):
        """Let so many seconds pass, and give what has arrived since the last call."""
        await self.rest()
        clock = self.world.clock
        skipped = max(0, after - _SECONDS_LIVED)
        clock.time += skipped
        await clock.advance(after - skipped)
        await self.rest()
        mails, self.box.mails = self.box.mails, []
        return mails

    async def rest(self):
        await settle()
        while self.world.app.parts[MailSender].working:
            await asyncio.sleep(0.001)

    async def code(self):
        (mail,) = await self.new_mail()
        return code_in(mail)

    async def confirm(self, player, address):
        await player.do(f"email {address}", PASSWORD)
        await player.do(f"email {await self.code()}")


def code_in(mail):
    return re.search(r"^ +(?:email|passwort vergessen \w+) (\w+)\s", mail.get_content(), re.M)[1]


@pytest.fixture
async def box():
    box = Postbox()
    yield box
    box.close()


@pytest.fixture
async def office(world, box):
    await box.open()
    world.app.reconfigure(*world.read_config(mail=box.settings))
    return Office(world, box)
