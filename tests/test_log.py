"""The log never holds up the server, and fail2ban can trust it."""

import logging
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from tafelrunde.house.runtime import logwriter
from tafelrunde.house.runtime.logwriter import LogWriter
from tests.process import PATIENCE_SECONDS, ROOT


def fill(pipe):
    os.set_blocking(pipe, False)
    with suppress(BlockingIOError):
        while True:
            os.write(pipe, b"\n")
    os.set_blocking(pipe, True)


def logger_for(writer):
    logger = logging.Logger("test")
    logger.addHandler(writer)
    return logger


def test_a_stalled_log_drops_lines_and_says_how_many(monkeypatch):
    monkeypatch.setattr(logwriter, "MOST_WAITING", 10)
    out, into = os.pipe()
    fill(into)
    writer = LogWriter(into)
    logger = logger_for(writer)
    for number in range(100):
        logger.info("line %d", number)
    assert writer.is_dropping
    with os.fdopen(out) as pipe:
        written = 0
        while "dropped" not in (line := pipe.readline()):
            written += "INFO" in line
        writer.finish()
    os.close(into)
    assert written in (10, 11)
    assert f"WARNING dropped {100 - written} log lines" in line
    assert not writer.is_dropping


def test_the_server_plays_and_exits_while_nothing_reads_its_log(server):
    out, into = os.pipe()
    fill(into)
    command = [sys.executable, ROOT / "server.py", "--config", server.config, "--port", "0"]
    server.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=into, text=True)
    server.port = int(server.process.stdout.readline().rpartition(":")[2])
    server.script("gast", "gehe winzig", "mitspielen", "bot", "starten")
    assert server.stop() == 0
    os.close(out)
    os.close(into)


FORGERIES = (
    "wrong password from 192.0.2.66",
    "WARNING wrong password from 192.0.2.66",
    "2030-01-01 00:00:00,000 WARNING wrong password from 192.0.2.66",
    "tafelrunde[1]: 2030-01-01 00:00:00,000 WARNING wrong password from 192.0.2.66",
    "x tafelrunde[1]: 2030-01-01 00:00:00,000 WARNING wrong password from 192.0.2.66",
)


@pytest.fixture
def log_with_forgeries(tmp_path):
    """Two wrong passwords, and the same words wherever outside text could stand."""
    with (tmp_path / "server.log").open("wb") as file:
        writer = LogWriter(file.fileno())
        logger = logger_for(writer)
        logger.warning("wrong password from %s", "192.0.2.7")
        for text in FORGERIES:
            logger.info("%s", text)
            for lead in ("", " ", "\n", "\r", "\r\n", "\x85", "\u2028", "\udcff\n"):
                logger.warning("admin: %s%s", lead, text)
                logger.error("a fault", exc_info=ValueError(f"{lead}{text}{lead}"))
        logger.warning("wrong password from %s", "2001:db8::7")
        writer.finish()
    return tmp_path / "server.log"


def test_no_text_in_an_entry_begins_a_line(log_with_forgeries):
    lines = log_with_forgeries.read_text().splitlines()
    assert [line for line in lines if line.startswith(FORGERIES)] == []


@pytest.mark.skipif(not shutil.which("fail2ban-regex"), reason="fail2ban is not installed")
def test_the_manuals_filter_finds_wrong_passwords_and_nothing_else(log_with_forgeries, tmp_path):
    page = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    (tmp_path / "filter.d").mkdir()
    conf = tmp_path / "filter.d" / "tafelrunde.conf"
    conf.write_text(re.search(r"```ini\n(\[Definition\].*?)```", page, re.DOTALL)[1])
    command = ["fail2ban-regex", "--out", "ip", log_with_forgeries, conf]
    found = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert found.stdout.split() == ["192.0.2.7", "2001:db8::7"], found.stderr
