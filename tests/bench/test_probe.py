import asyncio

import pytest

from bench.fault import Fault
from bench.probe import probing

DONE = b'{"package":"Command.Done","data":{"ok":true}}\r\n'


async def probe(answer, enough):
    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    async with server, probing(server.sockets[0].getsockname()[1]) as waits:
        await enough.wait()
    return waits


async def test_a_late_answer_shows_as_a_wait_at_least_that_long():
    enough, lines = asyncio.Event(), []

    async def answer(reader, writer):
        async for line in reader:
            lines.append(line.strip())
            if len(lines) == 5:
                await asyncio.sleep(0.06)
                enough.set()
            writer.write(b'{"package":"Text","data":{}}\r\n' + DONE)
        writer.close()

    waits = await probe(answer, enough)
    assert lines[2:] == [b""] * len(waits)
    assert waits[2].ms >= 59


@pytest.mark.parametrize("answers", [0, 4])
async def test_a_probe_that_loses_its_connection_fails_the_run(answers):
    enough = asyncio.Event()

    async def answer(reader, writer):
        for _ in range(answers):
            await reader.readline()
            writer.write(DONE)
        await reader.readline()
        writer.close()
        enough.set()

    with pytest.raises(Fault, match="closed the connection"):
        await probe(answer, enough)
