"""The entrance, links, chat and the command line."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.visitor import PHONE
from tests.world import PASSWORD

MARKUP = "<img src=x onerror=alert(1)>"
SUBMIT_TWICE = """(input) => {
    const typed = input.value;
    input.form.requestSubmit();
    input.value = typed;
    input.form.requestSubmit();
}"""


def fill_in(visitor, name, password):
    visitor.page.get_by_label("Name", exact=True).fill(name)
    visitor.page.get_by_label("Passwort", exact=True).fill(password)
    visitor.page.keyboard.press("Enter")


def test_signing_up_changing_the_password_and_logging_in(visit):
    anna = visit().open()
    page = anna.page
    anna.press("Neues Konto")
    expect(page.get_by_label("Name")).to_have_attribute("autocomplete", "username")
    expect(page.get_by_label("Passwort")).to_have_attribute("autocomplete", "new-password")
    anna.press("Zeigen")
    expect(page.get_by_label("Passwort")).to_have_attribute("type", "text")
    fill_in(anna, "Jürgen", PASSWORD)
    anna.link("Konto").click()
    page.keyboard.press("/")
    anna.line.fill("passwort")
    anna.line.press("Enter")
    expect(page.get_by_label("Dein Passwort")).to_have_attribute("type", "password")
    anna.link("Bestenliste").click()  # whose commands must not be taken for the password
    for label, answer in [
        ("Dein Passwort", PASSWORD),
        ("Neues Passwort", "noch geheimer"),
        ("Neues Passwort noch einmal", "noch geheimer"),
    ]:
        page.locator(".talk").get_by_label(label, exact=True).fill(answer)
        anna.line.evaluate(SUBMIT_TWICE)
    expect(anna.log).to_contain_text("Dein Passwort ist geändert.")
    expect(anna.log).not_to_contain_text("geheim")
    expect(anna.heading("Kessel")).to_be_visible()
    anna.line.press("ArrowUp")
    expect(anna.line).to_have_value("passwort")

    anna.wait_until("fetch('me').then((r) => r.json()).then((me) => me.name)")
    anna.link("Konto").click()
    anna.press("Abmelden")
    expect(anna.button("Neues Konto")).to_be_visible()
    expect(page.get_by_label("Passwort")).to_have_attribute("autocomplete", "current-password")
    fill_in(anna, "juergen", "noch geheimer")
    expect(anna.heading("Willkommen, Jürgen")).to_be_visible()


def test_a_login_that_has_ended_leads_to_the_entrance(visit):
    anna = visit().enter("guest", "Anna")
    anna.context.request.post(anna.address + "logout")
    anna.press("Wieder verbinden")
    expect(anna.button("Neues Konto")).to_be_visible()


@pytest.mark.parametrize(
    "sections", [{"name": "Burg", "access": {"guests": False, "new_accounts": False}}]
)
def test_the_entrance_offers_only_what_the_operator_allows(visit):
    anna = visit().open()
    expect(anna.heading("Burg")).to_be_visible()
    expect(anna.page.get_by_role("button")).to_have_text(
        ["Anmelden", "Neues Konto", "Zeigen", "Anmelden", "Passwort vergessen?"]
    )
    anna.press("Neues Konto")
    expect(anna.page.get_by_label(re.compile("code", re.IGNORECASE))).to_be_visible()
    anna.open("#/bestenliste")
    expect(anna.page.get_by_text("Drinnen hängt die Bestenliste.")).to_be_visible()


def test_markup_in_names_and_chat_stays_text(visit, hall):
    anna = visit(PHONE).open()
    anna.press("Als Gast")
    anna.page.get_by_label("Name").fill(MARKUP)
    anna.press("Eintreten")
    expect(anna.page.locator(".refusal")).to_contain_text("Name")

    bert = hall.script("gast Bert", f"eroeffne kessel {MARKUP}", "mitspielen")
    anna.enter("guest", "Anna").link(f"Eintreten: {MARKUP}").click()
    expect(anna.heading(MARKUP)).to_be_visible()
    expect(anna.page).to_have_title(f"{MARKUP} – Tafelrunde")  # noqa: RUF001
    bert.do(f"sage {MARKUP}", f":{MARKUP}", f"teile anna mit <b>&amp;</b>{'w' * 200}")
    anna.press("Chat 3")
    anna.say(MARKUP)
    expect(anna.chat.locator("p")).to_have_text([MARKUP, f"Bert {MARKUP}", MARKUP])
    anna.press("Bert 1")
    expect(anna.chat.locator("p")).to_have_text([f"<b>&amp;</b>{'w' * 200}"])
    expect(anna.page.locator("img[src=x], .chat b")).to_have_count(0)
    assert anna.scrolls_sideways() == []


def test_a_table_for_friends_is_private_and_its_host_decides(visit):
    anna = visit(permissions=["clipboard-read", "clipboard-write"]).enter("guest", "Anna")
    anna.press("Kessel mit Freunden")
    field = anna.page.get_by_label("Link zu diesem Tisch")
    link = field.input_value()
    room = link.rpartition("/")[0]
    expect(anna.page.get_by_role("img", name="QR-Code")).to_have_attribute("src", re.compile("svg"))
    anna.press("Kopieren")
    expect(anna.button("Kopiert")).to_be_visible()
    assert anna.page.evaluate("navigator.clipboard.readText()") == link

    bert = visit(PHONE).enter("guest", "Bert")
    bert.page.goto(room)
    expect(bert.page.get_by_role("main")).to_contain_text("Dieser Raum ist privat")
    bert.page.goto(link)
    expect(bert.button("Mitspielen")).to_be_in_viewport()
    bert.press("Mitspielen")
    expect(bert.page).to_have_url(room)
    expect(bert.page.get_by_text("Anna startet das Spiel")).to_be_visible()
    expect(bert.button("Spiel starten")).to_have_count(0)

    anna.press("Entfernen: Bert", "Bert entfernen")
    expect(bert.notices).to_have_text("Anna hat dich ausgeladen.")
    expect(field).not_to_have_value(link)
    bert.page.goto(field.input_value())
    bert.press("Mitspielen")
    bert.link("Bestenliste").click()
    anna.press("Spiel starten")
    expect(bert.board).to_have_attribute("data-phase", "running")


def test_the_sign_up_follows_a_change_of_the_rooms_game(visit):
    anna = visit().enter("guest", "Anna")
    anna.press("Kessel mit Freunden")
    expect(anna.button("Aufstehen")).to_be_visible()
    anna.type("spielart eladin")
    expect(anna.page.get_by_role("main")).to_contain_text("Eladin")
    expect(anna.page.get_by_role("main")).not_to_contain_text("Kessel")


def test_an_invitation_by_name_has_buttons(visit, hall):
    anna = visit(PHONE).enter("guest", "Anna")
    hall.script("gast Bert", "eroeffne eladin Berts Runde", "privat an", "einladen anna")
    anna.link("Hingehen").click()
    expect(anna.heading("Berts Runde")).to_be_visible()


def test_links_that_lead_nowhere_say_so_and_run_no_command(visit):
    anna = visit().enter("guest", "Anna")
    anna.press("Kessel sofort spielen", "wuerfel")
    for fragment, text in [
        ("#/raum/behalte", "Diesen Raum gibt es nicht"),
        ("#/raum/eladin", "Du spielst noch an einem anderen Tisch."),
        ("#/partie/999", "Eine Partie mit dieser Nummer gibt es nicht."),
        ("#/turnier/9", "Ein Turnier mit dieser Nummer gibt es nicht."),
        ("#/raum/x%0Aaussteigen", "Kessel gegen Bot"),
        ("#/raum/%15aussteigen", "Kessel gegen Bot"),
        (f"#/raum/{'%08' * 10}aussteigen", "Kessel gegen Bot"),
        ("#/%E0", "Kessel gegen Bot"),
    ]:
        expect(anna.open(fragment).page.get_by_role("main")).to_contain_text(text)
    anna.link("Ziehen: Partie 1").click()
    expect(anna.button("behalte")).to_be_visible()


def test_the_command_line_walks_and_repeats_and_the_pages_own_commands_stay_silent(visit):
    anna = visit().enter("guest", "Anna")
    expect(anna.link("Eintreten: Steinkreis")).to_be_visible()
    anna.type("!", "wer")
    anna.link("Bestenliste").click()
    expect(anna.heading("Kessel")).to_be_visible()
    anna.type("!", "gehe druiden")
    expect(anna.heading("Steinkreis")).to_be_visible()
    expect(anna.log.locator(".typed")).to_have_text(["wer", "wer", "gehe druiden"])
    expect(anna.log).not_to_contain_text(re.compile("Diese Räume gibt es|Bestenliste für"))
    anna.page.keyboard.press("/")
    anna.line.press("ArrowUp")
    expect(anna.line).to_have_value("gehe druiden")


def test_the_first_load_with_both_boards_is_under_200_kb(visit):
    anna = visit().open()
    anna.press("Eladin sofort spielen")
    expect(anna.choices.first).to_be_visible()
    anna.type("aussteigen", "spiele druiden")
    expect(anna.page.locator("link[href*='druiden']")).to_be_attached()
    expect(anna.choices.first).to_be_visible()
    sizes = anna.page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 200_000
