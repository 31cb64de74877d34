"""A small telnet client for tests. It shares no code with the server, so that it can check it."""

import asyncio
import json
import re
import struct
from contextlib import suppress

IAC, DONT, DO, WONT, WILL, SB, GA, SE, EOR_MARK = 255, 254, 253, 252, 251, 250, 249, 240, 239
ECHO, SGA, TIMING_MARK, TTYPE, EOR, NAWS, CHARSET, MSSP, GMCP = 1, 3, 6, 24, 25, 31, 42, 70, 201

PATIENCE_SECONDS = 10

_TOKEN = re.compile(
    rb"""(?P<text>[^\xff]+)
    | \xff\xfa(?P<sub>(?:[^\xff]|\xff\xff)*+)\xff\xf0
    | \xff(?P<option>[\xfb-\xfe].)
    | \xff(?P<command>[^\xfa-\xfe])""",
    re.VERBOSE | re.DOTALL,
)


def command(*codes):
    return bytes([IAC, *codes])


def subnegotiation(option, payload):
    return command(SB, option) + payload.replace(b"\xff", b"\xff\xff") + command(SE)


def window_size(columns, rows):
    return subnegotiation(NAWS, struct.pack("!HH", columns, rows))


def gmcp_message(package, data=None):
    text = package if data is None else f"{package} {json.dumps(data, ensure_ascii=False)}"
    return subnegotiation(GMCP, text.encode())


class TelnetClient:
    """Reads while a test waits in `until`, `expect` or `until_closed`.

    With `negotiate=False` it never answers, like nc. Otherwise it agrees to ECHO, to the server's
    options in `accepts`, and to TTYPE, NAWS and CHARSET if it was given something to say in them.
    """

    def __init__(
        self,
        reader,
        writer,
        *,
        negotiate=True,
        accepts=(),
        terminal_types=(),
        window=None,
        charsets=(),
        encoding="utf-8",
    ):
        self.reader, self.writer = reader, writer
        self.negotiate = negotiate
        self.accepts = {ECHO, *accepts, *([CHARSET] if charsets else [])}
        self.terminal_types = list(terminal_types)
        self.window = window
        self.charsets = charsets
        self.encoding = encoding
        self.raw = b""
        self.data = b""
        """All that came, without telnet commands."""
        self.options = []
        """Such as (WILL, ECHO), in the order in which they came."""
        self.marks = []
        """For each prompt: GA or EOR_MARK, and the line that it ended."""
        self.gmcp = []
        """Pairs of package and data."""
        self.mssp = {}
        self.echo = True
        self.closed = False
        self._parsed = 0
        self._expected = 0
        self._said = {}

    @classmethod
    async def connect(cls, port, host="127.0.0.1", *, ssl=None, source=None, **options):
        local = (source, 0) if source else None
        return cls(*await asyncio.open_connection(host, port, ssl=ssl, local_addr=local), **options)

    @property
    def text(self):
        return self.data.decode(self.encoding, "replace")

    def send(self, data):
        self.writer.write(data)

    def send_line(self, line):
        self.send(line.encode(self.encoding).replace(b"\xff", b"\xff\xff") + b"\r\n")

    def send_gmcp(self, package, data=None):
        self.send(gmcp_message(package, data))

    def close(self):
        self.writer.transport.abort()

    async def until(self, condition):
        """Read until `condition()` holds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not condition() and not self.closed:
                    await self._read()
        assert condition(), f"{'closed' if self.closed else 'timed out'} after {self.raw[-2000:]}"

    async def expect(self, text):
        """Read up to this text. Returns all from the end of the last one expected to its end."""
        await self.until(lambda: text in self.text[self._expected :])
        start = self._expected
        self._expected = self.text.index(text, start) + len(text)
        return self.text[start : self._expected]

    async def expect_gmcp(self, package):
        """The data of the first such message, which is taken from `gmcp`."""
        await self.until(lambda: package in dict(self.gmcp))
        index = [name for name, _ in self.gmcp].index(package)
        return self.gmcp.pop(index)[1]

    async def until_closed(self):
        await self.until(lambda: self.closed)
        return self.text

    async def settle(self):
        """Go on until the server has handled all that was sent and neither side has more to say."""
        before = None
        while before != len(self.raw):
            before = len(self.raw) + len(command(WILL, TIMING_MARK))
            marks = self.options.count((WILL, TIMING_MARK))
            self.send(command(DO, TIMING_MARK))
            await self.until(lambda marks=marks: self.options.count((WILL, TIMING_MARK)) > marks)

    async def _read(self):
        try:
            data = await self.reader.read(65536)
        except ConnectionError:
            data = b""
        self.closed = not data
        self.raw += data
        while token := _TOKEN.match(self.raw, self._parsed):
            self._parsed = token.end()
            getattr(self, f"_on_{token.lastgroup}")(token[token.lastgroup])

    def _on_text(self, data):
        self.data += data

    def _on_command(self, data):
        if data[0] == IAC:
            self.data += data
        elif data[0] in (GA, EOR_MARK):
            self.marks.append((data[0], self.text.rpartition("\n")[2]))

    def _on_option(self, data):
        verb, option = data
        self.options.append((verb, option))
        if not self.negotiate or option == TIMING_MARK:
            return
        if verb in (WILL, WONT):
            agreed = verb == WILL and option in self.accepts
            self._answer(DO if agreed else DONT, option, "theirs")
            if option == ECHO:
                self.echo = not agreed
        else:
            agreed = verb == DO and {TTYPE: self.terminal_types, NAWS: self.window}.get(option)
            self._answer(WILL if agreed else WONT, option, "ours")
            if agreed and option == NAWS:
                self.send(window_size(*self.window))

    def _answer(self, verb, option, side):
        if self._said.get((option, side)) != verb:
            self._said[option, side] = verb
            self.send(command(verb, option))

    def _on_sub(self, data):
        option, payload = data[0], data[1:].replace(b"\xff\xff", b"\xff")
        if option == GMCP:
            package, _, body = payload.decode().partition(" ")
            self.gmcp.append((package, json.loads(body) if body else None))
        elif option == MSSP:
            self.mssp = dict(pair.split("\x02") for pair in payload.decode().split("\x01")[1:])
        elif option == TTYPE and self.terminal_types:
            names = self.terminal_types
            name = names.pop(0) if len(names) > 1 else names[0]
            self.send(subnegotiation(TTYPE, b"\0" + name.encode()))
        elif option == CHARSET and payload[0] == 1:
            offered = payload[2:].decode().split(chr(payload[1]))
            chosen = next((name for name in offered if name in self.charsets), None)
            self.send(subnegotiation(CHARSET, b"\x02" + chosen.encode() if chosen else b"\x03"))
