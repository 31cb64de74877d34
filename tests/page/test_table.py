"""What surrounds the board: clocks, notifications, watching and replays."""

import re
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.page.visitor import PHONE, end_turn
from tests.process import ROOT


def test_options_clocks_and_absences(visit, hall):
    anna = visit(PHONE)
    anna.page.clock.install(time=time.time() - 3600)
    anna.enter("guest", "Anna", "#/raum/winzig").press("Mitspielen")
    anna.page.get_by_label("Zeit je Zug").select_option("10 Minuten")
    anna.page.get_by_label("Wer wegbleibt").select_option("Bot spielt weiter")
    expect(anna.log).to_contain_text("Vertretung an")
    bert = hall.script("gast Bert", "gehe winzig", "mitspielen")
    anna.page.get_by_label("Gastgeber").select_option("Bert")
    expect(anna.page.get_by_role("definition")).to_contain_text(["10 Minuten", "Bot spielt weiter"])
    bert.do("starten")
    timer = anna.page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^(10:0|9:[45])\d$"))
    anna.page.clock.set_system_time(time.time() + 7200)  # the device's clock is set anew
    anna.page.clock.run_for(6000)
    expect(timer).to_have_text(re.compile(r"^(10:0|9:[345])\d$"))

    seats = anna.page.get_by_role("list", name="Am Tisch")
    code = bert.latest["Char.Guest"]["code"]
    bert.close()
    expect(seats).to_contain_text("abwesend")
    bert = hall.script(f"gast Bert {code}")
    expect(seats).not_to_contain_text("abwesend")
    assert anna.scrolls_sideways() == []


@pytest.mark.parametrize(
    "sections", [{"idle": {"warn_seconds": 1, "kick_seconds": 2}, "bots": {"delay_seconds": 30}}]
)
def test_a_seat_is_taken_back_from_the_stand_in_in_a_series(visit, hall):
    anna = visit().enter("signup", "Anna", "#/raum/winzig")
    anna.press("Mitspielen")
    anna.page.get_by_label("Serie").select_option("2 Partien")
    expect(anna.log).to_contain_text("Serie über 2 Partien")
    end_turn(hall.script("gast Bert", "gehe winzig", "mitspielen", "starten"))
    expect(anna.page.get_by_role("list", name="Am Tisch")).to_contain_text("vertreten")
    anna.press("Selbst weiterspielen")
    expect(anna.button("Selbst weiterspielen")).to_be_hidden()
    anna.press("Menü")
    anna.link("Turnierstand").click()
    anna.link("Zum Tisch: Partie 1").click()
    expect(anna.board).to_have_attribute("data-phase", "running")


def test_a_pause_frees_the_player_and_a_reload_finds_the_game(visit, hall):
    bert = hall.script("gast Bert", "gehe winzig", "mitspielen")
    anna = visit(PHONE).enter("guest", "Anna", "#/raum/winzig")
    anna.press("Mitspielen")
    anna.open_chat()
    bert.wait_for("Game.State", lambda state: len(state["players"]) == 2)
    bert.do("starten")
    expect(anna.board).to_be_visible()
    bert.do("pause")
    expect(anna.requests).to_contain_text("Bert bittet um eine Pause.")
    anna.page.reload()
    anna.press("Ablehnen")
    assert bert.wait_for("Game.Event", lambda event: event["type"] == "pause_declined")
    expect(anna.requests).to_be_empty()
    bert.do("pause")
    anna.press("Einverstanden")
    expect(anna.button("Fortsetzen")).to_be_visible()
    expect(anna.choices).to_have_count(0)
    expect(anna.page.get_by_role("timer")).to_have_count(0)
    anna.page.reload()
    expect(anna.button("Fortsetzen")).to_be_visible()
    anna.link("Halle").click()
    expect(anna.link("Tisch")).to_be_hidden()
    anna.link("Ansehen: Partie 1").click()
    anna.press("Fortsetzen")
    expect(anna.page.get_by_role("timer")).to_have_text("3 Tage")
    expect(anna.page.get_by_text("Noch nicht bereit: Bert. Die Uhr")).to_be_visible()
    bert.do("fortsetzen")
    expect(anna.page.get_by_role("timer")).to_have_text(re.compile(r"^\d+:\d\d$"))

    address = anna.page.url
    anna.page.goto("about:blank")  # the phone sleeps
    bert.do("aussteigen")
    anna.page.go_back()
    expect(anna.page).not_to_have_url(address)
    expect(anna.heading("Du gewinnst!")).to_be_visible()


def test_a_notification_comes_only_on_request(visit, hall):
    anna = visit()
    # Chromium's headless shell denies notifications, whatever is granted.
    anna.page.add_init_script("""
        Object.defineProperty(Notification, "permission", {value: "granted"});
        Notification.requestPermission = async () => "granted";
        ServiceWorkerRegistration.prototype.getNotifications = async () => [];
        document.hasFocus = () => false;
        ServiceWorkerRegistration.prototype.showNotification = async (title, {body}) => {
            document.body.dataset.notified = `${title}: ${body}`;
        };""")
    anna.enter("signup", "Anna", "#/konto")
    wish = anna.page.get_by_label("Benachrichtigungen auf diesem Gerät")
    expect(wish).not_to_be_checked()
    wish.check()
    expect(anna.page.get_by_text("Dein Browser erreicht keinen Push-Dienst.")).to_be_visible()
    body = anna.page.locator("body")
    anna.type("suche kessel fern")
    expect(anna.log).to_contain_text("Du suchst")
    end_turn(hall.account("Bert", "suche kessel fern"))
    expect(body).to_have_attribute("data-notified", "1 Partie wartet auf dich: Kessel gegen Bert")
    anna.type("spiele kessel")
    expect(body).to_have_attribute("data-notified", "Du bist dran: Tisch von Anna")


