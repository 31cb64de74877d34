"""One connection of the load generator."""

import asyncio
import re
from collections.abc import Callable
from typing import Literal, cast

from bench.fault import PATIENCE_SECONDS, Fault

Output = Literal["text", "json"]

PROMPT_MARK = b"\xff\xf9"  # IAC GA
DONE = b'"Command.Done"'
REFUSED = b'"ok":false'

# WILL TTYPE, a terminal type that says ANSI colour and UTF-8, DONT GMCP and DONT MSSP.
COLOUR_TERMINAL = b"\xff\xfb\x18\xff\xfa\x18\x00MTTS 13\xff\xf0\xff\xfe\xc9\xff\xfe\x46"
_ANSWER = re.compile(DONE + rb".*\n")


class Client(asyncio.Protocol):
    """It is led through its setup with `expect`. After that, a `sink` takes all it receives."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.sink: Callable[[bytes], object] = self._collect
        self.lost = False
        self._unread = b""
        self._news = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.write = self._transport.write

    def data_received(self, data: bytes) -> None:
        self.sink(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self._news.set()

    def drop(self) -> None:
        self._transport.abort()

    def listen(self) -> None:
        """Take what comes back from the sink."""
        self.sink, self._unread = self._collect, b""

    def ignore(self) -> None:
        self.sink = len

    def send(self, line: str) -> None:
        if self.lost:
            raise Fault(f"the connection was closed before {line!r}")
        self.write(line.encode() + b"\r\n")

    async def do(self, line: str, sign: bytes) -> bytes:
        """Send a line and give its answer, which in text ends with the pattern `sign`."""
        self.send(line)
        answer = await self.expect(_ANSWER if self.output == "json" else re.compile(sign))
        if REFUSED in answer:
            raise Fault(f"{line!r} was refused: {answer[-300:]!r}")
        return answer

    async def expect(self, pattern: re.Pattern[bytes]) -> bytes:
        """Everything up to the end of the pattern."""
        while not (found := pattern.search(self._unread)):
            if self.lost:
                raise Fault(f"the connection was closed after {self._unread[-300:]!r}")
            self._news.clear()
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._news.wait()
            except TimeoutError:
                raise Fault(f"no {pattern.pattern!r} in {self._unread[-300:]!r}") from None
        answer, self._unread = self._unread[: found.end()], self._unread[found.end() :]
        return answer

    def _collect(self, data: bytes) -> None:
        self._unread += data
        self._news.set()


class Clients:
    """All connections to one server."""

    def __init__(self, port: int, source: str | None = None) -> None:
        """`source` is the loopback address that they come from, if not the usual one."""
        self._port = port
        self._source = (source, 0) if source else None
        self._open: set[Client] = set()

    async def bare(self, output: Output = "text") -> Client:
        return await self.connect(lambda: Client(output))

    async def connect(self, kind: Callable[[], Client]) -> Client:
        loop = asyncio.get_running_loop()
        _, client = await loop.create_connection(
            kind, "127.0.0.1", self._port, local_addr=self._source
        )
        self._open.add(client)
        return client

    async def at_first_prompt(self, output: Output) -> Client:
        client = await self.bare(output)
        if output == "json":
            await client.do("ausgabe json", b"")
        else:
            client.write(COLOUR_TERMINAL)
        return client

    async def logged_in(self, output: Output, line: str) -> Client:
        client = await self.at_first_prompt(output)
        await client.do(line, rb"Willkommen(?s:.*)" + PROMPT_MARK)
        return client

    def drop(self, client: Client) -> None:
        self._open.remove(client)
        client.drop()

    def drop_all(self) -> None:
        for client in list(self._open):
            self.drop(client)

    def check_nobody_dropped(self) -> None:
        if lost := sum(client.lost for client in self._open):
            raise Fault(f"the server has dropped {lost} of {len(self._open)} connections")
