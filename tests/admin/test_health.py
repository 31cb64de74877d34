"""`health` and the metrics port."""

import asyncio
import json
import logging
import resource
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tafelrunde.admin import health
from tafelrunde.cli import main
from tafelrunde.console.client import ask
from tafelrunde.net import pages
from tafelrunde.store.folder import DATABASE_FILE
from tests.process import PATIENCE_SECONDS, ROOT
from tests.test_serve import refusal
from tests.world import settle


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.ports["metrics"], timeout=PATIENCE_SECONDS)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def samples(server):
    families = text_string_to_metric_families(get(server, "/metrics")[1])
    return {s.name.removeprefix("tafelrunde_"): s.value for f in families for s in f.samples}


def test_the_metrics_follow_the_server_and_stand_on_the_page(server):
    server.configure(metrics={"port": 0})
    server.start()
    assert list(server.ports) == ["telnet", "metrics"]
    assert "backup_age_seconds" not in samples(server)
    server.account("Anna", "gehe winzig", "mitspielen", "bot", "starten")
    ask(server.data_dir, ["backup", str(server.folder / "copy")])
    found = samples(server)
    assert [found[name] for name in ("players", "tables", "healthy", "bot_worker_up")] == [1] * 4
    positive = ("commits_total", "commit_seconds_total", "disk_free_bytes", "commands_total")
    assert all(found[name] > 0 for name in positive)
    assert {"backup_age_seconds", "latency_seconds"} <= found.keys()
    page = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    assert [name for name in found if f"`{name}`" not in page] == []
    server.configure(metrics={"host": "::1"})
    assert ask(server.data_dir, ["reload"]).data["needs_restart"] == [
        "metrics.host",
        "metrics.port",
    ]


def test_a_problem_fails_health_in_every_form(server, capsys):
    server.configure(metrics={"port": 0})
    server.start()
    command = ["admin", "--data-dir", str(server.data_dir), "health"]
    assert (main(command), get(server, "/healthz")) == (0, (200, "ok\n"))
    (server.data_dir / DATABASE_FILE).unlink()
    problem = "saving fails, so play is paused: tafelrunde.sqlite3 has been deleted or moved"
    assert (main(command), get(server, "/healthz")) == (1, (503, f"{problem}\n"))
    assert capsys.readouterr() == ("All is well.\n", f"tafelrunde: {problem}\n")
    assert main([*command, "--json"]) == 1
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"ok": False, "error": problem, "healthy": False, "problems": [problem]}
    assert samples(server)["healthy"] == 0
    assert server.stop() == 0


def test_a_busy_metrics_port_is_refused(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server.configure(metrics={"port": taken.getsockname()[1]})
        assert "already in use" in refusal(server)


def test_the_server_does_not_import_prometheus_unasked():
    probe = "import sys, tafelrunde.serve; sys.exit('prometheus_client' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe], cwd=ROOT).returncode == 0


def test_operators_are_served_while_players_hold_every_descriptor(server):
    sections = {"limits": {"connections_per_address": 0}, "metrics": {"port": 0}}
    server.configure(**sections)
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)))
    for number in range(6):
        crowd = [server.connect() for _ in range(10 if number else 80)]
        assert b"voll" in crowd[-1].until(b"\n")
        server.configure(name=f"Neu {number}", **sections)
        ask(server.data_dir, ["reload"])
        assert ask(server.data_dir, ["status"]).data["name"] == f"Neu {number}"
        ask(server.data_dir, ["check"])
        ask(server.data_dir, ["backup", str(server.folder / "copy"), "--force"])
        status, text = get(server, "/healthz")
        assert (status, "out of file descriptors" in text) == (503, True)
    ask(server.data_dir, ["shutdown"])
    assert server.process.wait(PATIENCE_SECONDS) == 0
    server.process.stdout.close()


async def test_failing_and_hanging_commits_and_a_full_disk_show(
    world, operator, monkeypatch, caplog
):
    async def problems():
        return " ".join((await operator.do("health"))["problems"])

    anna = await world.account("Anna")
    world.fail_writes()
    await anna.refusal("breite 60")
    assert "saving fails" in await problems()
    world.fail_writes(False)
    await world.clock.advance(1)
    assert not await problems()

    world.disk.hold()
    await anna.type("breite 60")
    monkeypatch.setattr(health, "_LONGEST_COMMIT_SECONDS", 0)
    assert "saving hangs" in await problems()
    world.disk.release()
    await settle()
    assert not await problems()

    monkeypatch.setattr(health, "SPARE_BYTES", 2**60)
    assert "the disk has only" in await problems()
    caplog.clear()


@pytest.fixture
async def port(monkeypatch, caplog):
    monkeypatch.setattr(pages, "MOST_CONNECTIONS", 2)
    monkeypatch.setattr(pages, "PATIENCE_SECONDS", 0.5)
    server = pages.PageServer("127.0.0.1", 0, {b"/page": lambda: pages.Page(b"text")})
    yield server.port
    await server.close()
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


async def exchange(port, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request)
    try:
        return await reader.read()
    finally:
        writer.close()


@pytest.mark.parametrize(
    ("request_", "status", "end"),
    [
        (b"GET /page?x=1 HTTP/1.1\r\nHost: a\r\n\r\n", 200, b"\r\n\r\ntext"),
        (b"GET /page HTTP/1.0\n\n", 200, b"text"),
        (b"HEAD /page HTTP/1.1\r\n\r\n", 200, b"\r\n\r\n"),
        (b"GET / HTTP/1.1\r\n\r\n", 404, b"Not Found\n"),
        (b"POST /page HTTP/1.1\r\n\r\n", 405, b"Not Allowed\n"),
        (b"\xff\x00\r\n\r\n", 400, b"Bad Request\n"),
        (b"x" * pages.MOST_REQUEST_BYTES, 431, b"Too Large\n"),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
async def test_requests(port, request_, status, end):
    response = await exchange(port, request_)
    assert response.startswith(b"HTTP/1.1 %d " % status)
    assert response.endswith(end)


async def test_silent_visitors_are_few_and_are_dropped(port):
    answers = await asyncio.gather(*(exchange(port, b"") for _ in range(3)))
    assert sorted(answer[:12] for answer in answers) == [b"", b"", b"HTTP/1.1 503"]
    assert (await exchange(port, b"GET /page HTTP/1.1\r\n\r\n")).endswith(b"text")