def test_a_link_leads_a_stranger_to_watch(visit):
    anna = visit().enter("guest", "Anna")
    anna.press("Eladin sofort spielen", "Menü")
    link = anna.page.get_by_label("Link zum Zuschauen").input_value()
    anna.press("Schließen")
    bert = visit(PHONE)
    bert.page.goto(link)
    bert.press("Eintreten")
    expect(bert.page.get_by_role("main").get_by_text("Du schaust zu.", exact=True)).to_be_visible()
    anna.choices.first.click()
    expect(bert.spoken).to_contain_text("Anna würfelt")
    expect(bert.choices).to_have_count(0)
    bert.link("Halle").click()
    expect(bert.link("Zuschauen: Tisch von Anna")).to_be_visible()
    expect(anna.log).to_contain_text("geht hinaus.")


def test_an_onlooker_who_signs_up_gets_the_next_game(visit, hall):
    bert = hall.script("gast Bert", "gehe winzig", "mitspielen", "bot", "starten")
    anna = visit().enter("guest", "Anna", "#/raum/winzig")
    anna.press("Danach mitspielen")
    expect(anna.page.locator(".banner")).to_contain_text("Du spielst in der nächsten Runde mit.")
    bert.do("aussteigen")
    anna.press("Mitspielen", "Bot dazuholen", "Spiel starten")
    expect(anna.button("wuerfel")).to_be_visible()


def test_the_menu_gives_tips_and_sets_the_table(visit):
    anna = visit(PHONE).open()
    anna.press("Kessel sofort spielen")
    expect(anna.button("wuerfel")).to_be_visible()
    anna.press("Tipp")
    expect(anna.notices).to_contain_text("Tipp: wuerfel.")
    anna.press("Menü", "Langsam")
    anna.switch("Töne").uncheck()
    anna.switch("wenn ich keine Wahl habe").check()
    anna.press("Schließen")
    expect(anna.button("behalte")).to_be_visible()
    anna.page.reload()
    anna.press("Menü")
    expect(anna.button("Langsam")).to_have_attribute("aria-pressed", "true")
    expect(anna.switch("Töne")).not_to_be_checked()


def test_a_turn_rings_unless_the_sounds_are_off(visit):
    anna = visit()
    anna.page.add_init_script("""
        window.tones = 0;
        OscillatorNode.prototype.start = () => tones++;
        OscillatorNode.prototype.stop = () => {};
        Object.defineProperty(BaseAudioContext.prototype, "state", {value: "running"});""")
    anna.page.clock.install()
    anna.open().press("Kessel sofort spielen")
    anna.wait_until("tones > 0")
    anna.press("Menü")
    anna.switch("Töne").uncheck()
    anna.press("Aufgeben", "Aufgeben")
    anna.page.clock.run_for(1000)
    anna.page.evaluate("tones = 0")
    anna.press("Revanche")
    expect(anna.button("wuerfel")).to_be_visible()
    anna.page.clock.run_for(1000)
    assert anna.page.evaluate("tones") == 0


def test_a_replay_has_a_slider_a_link_and_a_record_that_verifies(visit):
    anna = visit().enter("signup", "Anna")
    anna.press("Kessel sofort spielen")
    assert anna.play()
    anna.link("Konto").click()
    anna.link("Partie 1 ansehen").click()
    anna.page.get_by_role("slider").press("End")
    expect(anna.page.locator(".narration")).to_contain_text("Das Spiel ist aus.")
    anna.page.get_by_role("slider").fill("2")
    anna.press("Einen Schritt vor")
    expect(anna.board).to_have_attribute("data-seq", "4")
    anna.press("Teilen")
    link = anna.page.get_by_label("Link zu dieser Stellung").input_value()
    assert link == anna.page.url == f"{anna.address}#/partie/1/3"

    bert = visit(PHONE)
    bert.page.goto(link)  # without a login
    expect(bert.board).to_have_attribute("data-seq", "4")
    bert.press("Abspielen")
    expect(bert.board).not_to_have_attribute("data-seq", "4")
    bert.press("Teilen")
    with bert.page.expect_download() as download:
        bert.link("Aufzeichnung herunterladen").click()
    verify = [sys.executable, "server.py", "verify", "--game", "tests.tinygame"]
    subprocess.run([*verify, download.value.path()], cwd=ROOT, check=True, capture_output=True)


@pytest.mark.parametrize(("route", "how"), [("guest", signal.SIGKILL), ("signup", signal.SIGTERM)])
def test_a_restart_in_mid_game_leads_back_to_the_seat(visit, hall, route, how):
    anna = visit(PHONE).enter(route, "Anna")
    anna.press("Kessel sofort spielen", "wuerfel")
    expect(anna.button("behalte")).to_be_visible()
    seq = anna.board.get_attribute("data-seq")
    hall.configure(web={"port": hall.ports["web"]})
    hall.stop(how)
    expect(anna.status).to_contain_text("Die Seite versucht es weiter")
    hall.start()
    expect(anna.status).to_be_empty()
    expect(anna.board).to_have_attribute("data-seq", seq)
    assert anna.play()
