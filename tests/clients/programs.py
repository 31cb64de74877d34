"""Real client programs, each on a terminal of its own."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios

import pytest

from tests.process import PATIENCE_SECONDS

OPENSSH = ["-F", "none", "-oIdentityAgent=none", "-oIdentityFile=none"]
OPENSSH += ["-oUserKnownHostsFile=/dev/null", "-oStrictHostKeyChecking=no"]
"""Options that keep ssh away from the files and keys of whoever runs the tests."""

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07]*\x07|[=>78])")


def installed(name):
    """The program's path, or a skip. Debian keeps TinTin++ and haproxy off a user's path."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games:/usr/sbin")
    if path is None:
        pytest.skip(f"{name} is not installed")
    return path


def _shown(data):
    return _ESCAPE_SEQUENCE.sub("", data.decode(errors="replace")).replace("\r", "")


class Program:
    def __init__(self, command, home):
        name, *arguments = map(str, command)
        path = installed(name)
        self._terminal, other_end = pty.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 100, 0, 0))
        self.process = subprocess.Popen(
            [path, *arguments],
            stdin=other_end,
            stdout=other_end,
            stderr=other_end,
            cwd=home,
            env={"HOME": str(home), "TERM": "xterm", "LANG": "C.UTF-8"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(other_end)
        self.raw = b""
        self.text = ""
        """All that the terminal was given to show, without colours and cursor moves."""
        self._whole_lines, self._open_line = "", b""
        self._expected = 0

    def press(self, keys):
        os.write(self._terminal, keys.encode())

    def type(self, line):
        self.press(f"{line}\r")

    def until(self, condition):
        while not condition():
            ready, _, _ = select.select([self._terminal], [], [], PATIENCE_SECONDS)
            try:
                data = os.read(self._terminal, 65536) if ready else b""
            except OSError:  # how Linux says that the program has ended
                data = b""
            assert data, f"nothing more came after:\n{self.text[-2000:]}"
            self.raw += data
            lines, end, self._open_line = (self._open_line + data).rpartition(b"\n")
            self._whole_lines += _shown(lines + end)
            self.text = self._whole_lines + _shown(self._open_line)

    def expect(self, text):
        """Read up to this text. Returns all from the end of the last one expected to its end."""
        self.until(lambda: text in self.text[self._expected :])
        start = self._expected
        self._expected = self.text.index(text, start) + len(text)
        return self.text[start : self._expected]

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._terminal)
