"""Playing in a real browser, against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.visitor import LANDSCAPE, PHONE

SIZES = pytest.mark.parametrize("size", [PHONE, LANDSCAPE], ids=["phone", "landscape"])


@pytest.fixture
def hall(shared_hall):
    return shared_hall


@SIZES
@pytest.mark.parametrize("title", ["Eladin", "Merlins Erben"])
def test_a_whole_game_by_tapping_with_every_question_in_view(visit, size, title):
    anna = visit(size).open()
    anna.press("Als Gast", "Eintreten", f"{title} mit Freunden", "Bot dazuholen")
    for seats in range(3, 6) if title == "Merlins Erben" else ():
        expect(anna.page.locator(".round-table li:not(.free)")).to_have_count(seats - 1)
        anna.press("Bot dazuholen")
    anna.press("Spiel starten")
    if (size, title) == (LANDSCAPE, "Eladin"):  # most taps are rolls, and the other makes them all
        anna.press("Menü")
        anna.switch("wenn ich keine Wahl habe").check()
        anna.press("Schließen")
    assert anna.play()
    expect(anna.page.locator(".verdict h1")).to_contain_text(re.compile("gewinn"))
    expect(anna.log).to_contain_text("Das Spiel ist aus.")
    assert anna.scrolls_sideways() + anna.quoted_commands() == []
    places = anna.page.get_by_role("list", name="Plätze").inner_text()
    anna.page.reload()
    expect(anna.page.get_by_role("list", name="Plätze")).to_have_text(places, use_inner_text=True)
    anna.press("Revanche")
    expect(anna.board).to_have_attribute("data-phase", "running")


def test_the_first_roll_takes_two_taps_and_no_account(visit):
    anna = visit(PHONE).open()
    anna.button("Eladin sofort spielen").tap()
    die = anna.page.get_by_role("button", name=re.compile("^Würfeln")).first
    expect(die).to_be_in_viewport()
    expect(anna.page).to_have_title(re.compile("^● Du bist dran"))
    die.tap()
    expect(anna.spoken).to_contain_text("Du würfelst")


def test_a_first_game_opens_with_a_guide_and_no_later_one(visit):
    anna = visit(PHONE, newcomer=True).open()
    anna.press("Eladin sofort spielen")
    expect(anna.dialog).to_contain_text("So spielst du Eladin")
    anna.page.keyboard.press("Enter")
    anna.press("Würfeln")
    anna.page.reload()
    anna.press("Menü", "Regeln", "Bedienung")
    expect(anna.page.get_by_role("dialog")).to_contain_text("Drück auf den Würfel.")


def test_a_game_without_a_drawing_has_its_text_board_and_buttons(visit):
    anna = visit().open()
    anna.press("Kessel sofort spielen", "wuerfel")
    expect(anna.choices).to_have_text(["wuerfel", "behalte"])
    expect(anna.page.get_by_role("group", name="Brett")).to_contain_text("hat 0 im Kessel.")
    assert anna.play()
    expect(anna.page).not_to_have_title(re.compile("dran"))
    anna.link("Halle").click()
    anna.press("Kessel sofort spielen")
    expect(anna.choices).to_have_text(["wuerfel"])


def test_a_double_tap_acts_once(visit):
    anna = visit().open()
    anna.press("Kessel sofort spielen")
    anna.button("wuerfel").evaluate("button => { button.click(); button.click(); }")
    expect(anna.button("behalte")).to_be_visible()
    anna.type("sage fertig")
    expect(anna.spoken).to_contain_text("Du sagst: fertig")
    expect(anna.log.get_by_text("Du würfelst")).to_have_count(1)
    expect(anna.notices).to_be_empty()


@pytest.mark.parametrize("label", ["Kessel mit Freunden", "Kessel sofort spielen"])
def test_a_double_tap_opens_one_room_and_shows_no_error(visit, label):
    anna = visit().open()
    anna.press("Als Gast", "Eintreten")
    anna.button(label).evaluate("button => { button.click(); button.click(); }")
    expect(anna.page).to_have_url(re.compile("raum/tisch"))
    anna.type("sage fertig")
    expect(anna.spoken).to_contain_text("Du sagst: fertig")
    expect(anna.log.get_by_text(re.compile(r"Raum tisch\w*:"))).to_have_count(1)
    expect(anna.notices).to_be_empty()


def test_a_game_by_keyboard_alone(visit):
    anna = visit().open()
    expect(anna.button("Kessel sofort spielen")).to_be_visible()
    anna.tab_to("Kessel sofort spielen")
    for _ in range(3):
        anna.tab_to("wuerfel")
        anna.tab_to("behalte")
    anna.tab_to("Nachspielen")
    anna.tab_to("Einen Schritt vor")
    expect(anna.page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", re.compile("^1 von")
    )


def test_a_table_shared_with_a_telnet_player(visit, hall):
    bert = hall.connect()
    bert.send("gast Bert", "gehe eladin", "mitspielen", "automatik an")
    anna = visit(PHONE).enter("guest", "Anna")
    expect(anna.page.get_by_text("Eladin · Bert wartet")).to_be_visible()
    anna.link("Eintreten: Eladin-Stube").click()
    anna.press("Mitspielen")
    anna.page.get_by_label("Du spielst als").select_option("Zwerge")
    bert.until(b"Anna spielt in der naechsten Runde mit (Zwerge)")
    anna.open_chat()
    anna.say("Hallo Bert")
    bert.until(b"Anna sagt: Hallo Bert")
    bert.send("sage Hallo Anna", "starten")
    expect(anna.spoken.get_by_text("Bert sagt: Hallo Anna")).to_be_attached()
    # Each of them is asked again and again; a line out of turn is merely refused.
    while not anna.choices.count():
        bert.send("ziehe 1", "ziehe 2", "ziehe 3", "ziehe 4", "sage weiter")
        bert.until(b"Du sagst: weiter")
    anna.choices.first.click()
    bert.until(b"Anna wuerfelt")
    bert.send("aussteigen")
    expect(anna.page.locator(".verdict")).to_contain_text("Du gewinnst!")


def test_a_reload_or_the_bare_address_leads_back_to_the_seat(visit):
    anna = visit().open()
    anna.press("Kessel sofort spielen", "wuerfel")
    expect(anna.button("behalte")).to_be_visible()
    anna.page.reload()
    expect(anna.button("behalte")).to_be_visible()
    anna.open()
    anna.press("behalte")
    expect(anna.log).to_contain_text("Du hast jetzt")


def test_a_look_at_a_paused_game_does_not_free_from_a_live_one(visit):
    anna = visit().open()
    anna.press("Kessel sofort spielen", "wuerfel", "Menü", "Pause")
    anna.link("Halle").click()
    anna.press("Kessel sofort spielen", "wuerfel")
    anna.link("Halle").click()
    anna.page.get_by_role("link", name="Ansehen: Partie").click()
    expect(anna.button("Fortsetzen")).to_be_visible()
    anna.open("#/raum/druiden").link("Zurück zum Tisch").click()
    expect(anna.button("behalte")).to_be_visible()


def test_a_connection_that_died_in_silence_is_replaced(visit):
    """As after a phone's sleep: the socket looks open, and nothing comes."""
    anna, sockets = visit(PHONE), []
    anna.page.clock.install()
    anna.page.route_web_socket("**/ws?*", lambda page: sockets.append(page.connect_to_server()))
    anna.open().press("Kessel sofort spielen")
    expect(anna.button("wuerfel")).to_be_visible()
    sockets[0].on_message(lambda _: None)
    anna.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    anna.page.clock.fast_forward(10_000)
    expect(anna.log.get_by_text("Willkommen")).to_have_count(2)
    anna.press("wuerfel")
    expect(anna.button("behalte")).to_be_visible()
