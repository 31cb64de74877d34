"""A server in a process of its own, and what the kernel says that it uses."""

import asyncio
import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from bench.fault import PATIENCE_SECONDS, Fault

ROOT = Path(__file__).parent.parent

_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


class Process:
    def __init__(self, arguments: Sequence[str], log: Path, cores: set[int]) -> None:
        """`arguments` are those of Python."""
        self._arguments = arguments
        self._log = log
        self._cores = cores
        self._child: subprocess.Popen[bytes] | None = None
        self.pid = self.port = 0
        self.ports: dict[str, int] = {}
        self.doors = {"telnet"}
        """Those that a start waits for."""
        self.profiled = False

    async def start(self, prefix: Sequence[str] = ()) -> float:
        """The seconds until it listens. A prefix is a command that takes the place of Python."""
        began = time.perf_counter()
        with self._log.open("ab") as log:
            self._child = child = subprocess.Popen(
                [*(prefix or [sys.executable]), *self._arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=ROOT,
                start_new_session=True,
                preexec_fn=self._prepare_child,
            )
        self.pid, self.profiled = child.pid, bool(prefix)
        try:
            self.port = await asyncio.wait_for(
                asyncio.to_thread(self._read_port, child), PATIENCE_SECONDS
            )
        except TimeoutError:
            raise Fault("the server does not begin to listen") from None
        seconds = time.perf_counter() - began
        # A profiler may run the server as its child.
        while prefix and (servers := [p for p in _children(self.pid) if self._is_server(p)]):
            self.pid = servers[0]
        return seconds

    def stop(self, number: signal.Signals = signal.SIGTERM) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        if child.poll() is None:
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.kill(self.pid, number)
                child.wait(PATIENCE_SECONDS)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)  # its workers, or itself if it hangs
        child.communicate()

    def cpu_seconds(self) -> float:
        """User and system time of all its threads."""
        try:
            return _cpu_seconds(self.pid)
        except OSError:
            raise Fault(f"the server has ended: {self._last_words()}") from None

    def workers_cpu_seconds(self) -> float:
        return sum(map(_cpu_seconds, _children(self.pid)))

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def open_files(self) -> int:
        return sum(1 for _ in Path(f"/proc/{self.pid}/fd").iterdir())

    def check_log(self) -> None:
        text = self._log.read_text(errors="replace")
        for sign in (" ERROR ", "Traceback"):
            if (at := text.find(sign)) >= 0:
                raise Fault(f"the server has logged an error:{text[at : at + 3000]}")

    def _prepare_child(self) -> None:
        os.sched_setaffinity(0, self._cores)
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # even if the benchmark is killed

    def _read_port(self, child: subprocess.Popen[bytes]) -> int:
        assert child.stdout is not None
        self.ports = {}
        for line in child.stdout:
            if line.startswith(b"listening "):
                self.ports[line.split()[1].decode()] = int(line.rpartition(b":")[2])
            if self.doors <= self.ports.keys():
                return self.ports["telnet"]
        raise Fault(f"the server does not start: {self._last_words()}")

    def _is_server(self, pid: int) -> bool:
        return "\0".join(self._arguments) in Path(f"/proc/{pid}/cmdline").read_text()

    def _last_words(self) -> str:
        return self._log.read_text(errors="replace")[-2000:]


def _cpu_seconds(pid: int) -> float:
    """From the clock that clock_getcpuclockid(3) names. /proc counts only in hundredths."""
    return time.clock_gettime((~pid << 3) | 2)


def _children(pid: int) -> list[int]:
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                children.append(int(stat.parent.name))
    return children
