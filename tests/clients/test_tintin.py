"""The shipped TinTin++ script, in TinTin++."""

import pytest

from tests.process import ROOT
from tests.world import PASSWORD

BELL = b"\a"


@pytest.fixture
def tintin(launch):
    program = launch("tt++", "-G", ROOT / "clients" / "tafelrunde.tin")
    program.expect("Verbinde dich mit")
    return program


@pytest.mark.parametrize(("game", "name"), [("eladin", "Tim"), ("druiden", "Struppi")])
def test_it_logs_in_and_plays_a_whole_game_over_gmcp(shared, tintin, game, name):
    shared.account(name, "ende")
    tintin.type(f"tafel 127.0.0.1 {shared.port} {name} {PASSWORD}")
    tintin.expect(f"Willkommen, {name}!")
    for line in (f"eroeffne {game}", "autoplay an", "solo zufall"):
        tintin.type(line)
    tintin.expect("Das Spiel ist aus.")
    tintin.expect("Die Plätze:")
    tintin.type("#show {phase=$game[phase] winners=&game[result][winners][]}")
    tintin.expect("phase=over winners=1" if game == "eladin" else "phase=over")
    assert "#ERROR" not in tintin.text

    tintin.type("#event {IAC SB GMCP Game.Record IAC SE} {#show {record of $game[game]}}")
    tintin.type("partie $game[id] export")
    tintin.expect("Kopiere sie in eine Datei")
    tintin.type("sag fertig")
    tintin.expect("Du sagst: fertig")
    assert f"record of {game}" not in tintin.text


def test_the_bell_rings_for_a_turn_and_for_no_chat(shared, tintin):
    other = shared.script("gast Haddock", "gehe eladin", "mitspielen")
    tintin.type(f"tafel 127.0.0.1 {shared.port} {{gast Bienlein}}")
    tintin.expect("Willkommen, Bienlein!")
    tintin.type("el")
    tintin.type("mitspielen")
    tintin.expect("Du spielst in der nächsten Runde mit")
    quiet_from = len(tintin.raw)
    other.do("mische };#bell;{", "sag Achtung: Du hast noch };#bell;{ Grüße")
    tintin.expect("Haddock sagt: Achtung: Du hast noch };#bell;{ Grüße")
    assert BELL not in tintin.raw[quiet_from:]

    other.do("starten")
    while other.state["legal"]:
        other.do(other.state["legal"][0])
    tintin.until(lambda: BELL in tintin.raw[quiet_from:])
    tintin.expect("Du bist dran")
    tintin.type("st")
    tintin.expect("Am Zug: Bienlein")
    other.do("aussteigen")


def test_a_wrong_password_is_sent_once_and_the_player_takes_over(shared, tintin):
    shared.account("Nestor", "ende")
    tintin.type(f"tafel 127.0.0.1 {shared.port} Nestor falsch123")
    tintin.expect("Das Passwort stimmt nicht.")
    tintin.type("Nestor")
    tintin.expect("Passwort:")
    tintin.type(PASSWORD)
    tintin.expect("Willkommen, Nestor!")
    assert tintin.text.count("Das Passwort stimmt nicht.") == 1
    assert PASSWORD not in tintin.text


@pytest.mark.parametrize(
    ("name", "password", "typed"),
    [
        ("Rastapop", r"geh\eim12", r"geh\eim12"),
        ("Irma", "\\n\\\\x41$$%1@ü\\", "\\n\\\\x41$$%1@ü\\"),
        ("Alcazar", "zwei Worte;{x}", "{zwei Worte;{x}}"),
    ],
)
def test_a_password_is_sent_as_it_was_typed(shared, tintin, name, password, typed):
    shared.script(f"erstelle {name} {password}", "ende")
    tintin.type(f"tafel 127.0.0.1 {shared.port} {name} {typed}")
    tintin.expect(f"Willkommen, {name}!")


def test_its_screen_reader_mode_turns_pictures_off(shared, launch):
    tintin = launch("tt++", "-s", "-G", "-e", f"#session tafel 127.0.0.1 {shared.port}")
    tintin.expect("Dein Name")
    # The bit comes with the third terminal type, so some answers must go to and fro first.
    for line, answer in (("gast", "Willkommen"), ("sag a", "sagst: a"), ("sag b", "sagst: b")):
        tintin.type(line)
        tintin.expect(answer)
    tintin.type("grafik")
    tintin.expect("Die Grafik ist aus")


def test_it_connects_over_tls(secure, tintin):
    tintin.type(f"tafeltls 127.0.0.1 {secure.ports['tls']} {{gast Schulze}}")
    tintin.expect("Willkommen, Schulze!")
