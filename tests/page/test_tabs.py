"""One player on several connections."""

import re

from playwright.sync_api import expect

from tests.page.visitor import PHONE
from tests.world import PASSWORD


def test_two_tabs_play_one_game(visit):
    first = visit().enter("signup", "Anna")
    second = first.new_tab()
    first.press("Kessel sofort spielen")
    second.press("wuerfel")
    first.press("behalte")
    expect(second.log).to_contain_text("Du hast jetzt")

    second.press("Menü")
    automatic = second.switch("wenn ich keine Wahl habe")
    expect(automatic).not_to_be_checked()
    first.type("automatik an")
    expect(automatic).to_be_checked()
    automatic.uncheck()
    second.press("Schließen")
    assert second.play()
    expect(first.page.locator(".verdict")).to_be_visible()
    first.link("Halle").click()
    expect(first.heading("Willkommen, Anna")).to_be_visible()
    expect(second.page.locator(".verdict")).to_be_visible()  # it may still be being read
    for tab in (first, second):
        expect(tab.status).to_be_empty()


def test_a_move_that_another_connection_has_made_shows_no_error(visit, hall):
    other = hall.account("Anna", "spiele kessel")
    anna, sent = visit(), []

    def delay_moves(page):
        server = page.connect_to_server()

        def pass_on(line):
            if isinstance(line, bytes) and b"wuerfel" in line:
                other.do("wuerfel")
                sent.append(line)
            server.send(line)

        page.on_message(pass_on)

    anna.page.route_web_socket("**/ws?*", delay_moves)
    anna.enter("login", "Anna").press("wuerfel")
    anna.type("sage fertig")
    expect(anna.spoken).to_contain_text("Du sagst: fertig")
    expect(anna.log.get_by_text("Du würfelst")).to_have_count(1)
    expect(anna.notices).to_be_empty()
    other.send(sent[0].decode().strip())
    refusal = other.wait_for("Command.Done")
    assert refusal["code"] == "stale"
    expect(anna.log).not_to_contain_text(refusal["text"][:20])


def test_an_offer_ends_in_every_tab(visit, hall):
    first = visit(PHONE).enter("signup", "Anna", "#/bestenliste")
    second = first.new_tab("#/bestenliste")
    bert = hall.account("Bert", "fordere anna zu kessel")
    expect(second.button("Annehmen")).to_be_visible()
    bert.do("fordere aus")
    expect(second.requests).to_be_empty()
    second.page.reload()
    expect(second.heading("Kessel")).to_be_visible()
    expect(second.requests).to_be_empty()

    bert.do("eroeffne eladin Berts Runde", "einladen anna")
    expect(first.requests).to_contain_text("Bert lädt dich zu Eladin ein.")
    second.press("Ablehnen")
    expect(first.requests).to_be_empty()


def test_a_tab_that_comes_back_follows_a_walk_that_it_has_missed(visit, hall):
    other = hall.account("Anna", "gehe eladin")
    anna = visit().enter("login", "Anna")
    expect(anna.heading("Eladin-Stube")).to_be_visible()
    anna.type("ende")
    expect(anna.status).to_contain_text("Bis bald!")
    other.do("gehe druiden")
    anna.press("Wieder verbinden")
    expect(anna.heading("Steinkreis")).to_be_visible()
    expect(anna.page).to_have_url(re.compile("druiden$"))


def test_a_sixth_connection_closes_the_page_which_then_waits(visit, hall):
    anna, sockets = visit(), []
    anna.page.clock.install()
    anna.page.on("websocket", lambda socket: sockets.append(socket))
    anna.enter("signup", "Anna")
    others = [hall.script(f"verbinde Anna {PASSWORD}") for _ in range(5)]
    expect(anna.status).to_contain_text("Mehr als 5 Verbindungen")
    anna.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    anna.page.clock.run_for(60_000)
    assert len(sockets) == 1
    anna.press("Wieder verbinden")
    expect(anna.status).to_be_empty()
    others[0].wait_for("Notice", lambda notice: notice["type"] == "disconnected")


def test_a_page_that_comes_back_takes_no_other_device_back_to_its_room(visit, hall):
    desktop, phone, sockets = hall.account("Anna", "gehe eladin"), visit(), []
    phone.page.route_web_socket("**/ws*", lambda ws: sockets.append((ws, ws.connect_to_server())))
    phone.enter("login", "Anna")
    expect(phone.heading("Eladin-Stube")).to_be_visible()
    for end in sockets[0]:
        end.close(code=1012)
    desktop.do("halle")
    expect(phone.heading("Willkommen, Anna")).to_be_visible(timeout=15_000)
    desktop.do("wer")
    assert desktop.latest["Room.Info"]["id"] == "halle"
