"""The account's forms, and what keeps a guest from losing a game."""

import json

import asyncssh
import pytest
from playwright.sync_api import expect

from tests.page.visitor import PHONE
from tests.world import PASSWORD


def test_a_new_password_leaves_this_browser_logged_in_and_its_game_running(visit):
    anna = visit(PHONE).enter("signup", "Anna")
    anna.press("Kessel sofort spielen", "wuerfel")
    anna.open("#/konto")
    anna.page.get_by_label("Bisheriges Passwort").fill("falsch")
    anna.page.get_by_label("Neues Passwort").fill("noch geheimer")
    anna.press("Passwort ändern")
    expect(anna.page.get_by_role("main").get_by_text("stimmt nicht.")).to_be_visible()
    anna.page.get_by_label("Bisheriges Passwort").fill(PASSWORD)
    anna.press("Passwort ändern")
    expect(anna.notices).to_have_text("Dein Passwort ist geändert.")
    anna.page.reload()
    anna.link("Tisch").click()
    expect(anna.button("behalte")).to_be_visible()


@pytest.mark.parametrize("sections", [{"ssh": {"port": 0}}])
def test_keys_export_and_deletion(visit, hall):
    anna = visit().enter("signup", "Anna", "#/konto")
    key = asyncssh.generate_private_key("ssh-ed25519", comment="Laptop")
    anna.page.get_by_label(".pub-Datei").fill(key.export_public_key().decode())
    anna.page.get_by_label("Passwort zum Hinzufügen").fill(PASSWORD)
    anna.press("Schlüssel hinzufügen")
    expect(anna.button("Entfernen: Laptop")).to_be_visible()
    with anna.page.expect_download() as download:
        anna.press("Daten herunterladen")
    stored = json.loads(download.value.path().read_text())
    assert [entry["fingerprint"] for entry in stored["keys"]] == [key.get_fingerprint()]
    anna.press("Entfernen: Laptop")
    expect(anna.button("Entfernen: Laptop")).to_be_hidden()

    anna.press("Konto löschen")
    anna.dialog.get_by_label("Dein Passwort").fill(PASSWORD)
    anna.press("Für immer löschen")
    expect(anna.button("Neues Konto")).to_be_visible()
    assert anna.context.request.get(anna.address + "public/profile/anna").status == 403


def test_a_guest_is_warned_before_a_logout_that_would_lose_a_paused_game(visit):
    anna = visit().enter("guest", "Anna")
    older = anna.new_tab()
    older.type("ende")
    anna.press("Kessel sofort spielen", "wuerfel", "Menü", "Pause")
    expect(anna.button("Fortsetzen")).to_be_visible()
    anna.link("Konto").click()
    for tab in (older, anna):
        tab.press("Abmelden")
        expect(tab.dialog).to_contain_text("hat der Gast Anna noch 1 offene Partie")
        tab.press("Lieber nicht")
    anna.press("Abmelden", "Trotzdem abmelden")
    expect(anna.button("Neues Konto")).to_be_visible()


def test_an_entrance_in_a_second_tab_keeps_the_guest_and_their_game(visit):
    first = visit().open()
    second, third = first.context.new_page(), first.context.new_page()
    for tab in (second, third):
        tab.goto(first.address)
        expect(tab.get_by_role("button", name="Neues Konto")).to_be_visible()
    first.press("Kessel sofort spielen", "wuerfel")
    second.get_by_role("button", name="Eladin sofort spielen").click()
    expect(second.get_by_role("button", name="behalte")).to_be_visible()
    for name in ("Als Gast", "Eintreten"):
        third.get_by_role("button", name=name).click()
    expect(third.get_by_role("dialog")).to_contain_text("1 offene Partie")


def test_a_guest_whose_name_is_gone_gets_the_login_form_and_the_reason(visit, hall):
    anna = visit().log_in("guest", "Anna")
    hall.account("Anna").close()
    anna.open()
    expect(anna.page.get_by_text("Dieser Name gehört zu einem Konto")).to_be_visible()
    anna.page.get_by_label("Name").fill("Anna")
    anna.page.get_by_label("Passwort").fill(PASSWORD)
    anna.page.keyboard.press("Enter")
    expect(anna.heading("Willkommen, Anna")).to_be_visible()


def test_a_new_release_is_loaded_once_nobody_is_writing(visit):
    anna = visit()
    anna.page.clock.install()
    anna.enter("guest", "Anna").open_chat()
    anna.page.locator("#say").fill("halb fertig")
    anna.page.evaluate("window.old = true")

    def newer(route):
        route.fulfill(json=route.fetch().json() | {"release": "newer"})

    anna.page.route("**/me", newer, times=1)
    with anna.page.expect_response("**/me"):
        anna.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    anna.page.clock.run_for(5000)
    assert anna.page.evaluate("window.old")
    with anna.page.expect_navigation():
        anna.page.keyboard.press("Enter")
    expect(anna.chat).to_contain_text("halb fertig")
