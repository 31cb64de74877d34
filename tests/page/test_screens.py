"""Every screen on a light phone and a dark desktop.

TAFELRUNDE_SCREENSHOTS=FOLDER keeps pictures of both, light and dark.
"""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.page.visitor import DESKTOP, PHONE
from tests.world import PASSWORD

LONGEST_NAME = "Wolframswilhelma"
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


def tour(anna, hall):
    """Stops at each screen, and yields its name."""
    page, friend = anna.page, hall.account(LONGEST_NAME)
    play_kessel(script := hall.account("Anna", f"freund {LONGEST_NAME}"), friend)
    friend.do("suche kessel fern")
    script.do("suche kessel fern", "halle")
    friend.do("freund anna", "post anna Spielen wir heute Abend eine Runde?")
    friend.do("turnier neu eladin 3 finale Vereinsabend", "turnier 1 mit", "turnier 1 bot 5")
    friend.do("suche eladin 4 fern", "gehe druiden", "mitspielen", "bot 2")

    anna.open()
    expect(anna.button("Eladin sofort spielen")).to_be_visible()
    yield "entrance"
    anna.open("#/raum/druiden").page.reload()
    anna.press("Anmelden")
    page.get_by_label("Name").fill("Anna")
    page.get_by_label("Passwort").fill("falsch")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Das Passwort stimmt nicht")).to_be_visible()
    yield "invited"
    anna.press("Passwort vergessen?")
    yield "forgotten-password"
    anna.press("Schließen")
    page.get_by_label("Passwort", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    anna.press("Mitspielen")
    expect(anna.button("Spiel starten")).to_be_enabled()
    yield "sign-up"
    anna.press("Verlassen")
    friend.do("fordere anna zu druiden fern")
    expect(page.get_by_role("cell", name=LONGEST_NAME)).to_be_visible()
    expect(anna.button("Annehmen")).to_be_visible()
    yield "lobby"
    for dialog, opener, ready in (
        ("seek", "Mitspieler suchen", "Suchen"),
        ("post", "Briefe lesen", "Antworten"),
        ("letter", "Brief schreiben", "Abschicken"),
        ("new-tournament", "Turnier ausrichten", "Ausschreiben"),
    ):
        anna.press(opener)
        expect(anna.button(ready)).to_be_visible()
        yield dialog
        anna.press("Schließen")
    anna.press("Ablehnen")
    anna.link(f"{LONGEST_NAME} fordern").click()
    expect(anna.button("Fordern")).to_be_visible()
    yield "challenge"
    anna.open("#/turnier/1")
    expect(anna.button("Mitspielen")).to_be_visible()
    yield "tournament-sign-up"
    friend.do("halle", "turnier 1 start")
    page.reload()
    expect(anna.heading("Tische")).to_be_visible()
    yield "tournament"
    friend.do("turnier 1 abbrechen", "aussteigen")
    anna.link("Bestenliste").click()
    expect(anna.heading("Kessel")).to_be_visible()
    yield "leaderboard"
    anna.link("Konto").click()
    expect(anna.heading("Statistik")).to_be_visible()
    anna.press("Passwort ändern")
    expect(page.get_by_label("Dein Passwort")).to_be_focused()
    yield "account"
    anna.press("Abbrechen")
    anna.open("#/raum/nirgends")
    expect(anna.link("Zur Halle")).to_be_visible()
    yield "dead-end"
    anna.link("Zur Halle").click()
    anna.press("Eladin mit Freunden")
    page.get_by_label("Privat").check()
    friend.do("halle", "eroeffne eladin", "einladen anna", "teile anna mit Kommst du zu mir?")
    expect(anna.button("Ja")).to_be_visible()
    yield "own-room"
    anna.press("Nein")

    for game, clicks in (("kessel", 1), ("eladin", 10), ("druiden", 4)):
        anna.type(f"spiele {game}", "sage Viel Glück!")
        expect(page.get_by_role("heading", level=1)).to_have_class("sr-only")
        anna.play(most_clicks=clicks)
        expect(anna.choices.first).to_be_visible()
        yield f"table-{game}"
        anna.press("Menü")
        if game == "kessel":
            expect(page.get_by_label("Link zum Zuschauen")).to_be_visible()
            yield "menu"
        if game == "eladin":
            anna.press("Regeln")
            expect(page.locator(".prose p").first).to_be_visible()
            yield "rules"
            anna.press("Schließen", "Menü")
        if game == "druiden":
            anna.press("Pause")
            expect(anna.button("Fortsetzen")).to_be_visible()
            yield "paused"
            anna.press("Menü")
        anna.press("Aufgeben", "Aufgeben")
        expect(anna.link("Nachspielen")).to_be_visible()
        if game == "eladin":
            yield "over"
        anna.link("Nachspielen").click()
        page.get_by_role("slider").fill("2")
        expect(anna.board).to_have_attribute("data-seq", "3")
        if game != "kessel":
            yield f"replay-{game}"


def test_every_screen_fits_and_satisfies_axe(visit, hall, axe):
    anna = visit(PHONE)
    folder = os.environ.get("TAFELRUNDE_SCREENSHOTS")
    looks = [("desktop", "dark"), ("phone", "light")]
    if folder:
        looks = [("desktop", "light"), ("phone", "dark"), *looks]
    faults = {}
    for screen in tour(anna, hall):
        for size, scheme in looks:
            anna.page.set_viewport_size((PHONE if size == "phone" else DESKTOP)["viewport"])
            anna.page.emulate_media(color_scheme=scheme)
            if folder:
                anna.photograph(Path(folder) / f"{screen}-{size}-{scheme}.png")
            rules = BY_LOOKS if scheme == "dark" else None
            if found := anna.violations(rules) + anna.scrolls_sideways():
                faults[screen, size, scheme] = found
    assert faults == {}
