"""Pauses of the server's loop, as a connection with nothing else to do sees them.

The probe logs in as a guest, sends an empty line, times the answer, and rests for 2 ms. An empty
line costs the server next to nothing and touches no disk, so the wait is the time for which the
loop was held up. It misses at most the rest's 2 ms of a pause.

The probe is a process of its own with a blocking socket and no garbage collection, so the load
generator cannot hold it up. Time in which the system runs neither it nor the server does count.
"""

import asyncio
import gc
import select
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from subprocess import PIPE
from time import perf_counter
from typing import BinaryIO

import msgspec

from bench.client import DONE, REFUSED
from bench.fault import PATIENCE_SECONDS, Fault
from bench.process import ROOT

_REST_SECONDS = 0.002


class Wait(msgspec.Struct):
    at_seconds: float
    """When the line was sent, counted from the first one."""
    ms: float


@asynccontextmanager
async def probing(port: int, rest_seconds: float = _REST_SECONDS) -> AsyncIterator[list[Wait]]:
    """Probe a server on this machine during the block. The list is filled when the block ends."""
    command = (sys.executable, "-m", "bench.probe", str(port), str(rest_seconds))
    child = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT, start_new_session=True
    )
    assert child.stdin is not None
    assert child.stdout is not None
    waits: list[Wait] = []
    try:
        if await child.stdout.readline():  # it has logged in
            yield waits
    finally:
        child.stdin.close()
        report, complaint = await child.communicate()
    if child.returncode:
        raise Fault(f"the probe has failed: {complaint.decode()[-300:]}")
    waits += msgspec.json.decode(report, type=list[Wait])


def _main(port: int, rest_seconds: float) -> None:
    """It ends when its standard input does, so it never outlives the benchmark."""
    gc.disable()
    with socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection:
        answers = connection.makefile("rb")
        for line in (b"ausgabe json", b"gast"):
            _exchange(connection, answers, line)
        print("ready", flush=True)
        waits: list[Wait] = []
        began = perf_counter()
        while not select.select([sys.stdin], [], [], rest_seconds)[0]:
            sent = perf_counter()
            _exchange(connection, answers, b"")
            waits.append(Wait(sent - began, (perf_counter() - sent) * 1e3))
    sys.stdout.buffer.write(msgspec.json.encode(waits))


def _exchange(connection: socket.socket, answers: BinaryIO, line: bytes) -> None:
    connection.sendall(line + b"\r\n")
    for answer in answers:
        if REFUSED in answer:
            raise Fault(f"{line!r} was refused: {answer!r}")
        if DONE in answer:
            return
    raise Fault("the server has closed the connection")


if __name__ == "__main__":
    _main(int(sys.argv[1]), float(sys.argv[2]))
