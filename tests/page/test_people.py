"""Chat, profiles, and the cards that wait for an answer."""

import re

from playwright.sync_api import expect

from tests.page.test_screens import play_kessel
from tests.page.visitor import PHONE
from tests.world import PASSWORD


def test_chat_names_its_audience_keeps_rooms_apart_and_survives_a_reload(visit, hall):
    cora = hall.script("gast Cora")
    bert = hall.script("gast Bert", "privattisch kessel")
    key = bert.latest["Room.Invitation"]
    anna = visit().enter("guest", "Anna", f"#/raum/{key['room']}/{key['key']}")
    anna.open_chat()
    audience, field = anna.page.locator(".audience"), anna.page.locator("#say")
    expect(audience).to_have_text("An alle in „Tisch von Bert“: Bert.")
    bert.do("sage Wie ist deine Nummer?")
    expect(anna.chat).to_contain_text(re.compile(r"Bert \d\d:\d\dWie ist deine Nummer"))
    field.fill("0171 123456")

    anna.link("Halle").click()
    expect(audience).to_have_text("An alle in der Halle: Cora.")
    expect(anna.chat).not_to_contain_text("Nummer")
    expect(field).to_have_value("")
    cora.do("sage Hallo Anna")
    expect(anna.chat).to_contain_text("Hallo Anna")
    anna.page.reload()
    expect(anna.chat).to_contain_text("Hallo Anna")
    anna.open(f"#/raum/{key['room']}")
    expect(anna.chat).to_contain_text("Wie ist deine Nummer?")
    expect(field).to_have_value("0171 123456")

    bert.do("teile anna mit Und privat?")
    anna.press("Bert 1")
    expect(audience).to_have_text("Nur Bert liest mit.")
    anna.say("Nur für dich")
    said = bert.wait_for("Comm.Channel.Text", lambda said: said["talker"] == "Anna")
    assert (said["channel"], said["text"]) == ("tell", "Nur für dich")


def test_a_report_typed_into_the_chat_is_not_said(visit, hall):
    anna = visit(PHONE).enter("guest", "Anna")
    bert = hall.script("gast Bert", "sage Du Schnecke")
    anna.press("Chat 1")
    anna.say("melde bert beleidigt mich")
    expect(anna.page.get_by_label("Was ist passiert?")).to_have_value("beleidigt mich")
    anna.press("Melden")
    expect(anna.notices).to_contain_text("Deine Meldung liegt bei der Spielleitung.")
    anna.say("teile bert mit geheim")
    anna.press("Lieber nicht")
    anna.say("melde mich gleich wieder")
    said = bert.wait_for("Comm.Channel.Text", lambda said: said["talker"] == "Anna")
    assert said["text"] == "melde mich gleich wieder"

    anna.chat.get_by_role("link", name="Bert").click()
    anna.press("Ignorieren")
    expect(anna.button("Wieder zuhören")).to_be_visible()
    expect(anna.chat).not_to_contain_text("Schnecke")


def test_lists_profiles_and_results_need_no_login(visit, hall):
    play_kessel(hall.account("Anna"), hall.account("Bert"))
    visitor = visit(PHONE).open("#/bestenliste")
    visitor.link("Bert").click()
    expect(visitor.page.get_by_role("img", name="von 1000 auf")).to_be_visible()
    expect(visitor.button("Fordern")).to_have_count(0)
    visitor.open("#/ergebnis/1")
    expect(visitor.page.locator(".change")).to_have_count(2)
    visitor.press("Anmelden", "Eintreten")
    expect(visitor.link("Konto")).to_be_visible()
    expect(visitor.page.locator(".change")).to_have_count(2)


def test_an_invitation_outlasts_the_page_and_its_refusal_is_heard(visit):
    anna, bert = visit(PHONE).enter("guest", "Anna"), visit().enter("guest", "Bert")
    bert.press("Kessel mit Freunden")
    bert.page.get_by_label("Oder mit Namen").fill("anna")
    bert.press("Einladen")
    expect(anna.requests).to_contain_text("Bert lädt dich zu Kessel ein.")
    anna.page.goto("about:blank")
    anna.open().press("Ablehnen")
    expect(bert.notices).to_have_text("Anna lehnt deine Einladung ab.")
    expect(anna.requests).to_be_empty()

    bert.type("halle", "fordere anna zu kessel")
    anna.press("Ablehnen")
    expect(bert.notices).to_contain_text("hat Anna abgelehnt")


def test_a_rated_game_shows_its_ratings_and_a_rematch_is_asked_for(visit):
    anna, bert = (visit(PHONE).enter("signup", n, "#/raum/winzig") for n in ("Anna", "Bert"))
    anna.press("Mitspielen")
    bert.press("Mitspielen", "Spiel starten")
    expect(anna.board).to_be_visible()
    expect(anna.button("Tipp")).to_be_hidden()
    while not anna.page.locator(".verdict").count():
        for player in (anna, bert):
            player.page.evaluate("[...document.querySelectorAll('[data-choice]')].at(-1)?.click()")
    expect(anna.page.locator(".own .change")).to_contain_text(
        re.compile(r"[+\u2212]\d+Wertung \d+")
    )

    bert.press("Revanche")
    expect(anna.requests).to_contain_text("Bert will eine Revanche.")
    expect(bert.page.get_by_text("fehlt noch das Ja von Anna")).to_be_visible()
    anna.page.reload()
    expect(anna.page.locator(".verdict")).to_be_visible()
    anna.press("Ablehnen")
    expect(bert.notices).to_have_text("Anna lehnt die Revanche ab.")


def test_banners_leave_the_answers_in_view(visit, hall):
    anna = visit(PHONE).enter("signup", "Anna")
    anna.press("Merlins Erben sofort spielen")
    anna.play(most_clicks=2)
    bert = hall.account(
        "Bert", "fordere anna zu kessel fern", "privattisch eladin", "einladen anna"
    )
    bert.do("turnier neu eladin 2", "turnier 1 einladen anna")
    expect(anna.requests.locator(".request")).to_have_count(3)
    anna.play(most_clicks=8)
    anna.page.set_viewport_size({"width": 740, "height": 340})
    anna.play(most_clicks=8)
    assert anna.out_of_view() == []


def test_a_small_board_follows_its_game(visit, hall):
    bert = hall.account("Bert", "suche eladin fern")
    hall.account("Anna", "suche eladin fern", "halle").close()
    anna = visit(PHONE).enter("login", "Anna")
    board = anna.page.locator(".thumbnail [data-seq]")
    expect(board.locator(".drawn-board")).to_be_in_viewport()
    expect(anna.button("Gegner suchen")).to_be_in_viewport()
    other = hall.script("verbinde Anna " + PASSWORD)
    for script in (bert, other):
        script.do("vorschau brett 1")
        if legal := script.latest["Game.Board"]["state"]["legal"]:
            seq = script.latest["Game.Board"]["state"]["seq"]
            script.do(f"@1:{seq} {legal[0]}")
            break
    expect(board).not_to_have_attribute("data-seq", str(seq))
