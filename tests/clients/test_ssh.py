"""OpenSSH and plink against the real server."""

import json
import re
import subprocess
import sys

import pyte
import pytest

from tests.clients.conftest import serve
from tests.clients.programs import OPENSSH, installed
from tests.process import ROOT
from tests.world import PASSWORD

each_client = pytest.mark.parametrize("client", ["ssh", "plink"])


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    for server in serve(tmp_path_factory.mktemp("ssh"), ssh={"port": 0}):
        server.process.stdout.readline()
        server.fingerprint = server.process.stdout.readline().split()[-1]
        yield server


def command(house, client, name, *options):
    if client == "ssh":
        usual = [*OPENSSH, "-p", house.ports["ssh"]]
    else:  # it checks the fingerprint that the start has printed
        usual = [
            "-no-antispoof",
            "-noagent",
            "-hostkey",
            house.fingerprint,
            "-P",
            house.ports["ssh"],
        ]
    return [installed(client), *map(str, [*usual, *options]), f"{name}@127.0.0.1"]


def test_the_console_shows_the_fingerprint(house):
    admin = [sys.executable, ROOT / "server.py", "admin", "--data-dir", house.data_dir, "status"]
    assert f"host key {house.fingerprint}" in subprocess.check_output(admin, text=True)


@each_client
def test_a_guest_makes_an_account_and_returns_by_password(house, launch, client):
    name, password = f"Jürgen{client}", "Grüße aus Köln"
    program = launch(*command(house, client, "gast"))
    for question, line in [
        ("Name:", name),
        ("nein)", "ja"),
        ("Zeichen):", password),
        ("einmal:", password),
    ]:
        program.expect(question)
        program.type(line)
    program.expect(f"Willkommen, {name}!")
    program.type("breite")
    program.expect("nach 100 Spalten")
    assert b"\x1b[1mHalle" in program.raw
    assert "Köln" not in program.text
    program.press("\x04")
    assert program.process.wait() == 0

    program = launch(*command(house, client, name))
    for attempt in ("falsch", password):
        program.expect("assword")
        program.type(attempt)
    program.expect(f"Willkommen, {name}!")


@each_client
@pytest.mark.parametrize("kind", ["ed25519", "rsa"])
def test_a_script_pipes_lines_in_with_its_key(house, tmp_path, client, kind):
    name, key = f"{client}{kind}", tmp_path / "key"
    subprocess.run([installed("ssh-keygen"), "-q", "-t", kind, "-N", "", "-f", key], check=True)
    house.account(name, f"schluessel {key.with_suffix('.pub').read_text().strip()}", PASSWORD)
    if client == "plink":
        subprocess.run([installed("puttygen"), key, "-o", key], check=True)
    piped = subprocess.run(
        command(house, client, name, "-T", "-i", key),
        input=b"ausgabe json\n" + b"sage Gr\xfc\xdfe\n" * 3 + b"wer",
        capture_output=True,
        check=True,
        env={"HOME": str(tmp_path)},
    )
    assert f"Willkommen, {name}!".encode() in piped.stdout
    messages = [json.loads(row) for row in piped.stdout.splitlines() if row.startswith(b"{")]
    assert [m["data"] for m in messages if m["package"] == "Command.Done"] == [{"ok": True}] * 5
    assert messages[1]["data"]["text"] == "Grüße"


@each_client
def test_chat_leaves_the_half_typed_line_whole(house, launch, client):
    program = launch(*command(house, client, "gast"))
    program.expect("Dein Name:")
    program.press(f"gast Anna{client}\r")
    program.expect("Willkommen")
    program.press("kommand\t\r\x1b[A\x15sage halb")
    program.expect("sage halb")
    house.script("gast", f"teile Anna{client} mit dazwischen")
    program.expect("dazwischen")
    program.expect("> sage halb")
    pyte.ByteStream(screen := pyte.Screen(100, 40)).feed(program.raw)
    above, row = (screen.display[screen.cursor.y - up].rstrip() for up in (1, 0))
    assert (above.split()[-1], row) == ("dazwischen", "> sage halb")
    assert "kommandos" in program.text


@each_client
def test_a_whole_game(house, launch, client):
    program = launch(*command(house, client, "gast"))
    program.expect("Dein Name:")
    program.press("gast\rautomatik an\rspiele eladin 1\r")
    asked = re.compile(r"Du bist dran.*?'(ziehe \d)'.*?\n> |Das Spiel ist aus\.", re.S)
    at = 0
    while True:
        program.until(lambda at=at: asked.search(program.text, at))
        found = asked.search(program.text, at)
        if not found[1]:
            break
        at = found.end()
        program.type(found[1])
    program.type("ende")
    program.expect("Bis bald!")
    assert program.process.wait() == 0
