"""Finding people, games over days, tournaments, and what an account keeps."""

import email.policy
import queue
import re
import socket

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.mail.conftest import code_in
from tests.page.test_hall import MARKUP, fill_in
from tests.page.visitor import PHONE, end_turn
from tests.world import PASSWORD


def test_seeks_and_challenges_lead_to_games_over_days(visit, hall):
    bert = hall.account("Bert")
    anna = visit(PHONE).enter("signup", "Anna")
    expect(anna.button("Gegner suchen")).to_be_in_viewport()
    anna.press("Gegner suchen", "Suchen", "Suche beenden")
    expect(anna.page.get_by_text("Gerade sucht niemand. Mach")).to_be_visible()
    bert.do("suche kessel fern")
    anna.press("Mitspielen: Bert, Kessel, 3 Tage je Zug · 2 Spieler")
    expect(anna.page.get_by_role("timer")).to_have_text("3 Tage")

    anna.open("#/forderung/bert")
    anna.page.get_by_role("combobox", name="Spiel").select_option("Kessel")
    anna.press("Fordern", "Zurückziehen")
    expect(anna.button("Fordern")).to_be_visible()
    bert.do("fordere anna zu kessel fern")
    expect(anna.button("Fordern")).to_be_hidden()
    anna.press("Annehmen")
    expect(anna.board).to_be_visible()
    expect(anna.button("Ja")).to_be_hidden()

    anna.link("Halle").click()
    for game in (1, 2):
        bert.do(f"wechsle {game}")
        end_turn(bert)
    expect(anna.page).to_have_title(re.compile("^● 2 Partien warten auf dich"))
    anna.link("Ziehen: Partie 2").click()
    expect(anna.choices.first).to_be_visible()
    anna.page.reload()
    anna.press("behalte")
    anna.link("Nächste Partie").click()
    expect(anna.page).to_have_url(re.compile("partie1$"))
    expect(anna.button("behalte")).to_be_visible()


def test_a_tournament_from_its_form_to_its_winner(visit):
    anna = visit().enter("signup", "Anna")
    anna.press("Turnier ausrichten")
    form = anna.page.get_by_role("dialog")
    # The first word is also an option of the command. The rest is all the markup a name may hold.
    name = "Finale &amp &#60b&#62"
    form.get_by_label("Name").fill(name)
    form.get_by_role("combobox", name="Spiel").select_option("Kessel")
    form.get_by_label("Runden").select_option("2")
    anna.press("Ausschreiben")
    expect(anna.heading(name)).to_be_visible()
    anna.page.get_by_label("Zeit je Runde").select_option("30 Minuten")
    anna.switch("Nur mit Einladung").check()
    anna.press("Mitspielen", "Aussteigen", "Mitspielen")
    expect(anna.button("Turnier starten")).to_have_count(0)
    anna.press("Bot dazuholen", "Turnier starten")
    expect(anna.board).to_be_visible()
    anna.press("Menü")
    expect(anna.button("Pause")).to_have_count(0)
    anna.link("Turnierstand").click()
    expect(anna.page.get_by_role("definition")).to_contain_text(["30 Minuten", "Nur mit Einladung"])
    expect(anna.button("Turnier abbrechen")).to_be_visible()
    expect(anna.button("Runde abpfeifen")).to_have_count(0)
    anna.link("Zum Tisch: Partie 1").click()
    assert anna.play()
    expect(anna.button("Revanche")).to_be_hidden()
    anna.link("Turnierstand").click()
    expect(anna.page.get_by_text("Runde 1 von 2 ist vorbei. Gleich")).to_be_visible()
    anna.press("Nächste Runde starten")
    assert anna.play()
    anna.link("Turnierstand").click()
    expect(anna.page.get_by_text("Der Sieg geht an")).to_be_visible()
    expect(anna.page.get_by_role("list", name="Die Besten")).to_contain_text("Anna")
    expect(anna.page.locator(".results")).to_have_count(2)
    expect(anna.page.get_by_role("columnheader")).to_contain_text(["Spielstand", "Siege"])


