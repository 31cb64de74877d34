"""Starting, reloading and stopping, on real processes."""

import os
import re
import resource
import shutil
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tafelrunde.admin.protocol import Failure
from tafelrunde.console.client import ask
from tafelrunde.net.adminaddress import SOCKET_FILE
from tafelrunde.store.folder import DATABASE_FILE, DataFolder
from tests.process import PATIENCE_SECONDS, ROOT
from tests.world import PASSWORD, timeless

FAREWELL = "Der Server fährt herunter".encode()


def refusal(server, port=0):
    """The one line with which a start fails."""
    command = [sys.executable, ROOT / "server.py", "--config", server.config, "--port", str(port)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert (ended.returncode, ended.stdout) == (1, "")
    (line,) = ended.stderr.splitlines()
    assert line.startswith("tafelrunde: ")
    return line


def exit_status(server):
    status = server.process.wait(PATIENCE_SECONDS)
    server.process.stdout.close()
    assert "Traceback" not in server.log
    return status


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_recommends_no_way_in_that_is_closed(server):
    server.configure(access={"plain_telnet": False}, ssh={"port": 0})
    command = [sys.executable, ROOT / "server.py", "--config", server.config, "--port", "0"]
    server.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    _, telnet, _, ssh = (server.process.stdout.readline() for _ in range(4))
    assert telnet.startswith("Plain telnet lets nobody in") and ssh.startswith("Connect with: ssh")


def test_it_says_where_it_listens_and_a_second_server_is_refused(server):
    command = [sys.executable, ROOT / "server.py", "--config", server.config, "--port", "0"]
    server.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    found = re.fullmatch(r"listening telnet 127\.0\.0\.1:(\d+)\n", server.process.stdout.readline())
    server.port = int(found[1])
    assert server.process.stdout.readline() == f"Connect with: telnet localhost {server.port}\n"
    assert "in use by another server" in refusal(server)
    server.script("gast")
    assert ask(server.data_dir, ["status"]).data["players"] == 1


def test_a_bad_config_is_refused(server):
    server.config.write_text("listen:\n  prot: 4000\n")
    assert re.search(r"config\.yaml, line 2: .*prot.*port", refusal(server))
    assert not server.data_dir.exists()


def test_a_busy_port_is_refused(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(server, taken.getsockname()[1])
    assert not (server.data_dir / SOCKET_FILE).exists()


def damage(database):
    with database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


def from_the_future(database):
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(("spoil", "cause"), [(damage, "damaged"), (from_the_future, "newer")])
def test_an_unusable_database_is_refused_and_left_untouched(server, spoil, cause):
    DataFolder(server.data_dir).close()
    database = server.data_dir / DATABASE_FILE
    spoil(database)
    before = database.read_bytes()
    assert cause in refusal(server)
    assert database.read_bytes() == before


def group_members(leader):
    """The command lines of the living processes in a group."""
    listed = subprocess.run(["ps", "-Aww", "-o", "pgid=,stat=,args="], capture_output=True)
    rows = [line.split(None, 2) for line in listed.stdout.decode().splitlines()]
    return [row[2] for row in rows if int(row[0]) == leader and not row[1].startswith("Z")]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_tells_the_players_and_exits_with_0(server, number):
    anna = server.start().script("gast")
    server.process.send_signal(number)
    anna.until(FAREWELL)
    assert exit_status(server) == 0
    assert not (server.data_dir / SOCKET_FILE).exists()


@pytest.mark.skipif(not shutil.which("ps"), reason="ps is not installed")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_the_whole_group_ends_the_bots_worker_too(server, number):
    anna = server.start(start_new_session=True).script("gast", "gehe winzig", "mitspielen", "bot")
    anna.do("starten")
    if not anna.state["legal"]:
        anna.wait_for("Game.State", lambda state: state["legal"])
    anna.do("tipp")
    assert any("spawn_main" in member for member in group_members(server.process.pid))
    os.killpg(server.process.pid, number)
    anna.until(FAREWELL)
    assert exit_status(server) == 0
    eventually(lambda: not group_members(server.process.pid))
    assert "Warning" not in server.log


@pytest.mark.skipif(not shutil.which("ps"), reason="ps is not installed")
def test_ctrl_c_while_the_bots_worker_starts_shows_no_traceback(server):
    anna = server.start(start_new_session=True).script("gast", "gehe druiden", "mitspielen", "bot")
    anna.do("starten")
    anna.send("tipp")
    eventually(lambda: any("spawn_main" in member for member in group_members(server.process.pid)))
    os.killpg(server.process.pid, signal.SIGINT)
    assert exit_status(server) == 0
    assert "Traceback" not in server.log


def worker_of(server):
    listed = subprocess.run(
        ["ps", "-Aww", "-o", "pid=,ppid=,args="], capture_output=True, text=True
    )
    rows = [line.split(None, 2) for line in listed.stdout.splitlines() if "spawn_main" in line]
    (worker,) = (int(row[0]) for row in rows if int(row[1]) == server.process.pid)
    return worker


@pytest.mark.skipif(not shutil.which("ps"), reason="ps is not installed")
def test_sigterm_completes_with_a_frozen_worker(server):
    anna = server.start(start_new_session=True).script("gast", "gehe druiden", "mitspielen", "bot")
    anna.do("starten")
    if not anna.state["legal"]:
        anna.wait_for("Game.State", lambda state: state["legal"])
    anna.do("tipp")
    os.kill(worker_of(server), signal.SIGSTOP)
    anna.send("tipp")
    assert ask(server.data_dir, ["status"]).data["players"] == 1
    server.process.terminate()
    assert exit_status(server) == 0
    eventually(lambda: not group_members(server.process.pid))


@pytest.mark.skipif(not shutil.which("ps"), reason="ps is not installed")
def test_bots_play_on_when_their_worker_is_killed(server):
    anna = server.start().script("gast", "gehe druiden", "mitspielen", "bot", "starten")
    if not anna.state["legal"]:
        anna.wait_for("Game.State", lambda state: state["legal"])
    anna.do("tipp")
    os.kill(worker_of(server), signal.SIGKILL)
    anna.do("tipp", "tipp", "tipp")
    eventually(lambda: "will be replaced" in server.log)


def test_the_console_survives_a_kill_and_a_long_path_and_shuts_down(server):
    folder = server.folder / ("lang" * 40)
    server.configure(data_dir=str(folder))
    server.start().stop(signal.SIGKILL)
    assert (folder / SOCKET_FILE).is_socket()
    with pytest.raises(Failure, match="no server is running"):
        ask(folder, ["status"])
    anna = server.start().script("gast")
    assert ask(folder, ["shutdown"]).text == "Shutting down."
    anna.until(FAREWELL)
    assert exit_status(server) == 0
    assert "admin: shutdown" in server.log


def test_a_backup_taken_during_play_restores_with_its_running_game(server):
    server.start()
    players = [server.account(name, "gehe eladin", "mitspielen") for name in ("Anna", "Bert")]
    players[0].do("starten")
    states = {}

    def look():
        for player in players:
            player.do("stand")
        states[players[0].state["seq"]] = players[0].state
        return next(player for player in players if player.state["legal"])

    def play(actions):
        for _ in range(actions):
            mover = look()
            mover.do(mover.state["legal"][0])

    play(40)
    backup, mover = server.folder / "backup.sqlite3", look()
    mover.send(mover.state["legal"][0])  # on its way while the copy is made
    ask(server.data_dir, ["backup", str(backup)])
    mover.wait_for("Command.Done")
    play(5)
    server.kill()

    server.data_dir.rename(server.folder / "old")
    server.data_dir.mkdir(mode=0o700)
    shutil.copy(backup, server.data_dir / DATABASE_FILE)
    server.start((sys.executable, ROOT / "server.py", "--seeds-are-secret"))
    players[:] = [server.script(f"verbinde {name} {PASSWORD}") for name in ("Anna", "Bert")]
    restored = players[0].state
    assert restored["seq"] in (41, 42)
    assert timeless(restored) == timeless(states[restored["seq"]])
    play(2)


def test_a_damaged_log_is_refused_and_its_games_end_once_that_is_accepted(server):
    server.start().account("Anna", "gehe winzig", "mitspielen", "bot", "starten", "breite 60")
    server.kill()
    log = server.data_dir / f"{DATABASE_FILE}-wal"
    log.write_bytes(log.read_bytes()[:-10] + b"overwrites")
    assert "--accept-loss" in refusal(server)
    server.start((sys.executable, ROOT / "server.py", "--accept-loss"))
    server.script(f"verbinde Anna {PASSWORD}")
    assert ask(server.data_dir, ["status"]).data["running_games"] == 0
    eventually(lambda: "aborted 1 game" in server.log)


def make_certificate(folder):
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = ["-out", folder / "cert.pem", "-keyout", folder / "key.pem"]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    return (folder / "cert.pem").read_text()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_a_reload_takes_a_renewed_certificate_and_no_broken_one(server):
    def served():
        return ssl.get_server_certificate(("127.0.0.1", server.ports["tls"]))

    first = make_certificate(server.folder)
    server.configure(tls={"port": 0, "certificate": "cert.pem", "key": "key.pem"})
    server.start()
    renewed = make_certificate(server.folder)
    assert served() == first
    assert ask(server.data_dir, ["reload"]).data == {"needs_restart": []}
    assert served() == renewed

    (server.folder / "cert.pem").write_text(first)
    with pytest.raises(Failure, match="does not belong"):
        ask(server.data_dir, ["reload"])
    server.configure(tls={"port": 0})
    assert ask(server.data_dir, ["reload"]).data["needs_restart"] == ["tls.certificate", "tls.key"]
    assert served() == renewed


def test_sighup_reloads_and_outlives_a_bad_config(server):
    server.start().config.write_text("name: [")
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: "reload failed: nothing has changed" in server.log)
    server.configure(name="Neu")
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: ask(server.data_dir, ["status"]).data["name"] == "Neu")


def test_a_low_file_limit_gives_a_warning(server):
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 256)))
    eventually(lambda: "allows 256 open files, too few for the 12000 connections" in server.log)
    server.script("gast")
