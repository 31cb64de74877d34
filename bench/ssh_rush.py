"""SSH clients that log in all at once.

They are a process of their own with the lowest priority, since a key exchange would hold up the
load generator, and that would pass for the server's latency.
"""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from subprocess import PIPE
from time import perf_counter

import asyncssh

from bench.fault import Fault
from bench.process import ROOT
from bench.server import PASSWORD

_PATIENCE_SECONDS = 120


@asynccontextmanager
async def ready(port: int, names: Sequence[str]) -> AsyncIterator[Callable[[], Awaitable[float]]]:
    """Gives the function that lets them go, and returns the seconds until the last was in."""
    command = (sys.executable, "-m", "bench.ssh_rush", str(port), *names)
    child = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT, start_new_session=True
    )

    async def rush() -> float:
        report, complaint = await child.communicate(b"go\n")
        if child.returncode:
            raise Fault(f"the SSH clients have failed: {complaint.decode()[-300:]}")
        return float(report)

    try:
        assert child.stdout is not None
        await child.stdout.readline()
        yield rush
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()


async def _main(port: int, names: Sequence[str]) -> None:
    options = asyncssh.SSHClientConnectionOptions(
        config=None, known_hosts=None, client_keys=None, gss_host=None, password=PASSWORD
    )

    async def log_in(name: str) -> asyncssh.SSHClientConnection:
        connection = await asyncssh.connect("127.0.0.1", port, options=options, username=name)
        shell = await connection.create_process(term_type="xterm", term_size=(80, 24))
        await shell.stdout.readuntil("Willkommen")
        return connection

    print("ready", flush=True)
    if sys.stdin.readline():
        os.nice(19)
        began = perf_counter()
        await asyncio.wait_for(asyncio.gather(*map(log_in, names)), _PATIENCE_SECONDS)
        print(perf_counter() - began)


if __name__ == "__main__":
    asyncio.run(_main(int(sys.argv[1]), sys.argv[2:]))
