"""What surrounds the board: clocks, notifications, watching and replays."""

import json
import re
import subprocess
import sys
import time

from playwright.sync_api import expect

from tests.page.visitor import PHONE
from tests.process import ROOT


def amend_states(visitor, amend):
    """Lets a test change each `Game.State` on its way to the page."""

    def relay(page):
        def forward(frame):
            if isinstance(frame, str) and frame.startswith("Game.State "):
                state = json.loads(frame.partition(" ")[2])
                amend(state)
                frame = f"Game.State {json.dumps(state)}"
            page.send(frame)

        page.connect_to_server().on_message(forward)

    visitor.page.route_web_socket("**/ws?*", relay)


def test_clocks_go_by_the_servers_time_and_absences_are_shown(visit):
    anna, paused = visit(PHONE), False
    anna.page.clock.install(time=time.time() - 3600)

    def amend(state):
        deadlines = [time.time() + 200 if seat in state["turn"] else None for seat in range(3)]
        state |= {"clock": {"kind": "standard", "deadlines": deadlines}, "paused": paused}
        for player, flag in zip(state["players"][1:], ("away", "stand_in"), strict=False):
            player[flag] = True

    amend_states(anna, amend)
    anna.open().press("Kessel sofort spielen")
    expect(anna.button("wuerfel")).to_be_visible()
    expect(anna.page.get_by_role("timer")).to_have_text(re.compile(r"^3:[012]\d$"))
    anna.page.clock.fast_forward(60_000)
    expect(anna.page.get_by_role("timer")).to_have_text(re.compile(r"^2:[012]\d$"))
    seats = anna.page.get_by_role("list", name="Am Tisch").get_by_role("listitem")
    expect(seats).to_contain_text(["(du) ist dran", "abwesend", "vertreten"])
    assert anna.scrolls_sideways() == []
    paused = True
    anna.type("stand")
    expect(anna.button("Fortsetzen")).to_be_visible()
    expect(anna.page.get_by_role("timer")).to_have_count(0)


def test_a_notification_comes_only_on_request(visit):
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
    anna.enter("guest", "Anna", "#/konto")
    wish = anna.page.get_by_label("Benachrichtige mich")
    expect(wish).not_to_be_checked()
    wish.check()
    anna.type("spiele kessel")
    body = anna.page.locator("body")
    expect(body).to_have_attribute("data-notified", "Du bist dran: Tisch von Anna")


def test_a_link_leads_a_stranger_to_watch(visit):
    anna = visit().enter("guest", "Anna")
    anna.press("Eladin sofort spielen", "Menü")
    link = anna.page.get_by_label("Link zum Zuschauen").input_value()
    anna.press("Schließen")
    bert = visit(PHONE)
    bert.page.goto(link)
    bert.press("Eintreten")
    expect(bert.page.get_by_text("Du schaust zu.", exact=True)).to_be_visible()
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
    expect(anna.notices).to_have_text("Du spielst in der nächsten Runde mit.")
    bert.do("aussteigen")
    anna.press("Mitspielen", "Bot dazuholen", "Spiel starten")
    expect(anna.button("wuerfel")).to_be_visible()


def test_the_menu_gives_tips_and_sets_the_table(visit):
    anna = visit(PHONE).open()
    anna.press("Kessel sofort spielen")
    expect(anna.button("wuerfel")).to_be_visible()
    anna.press("Menü", "Tipp")
    expect(anna.notices).to_contain_text("Tipp: 'wuerfel'")
    anna.press("Menü", "Langsam")
    expect(anna.notices).to_contain_text("auf 'langsam'")
    anna.press("Menü", "An")
    expect(anna.button("behalte")).to_be_visible()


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
    bert.page.goto(link)
    bert.press("Eintreten")
    expect(bert.board).to_have_attribute("data-seq", "4")
    bert.press("Abspielen")
    expect(bert.board).not_to_have_attribute("data-seq", "4")
    with bert.page.expect_download() as download:
        bert.link("Aufzeichnung herunterladen").click()
    verify = [sys.executable, "server.py", "verify", "--game", "tests.tinygame"]
    subprocess.run([*verify, download.value.path()], cwd=ROOT, check=True, capture_output=True)
