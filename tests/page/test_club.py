"""A members-only club on a phone: its texts, an invitation, a moderator and a dated tournament."""

import pytest
from playwright.sync_api import expect

from tafelrunde.console import client
from tests.page.visitor import PHONE
from tests.world import PASSWORD


@pytest.fixture
def sections(tmp_path):
    texts = {kind: str(tmp_path / f"{kind}.txt") for kind in ("imprint", "privacy", "news")}
    for kind in texts:
        (tmp_path / f"{kind}.txt").write_text(f"<b>{kind}</b>\nZeile zwei")
    access = {"guests": False, "new_accounts": False}
    return {"texts": texts, "contact": "vorstand@example.org", "access": access}


def test_an_invited_member_moderates_and_dates_a_tournament(visit, hall):
    def admin(*words, password=None):
        return client.ask(hall.folder / "data", list(words), password).data

    (code,) = admin("invite")["codes"]
    mia = visit(PHONE).open(f"#/einlass/{code}")
    page = mia.page
    with mia.context.expect_page() as opened:
        mia.link("Impressum").click()
    expect(opened.value.get_by_text("<b>imprint</b>")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Mia")
    page.get_by_label("Passwort", exact=True).fill(PASSWORD)
    mia.press("Konto anlegen")
    expect(page.get_by_role("main").get_by_text("<b>news</b>")).to_be_visible()
    mia.press("Gelesen")
    expect(mia.link("Datenschutz")).to_be_attached()

    admin("moderator", "mia", "on")
    for name in ("Anna", "Bert"):
        admin("create", name, password=PASSWORD)
    anna, bert = (hall.script(f"verbinde {name} {PASSWORD}") for name in ("Anna", "Bert"))
    bert.do("rede anna du Wurst")
    anna.do("melde bert beleidigt mich")
    expect(page.get_by_role("main").get_by_text("du Wurst")).to_be_visible()
    mia.press("Eingreifen")
    page.get_by_role("dialog").get_by_role("button", name="Eingreifen").click()
    expect(page.get_by_text("Bert ist stumm")).to_be_visible()
    mia.press("Erledigt", "Aufheben")
    expect(page.get_by_text("Bert ist stumm")).to_be_hidden()

    mia.type("turnier neu eladin 2 Cup")
    page.get_by_role("link", name="„Cup“").wait_for(state="attached")
    mia.open("#/turnier/1").press("Termin festlegen")
    page.get_by_label("Tag und Uhrzeit").fill(
        page.evaluate("new Date(Date.now() + 864e6).toISOString().slice(0, 16)")
    )
    mia.press("Festlegen")
    with page.expect_download() as download:
        mia.link("In den Kalender").click()
    assert "SUMMARY:Cup" in download.value.path().read_text()

    mia.open("#/konto").page.get_by_label("Eine Zeile über dich").fill("Hallo <i>")
    mia.press("Zeile speichern")
    expect(page.get_by_role("alert").get_by_text("Hallo <i>")).to_be_visible()
    admin("shutdown", "1h", "Umzug")
    expect(mia.open("#/").page.get_by_role("main").get_by_text("Grund: Umzug")).to_be_visible()
