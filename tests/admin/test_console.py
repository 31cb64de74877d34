"""The client, run in this process against one real server."""

import io
import json
import os
import pty
import subprocess
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from tafelrunde.admin.durations import format_duration, parse_duration
from tafelrunde.admin.registry import COMMANDS
from tafelrunde.cli import main
from tafelrunde.console.prompt import HISTORY_FILE, CommandCompleter, DiscreetHistory
from tafelrunde.console.shell import split
from tests.process import ROOT, ServerProcess


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    server = ServerProcess(tmp_path_factory.mktemp("console")).start()
    server.anna = server.account("Anna")
    server.account("Bert").close()
    yield server
    server.kill()


@pytest.fixture
def admin(running, capsys, monkeypatch):
    def run(*words, stdin=b"", options=("--config", str(running.config))):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["admin", *options, *words]), *capsys.readouterr()

    return run


def test_one_command_gives_a_table(admin):
    status, out, err = admin("who", "an")
    assert (status, err) == (0, "")
    head, row, total = out.splitlines()
    assert head.split() == ["NAME", "GUEST", "ADDRESS", "ROOM", "PLAYING", "ONLINE", "IDLE"]
    assert row.split()[:4] == ["Anna", "-", "127.0.0.1", "halle"]
    assert total == "1 player."


@pytest.mark.parametrize("words", [("--json", "status"), ("status", "--json")])
def test_json_comes_before_or_after_the_command(admin, running, words):
    status, out, _ = admin(*words)
    assert (status, json.loads(out)["pid"]) == (0, running.process.pid)


def test_every_option_may_follow_and_a_negative_number_is_none(admin, running):
    words = ("points", "eladin", "Anna", "-5", "--data-dir", str(running.data_dir), "--solo")
    assert admin(*words, options=())[:2] == (0, "The solo points of Anna in eladin are now -5.\n")
    assert admin("announce", "--", "--json", "hilft")[0] == 0
    assert running.anna.wait_for("Comm.Channel.Text")["text"] == "--json hilft"


def test_a_failure_is_one_line_and_a_non_zero_exit(admin, tmp_path):
    assert admin("kick") == (1, "", "tafelrunde: usage: kick NAME [REASON]\n")
    assert "did you mean 'status'" in admin("stauts")[2]
    status, out, _ = admin("delete", "Niemand", "--json")
    assert (status, json.loads(out)["ok"]) == (1, False)
    no_server = f"tafelrunde: no server is running with the data folder {tmp_path}\n"
    assert admin("status", options=("--data-dir", str(tmp_path))) == (1, "", no_server)


def test_help_needs_no_server_and_no_config(admin):
    status, out, _ = admin("help", options=("--config", "missing.yaml"))
    assert status == 0
    assert [line.split()[0] for line in out.splitlines()] == list(COMMANDS)
    assert "30m" in admin("ban", "--help")[1]


def test_piped_lines_run_in_order_and_any_failure_counts(admin, running):
    script = b"# note\n\nannounce Gr\xfc\xdfe, tippt 'hilfe'\r\nnonsense\nwho --json\nquit\nwho\n"
    status, out, err = admin(stdin=script)
    assert (status, len(out.splitlines()), len(err.splitlines())) == (1, 2, 1)
    assert running.anna.wait_for("Comm.Channel.Text")["text"] == "Grüße, tippt 'hilfe'"


def test_a_password_is_piped_or_generated(admin, running):
    assert admin("password", "Bert", stdin=b"aus der Leitung\n")[0] == 0
    running.script("verbinde Bert aus der Leitung")
    assert admin(stdin=b"password Bert\nim Skript\nstatus\n")[0] == 0
    running.script("verbinde Bert im Skript")
    generated = admin("password", "Bert")[1].split()[-1]
    running.script(f"verbinde Bert {generated}")
    assert not any(secret in running.log for secret in ("Leitung", "Skript", generated))


def test_a_terminal_is_asked_for_the_password_without_echo(running):
    ours, theirs = pty.openpty()
    words = ["admin", "--data-dir", running.data_dir, "password", "Bert"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = [sys.executable, ROOT / "server.py", *words]
    with subprocess.Popen(command, start_new_session=True, **streams) as console:
        shown = b""
        for cue, typed in ((b"one): ", b"leise123\n"), (b"more: ", b"leise123\n"), (b"has", b"")):
            while cue not in shown:
                shown += os.read(ours, 1000)
            os.write(ours, typed)
    os.close(ours)
    os.close(theirs)
    assert console.returncode == 0
    assert b"leise" not in shown
    running.script("verbinde Bert leise123")


def test_a_backup_lands_in_the_operators_folder(admin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert admin(stdin=b"backup 'my copy.db'\n")[0] == 0
    assert (tmp_path / "my copy.db").read_bytes().startswith(b"SQLite")


def test_a_slip_in_the_config_does_not_hide_the_server(admin, running, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text(f"data_dir: {running.data_dir}\nidel: 3\n")
    assert admin("status", options=("--config", str(config)))[0] == 0
    config.write_text("data_dir: [")
    assert "--data-dir" in admin("status", options=("--config", str(config)))[2]


def test_one_command_loads_nothing_heavy(running):
    code = "import sys; from tafelrunde.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "admin", "--data-dir", running.data_dir, "status"]
    out = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "players" in out
    assert not {"asyncio", "msgspec", "prompt_toolkit", "sqlite3", "yaml"} & set(out.split())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("un", ["unmute", "unban"]),
        ("help sh", ["show", "shutdown"]),
        ("kick a", ["Anna"]),
        ("show e", ["eladin"]),
        ("reset dr", ["druiden"]),
        ("points eladin Anna 5 ", ["--solo"]),
        ("unban ", []),
        ("nonsense ", []),
    ],
)
def test_completion(running, typed, offered):
    found = CommandCompleter(running.data_dir).get_completions(Document(typed), CompleteEvent())
    assert [completion.text for completion in found] == offered


def test_the_history_is_private_and_holds_no_password(tmp_path):
    file = tmp_path / HISTORY_FILE
    for line in ("who", "password Anna geheim123", "--json PASSWORD geheim123", "geheim123", ""):
        DiscreetHistory(file).append_string(line)
    assert list(DiscreetHistory(file).load_history_strings()) == ["who"]
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("announce Gleich geht's los", ["announce", "Gleich geht's los"]),
        ('announce "Gleich geht\'s los"', ["announce", "Gleich geht's los"]),
        ("kick Anna 'a' und 'b'", ["kick", "Anna", "'a' und 'b'"]),
        ("show 'Tisch von Anna'", ["show", "Tisch von Anna"]),
    ],
)
def test_free_text_keeps_its_quotes(line, words):
    assert split(line) == words


def test_durations():
    assert [parse_duration(w) for w in ("90s", "30m", "1h30m", "7d")] == [90, 1800, 5400, 604800]
    shown = [format_duration(seconds) for seconds in (0, 59, 3605, 5400, 90061)]
    assert shown == ["0s", "59s", "1h", "1h 30m", "1d 1h"]