@pytest.fixture
def codes(sections):
    """Named before `hall`, it lets the server send mail, and gives the code from the next one."""
    mails = queue.Queue()

    class Postbox:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            mails.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:  # the controller cannot take port 0
        port = free.getsockname()[1]
    smtp = Controller(Postbox(), hostname="127.0.0.1", port=port)
    smtp.start()
    sections["mail"] = {"host": "127.0.0.1", "port": port, "sender": "spiel@example.org"}
    yield lambda: code_in(mails.get(timeout=15))
    smtp.stop()


def test_friends_post_vacation_mail_and_a_forgotten_password(codes, visit, hall, axe):
    hall.account("Anna").close()
    bert = hall.account("Bert", f"post anna {MARKUP}")
    anna = visit(PHONE).enter("login", "Anna")
    page = anna.page
    page.get_by_label("Name des Freundes").fill("bert")
    anna.press("Eintragen")
    expect(page.locator(".present")).to_contain_text("In der Halle")
    expect(page.get_by_role("main").get_by_text("Du hast 1 neuen Brief.")).to_be_visible()
    anna.press("Briefe lesen")
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    anna.press("Antworten")
    page.get_by_label("Dein Brief").fill("Gern.\n\nende")
    anna.press("Abschicken")
    bert.wait_for("Comm.Channel.Text")
    bert.do("post")
    assert bert.latest["Char.Post"]["letters"][0]["text"] == "Gern.\n\nende"
    anna.link("Bert").first.click()
    anna.press("Kein Freund", "Schließen")
    expect(anna.button("Bert fordern")).to_be_hidden()

    anna.link("Konto").click()
    page.get_by_label("Tage").fill("5")
    anna.press("Urlaub nehmen", "Urlaub beenden")
    expect(page.get_by_role("main")).to_contain_text("Du bist nicht im Urlaub.")
    page.get_by_label("Mail-Adresse").fill("anna@example.org")
    page.get_by_label("Passwort zur Bestätigung").fill(PASSWORD)
    anna.press("Code schicken")
    page.get_by_label("Code aus der Mail").fill(codes())
    assert anna.violations() + anna.scrolls_sideways() == []
    anna.press("Bestätigen")
    expect(page.get_by_text("Deine Mails gehen an anna@example.org.", exact=True)).to_be_visible()

    anna.press("Abmelden", "Passwort vergessen?")
    page.get_by_label("Name deines Kontos").fill("Anna")
    anna.press("Code schicken")
    page.get_by_label("Code aus der Mail").fill(codes())
    page.get_by_role("dialog").get_by_label("Neues Passwort").fill("noch geheimer")
    anna.press("Passwort ändern")
    expect(anna.notices).to_contain_text("Dein Passwort ist geändert.")
    fill_in(anna, "Anna", "noch geheimer")
    expect(anna.heading("Willkommen, Anna")).to_be_visible()


def test_a_guest_makes_an_account_and_shares_a_private_game(visit, hall):
    gerd = visit().enter("guest", "Gerd")
    for line in ("eroeffne kessel", "privat an", "spiele 1", "aussteigen"):
        gerd.type(line)
    gerd.press("Konto anlegen")
    gerd.page.get_by_label("Passwort").fill("kurz")
    gerd.page.keyboard.press("Enter")
    expect(gerd.page.get_by_role("alert").filter(has_text="6 Zeichen")).to_be_visible()
    gerd.page.get_by_label("Passwort").fill(PASSWORD)
    with gerd.page.expect_navigation():
        gerd.page.keyboard.press("Enter")
    gerd.link("Konto").click()
    gerd.link("Partie 1 ansehen").click()
    gerd.press("Teilen")
    link = gerd.page.get_by_label("Link zu dieser Stellung").input_value()
    anna = visit().enter("signup", "Anna", "#/partie/1")
    expect(anna.page.get_by_text("Diese Partie ist privat")).to_be_visible()
    anna.page.goto(link)
    expect(anna.heading("Kessel, Partie 1")).to_be_visible()
