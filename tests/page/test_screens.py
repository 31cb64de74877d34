"""Every screen on a light phone and a dark desktop.

TAFELRUNDE_SCREENSHOTS=FOLDER keeps pictures of both and of a phone on its side, light and dark.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.test_learning import answer, lose
from tests.page.visitor import DESKTOP, LANDSCAPE, PHONE
from tests.world import PASSWORD

LONGEST_NAME = "Wolframswilhelma"
SIZES = {"phone": PHONE, "landscape": LANDSCAPE, "desktop": DESKTOP}
BY_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
"""The rules whose verdict depends on size or colours. The markup is the same in all."""


def play_kessel(*scripts):
    """A rated game, so that the lists have entries."""
    for script in scripts:
        script.do("gehe winzig", "mitspielen")
    scripts[0].do("starten")
    while scripts[0].state["phase"] != "over":
        for script in scripts:
            script.do("stand")
            script.do(*script.state["legal"][-1:])
        scripts[0].do("stand")
    for script in scripts:
        script.do("halle")


def house(anna, hall):
    """Stops at each screen, and yields its name."""
    page, friend = anna.page, hall.account(LONGEST_NAME)
    script = hall.account("Anna", f"freund {LONGEST_NAME}")
    for _ in range(4):
        play_kessel(script, friend)
    friend.do("suche druiden fern", "suche eladin fern")
    script.do("suche druiden fern", "suche eladin fern", "halle")
    friend.do("freund anna", "post anna Hallo Anna, // // spielen wir heute Abend eine Runde?")
    friend.do("turnier neu kessel 2 Vereinsabend", "turnier 1 mit", "turnier 1 bot 3")
    friend.do("suche eladin 4 fern", "gehe druiden", "mitspielen", "bot 2")

    anna.open()
    expect(anna.button("Eladin sofort spielen")).to_be_visible()
    yield "entrance"
    anna.link("Zur Bestenliste").click()
    anna.link(LONGEST_NAME).click()
    expect(page.locator(".chart")).to_be_visible()
    yield "public-profile"
    anna.open("#/raum/druiden")
    anna.press("Anmelden")
    page.get_by_label("Name").fill("Anna")
    page.get_by_label("Passwort").fill("falsch")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Das Passwort stimmt nicht")).to_be_visible()
    yield "invited"
    anna.press("Passwort vergessen?")
    expect(anna.button("Code schicken")).to_be_visible()
    yield "forgotten-password"
    anna.press("Schließen")
    page.get_by_label("Passwort", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    anna.press("Mitspielen")
    expect(anna.button("Spiel starten")).to_be_enabled()
    yield "sign-up"
    anna.press("Verlassen")
    expect(page.locator(".thumbnail .drawn-board")).to_have_count(2)
    yield "lobby"
    friend.do("fordere anna zu druiden fern", "turnier 1 einladen anna")
    expect(anna.requests.get_by_role("button", name="Ablehnen")).to_have_count(2)
    yield "requests"
    anna.requests.get_by_role("button", name="Ablehnen").first.click()
    for dialog, opener, ready in (
        ("seek", "Gegner suchen", "Suchen"),
        ("post", "Briefe lesen", "Antworten"),
        ("letter", "Brief schreiben", "Abschicken"),
        ("new-tournament", "Turnier ausrichten", "Ausschreiben"),
    ):
        anna.press(opener)
        expect(anna.button(ready)).to_be_visible()
        yield dialog
        anna.press("Schließen")
    anna.link(LONGEST_NAME).last.click()
    expect(anna.button("Melden")).to_be_visible()
    yield "profile"
    anna.press("Melden")
    yield "report"
    anna.press("Schließen")
    anna.open("#/turnier/1")
    anna.press("Ablehnen")
    expect(anna.button("Mitspielen")).to_be_visible()
    yield "tournament-sign-up"
    anna.open(f"#/forderung/{LONGEST_NAME}")
    expect(anna.button("Fordern")).to_be_visible()
    yield "challenge"
    friend.do("halle", "turnier 1 tisch 2", "turnier 1 pause 0", "turnier 1 start")
    anna.open("#/turnier/1")
    expect(anna.heading("Runde 1 von 2")).to_be_visible()
    yield "tournament"
    while friend.latest["Game.Tournament"]["phase"] != "over":
        friend.send(*friend.state["legal"][-1:] or ["turnier 1"])
        friend.wait_for("Command.Done")
    expect(page.locator(".podium")).to_be_visible()
    yield "podium"
    script.do("turnier neu eladin 3", "turnier 2 bot 2")
    anna.open("#/turnier/2")
    expect(page.get_by_label("Zeit je Runde")).to_be_visible()
    yield "tournament-organiser"
    anna.link("Bestenliste").click()
    expect(anna.heading("Kessel")).to_be_visible()
    yield "leaderboard"
    anna.link("Konto").click()
    expect(page.locator(".chart")).to_be_visible()
    yield "account"
    anna.open("#/raum/nirgends")
    expect(anna.link("Zur Halle")).to_be_visible()
    yield "dead-end"
    anna.link("Zur Halle").click()
    anna.press("Eladin mit Freunden")
    expect(page.locator(".qr[src]")).to_be_visible()
    script.do(f"einladen {LONGEST_NAME}")
    friend.do("ja", "mitspielen", "sage Da bin ich. Spielen wir zu zweit?", "teile anna mit Psst")
    expect(anna.button(f"Entfernen: {LONGEST_NAME}")).to_be_visible()
    yield "private-table"
    anna.open_chat()
    anna.say("Gern!")
    expect(anna.chat).to_contain_text("Gern!")
    yield "chat"
    anna.press("Verlauf")
    yield "log"


def tables(anna, hall):
    page = anna.enter("guest", "Anna").page
    for game, bots, clicks in (("kessel", 1, 1), ("eladin", 3, 40), ("druiden", 4, 8)):
        anna.type(f"spiele {game} {bots}")
        if game != "kessel":
            expect(anna.dialog).to_contain_text("So spielst du")
            yield f"guide-{game}"
            anna.press("Los geht\N{RIGHT SINGLE QUOTATION MARK}s")
        assert not anna.play(most_clicks=clicks)
        targets = page.locator(".el-landing, .me-reach, .text-board")
        while page.evaluate("probes.aim(0)") and not targets.count():
            page.evaluate("window.offered = null")
            anna.play(most_clicks=1)
        yield f"table-{game}"
        anna.press("Tipp")
        if game != "kessel":
            expect(page.locator("button.advised")).to_be_in_viewport()
            yield f"tip-{game}"
        if game == "druiden":
            anna.press("Menü", "Pause")
            expect(anna.button("Fortsetzen")).to_be_visible()
            yield "paused"
            page.get_by_role("button", name="Übersicht").click()
            yield "overview"
            anna.press("Zurück zum Brett", "Fortsetzen")
            assert anna.play()
        else:
            anna.press("Menü")
        if game == "eladin":
            expect(page.get_by_label("Link zum Zuschauen")).to_be_visible()
            yield "menu"
            anna.press("Regeln", "Ausführlich")
            expect(page.get_by_role("heading", name="Schlagen")).to_be_attached()
            yield "rules"
            anna.press("Schließen", "Menü")
        if game != "druiden":
            anna.press("Aufgeben", "Aufgeben")
        expect(anna.board).to_have_attribute("data-phase", "over")
        expect(anna.link("Nachspielen")).to_be_visible()
        if game != "kessel":
            yield f"result-{game}"
            anna.link("Nachspielen").click()
            page.get_by_role("slider").fill("19")
            anna.press("Einen Schritt vor")
            expect(anna.board).to_have_attribute("data-seq", "21")
            yield f"replay-{game}"


def learning(anna, hall):
    page = anna.page
    lose(hall.account("Anna"), "eladin")
    lose(hall.script(f"verbinde Anna {PASSWORD}"), "druiden")
    anna.enter("login", "Anna")
    for number, game in enumerate(("eladin", "druiden"), 1):
        anna.open(f"#/analyse/{number}")
        anna.link("Fehler ansehen").wait_for(timeout=60_000)
        if game == "eladin":
            yield "analysis"
        anna.link("Fehler ansehen").click()
        expect(page.locator("button.advised")).to_be_attached()
        yield f"mistake-{game}"
    anna.press("Alle Züge")
    expect(anna.dialog).to_contain_text("Du setzt")
    yield "moves"
    anna.press("Schließen")
    anna.open("#/raetsel/eladin")
    expect(anna.choices.first).to_be_visible(timeout=60_000)
    yield "puzzle"
    answer(anna)
    yield "puzzle-answered"


@pytest.mark.parametrize("tour", [house, tables, learning])
def test_every_screen_fits_and_satisfies_axe(visit, hall, axe, tour):
    anna = visit(PHONE, newcomer=True)
    folder = os.environ.get("TAFELRUNDE_SCREENSHOTS")
    looks = [("desktop", "dark"), ("phone", "light")]
    pictures = [("desktop", "light"), ("landscape", "light"), ("phone", "dark")] if folder else []
    faults = {}
    for screen in tour(anna, hall):
        for size, scheme in (*pictures, *looks):
            anna.page.set_viewport_size(SIZES[size]["viewport"])
            anna.page.emulate_media(color_scheme=scheme)
            if folder:
                anna.photograph(Path(folder) / f"{screen}-{size}-{scheme}.png")
            found = anna.scrolls_sideways() + anna.quoted_commands()
            if (size, scheme) in looks:
                found += anna.violations(BY_LOOKS if scheme == "dark" else None)
            if found:
                faults[screen, size, scheme] = found
    assert faults == {}
