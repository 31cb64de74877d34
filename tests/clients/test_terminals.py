"""Debian's telnet, busybox, plink, nc and openssl, used as a person uses them."""

import subprocess

import pytest

from tests.clients.programs import installed
from tests.process import PATIENCE_SECONDS
from tests.world import PASSWORD

COMMANDS = {
    "telnet": "telnet 127.0.0.1 {port}",
    "busybox": "busybox telnet 127.0.0.1 {port}",
    "plink": "plink -telnet -P {port} 127.0.0.1",
    "nc": "nc 127.0.0.1 {port}",
    "openssl": "openssl s_client -quiet -connect 127.0.0.1:{port}",
}
ELADIN_ROW = "o = = = =   = = = = o"


@pytest.fixture
def start(request, launch):
    def start(client):
        server = request.getfixturevalue("secure" if client == "openssl" else "shared")
        port = server.ports["tls" if client == "openssl" else "telnet"]
        program = launch(*COMMANDS[client].format(port=port).split())
        program.expect("Dein Name: ")
        return server, program

    return start


@pytest.mark.parametrize("client", COMMANDS)
def test_logs_in_chats_with_umlauts_and_sees_a_board(start, client):
    server, program = start(client)
    name = f"Jürgen{client}"
    other = server.script("gast", "eroeffne eladin", "mitspielen")
    program.type(f"erstelle {name} {PASSWORD}")
    program.expect(f"Willkommen, {name}!")
    program.type(f"gehe {other.state['room']}")
    program.type("sag Grüße aus Köln")
    program.expect("Du sagst: Grüße aus Köln")
    heard = other.wait_for("Comm.Channel.Text")
    assert heard == {"channel": "say", "talker": name, "text": "Grüße aus Köln"}
    other.do("sag Schön, daß du da bist")
    program.expect(" sagt: Schön, daß du da bist")
    program.type("mitspielen")
    program.type("starten")
    program.expect(ELADIN_ROW)


@pytest.mark.parametrize("client", ["telnet", "busybox", "plink"])
def test_hides_the_password_and_shows_what_is_typed_afterwards(start, client):
    server, program = start(client)
    name = f"Leise{client}"
    server.account(name, "ende")
    program.type(name)
    program.expect("Passwort: ")
    program.type(PASSWORD)
    program.expect(f"Willkommen, {name}!")
    program.expect("> ")
    program.type("sag sichtbar")
    assert "sag sichtbar" in program.expect("Du sagst: sichtbar")
    assert PASSWORD not in program.text


def test_telnet_goes_on_after_ctrl_c(start):
    _, program = start("telnet")
    program.type("gast")
    program.expect("> ")
    program.press("\x03")
    program.type("sag noch da")
    program.expect("Du sagst: noch da")


def test_lines_piped_into_nc_get_all_their_answers(shared):
    lines = f"erstelle Rohrpost {PASSWORD}\ngehe druiden\nsag Grüße"
    done = subprocess.run(
        [installed("nc"), "-N", "127.0.0.1", str(shared.port)],
        input=lines.encode(),
        capture_output=True,
        timeout=PATIENCE_SECONDS,
    )
    answers = done.stdout.decode(errors="replace")
    assert "Willkommen, Rohrpost!" in answers
    assert "Du sagst: Grüße" in answers
