"""The analysis, the replay's aids, exercises and the trainer."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.visitor import LANDSCAPE, PHONE


def lose(script, game):
    """Plays a game against one bot without a thought."""
    script.do("automatik an", f"spiele {game} 1", "tempo sofort", "stand")
    while script.state["phase"] == "running":
        if legal := script.state["legal"]:
            script.send(f"@{script.state['id']}:{script.state['seq']} {legal[0]}")
        script.wait_for("Game.State")
    script.close()


@pytest.mark.parametrize("game", ["eladin", "druiden"])
def test_from_the_result_through_the_analysis_to_practice(visit, hall, game):
    lose(hall.account("Anna"), game)
    anna = visit(PHONE).enter("login", "Anna", "#/ergebnis/1")
    page = anna.page
    anna.link("Analyse").click()
    expect(page.get_by_role("img", name="Die Siegchancen")).to_be_in_viewport(timeout=60_000)
    page.get_by_role("link", name="Am Brett zeigen").last.click()
    expect(page.locator(".narration")).to_contain_text(re.compile("Dein Zug: .* Besser: "))
    expect(page.locator("button.advised")).to_be_attached()
    box, step = (
        page.locator(".drawn-board").bounding_box(),
        page.get_by_role("slider").input_value(),
    )

    page.keyboard.press("ArrowRight")
    expect(anna.board).to_have_attribute("data-seq", str(int(step) + 2))
    expect(page.locator(".advised")).to_have_count(0)
    page.keyboard.press("Home")
    expect(anna.board).to_have_attribute("data-seq", "1")
    anna.press("Alle Züge")
    anna.switch("Nur meine Züge").check()
    anna.dialog.get_by_role("listitem").nth(1).click()
    expect(anna.board).not_to_have_attribute("data-seq", "1")
    assert page.locator(".drawn-board").bounding_box() == box
    anna.press("Nächster Fehler")
    expect(page.locator(".narration")).to_contain_text("Besser: ")

    anna.open("#/ueben/1")
    expect(page.get_by_role("heading", name="Übung 1 von")).to_be_visible()
    answer(anna)
    anna.press("Nächste Aufgabe")
    expect(page.locator(".outcome")).to_be_empty()
    anna.open("#/profil/Anna")
    expect(page.get_by_text("In einer analysierten Partie")).to_be_visible()


def answer(visitor):
    expect(visitor.choices.first).to_be_visible(timeout=60_000)
    outcome = visitor.page.locator(".outcome p")
    while not visitor.page.locator(".exercise[data-answered]").count():
        visitor.play(most_clicks=1)
    expect(outcome).to_contain_text(re.compile("Richtig|Gut|Leider nicht"))
    expect(outcome).to_be_in_viewport()


@pytest.mark.parametrize(("title", "size"), [("Eladin", PHONE), ("Merlins Erben", LANDSCAPE)])
def test_the_puzzle_of_the_day(visit, title, size):
    anna = visit(size).enter("signup", "Anna")
    anna.link(f"Rätsel: {title}").click()
    answer(anna)
    expect(anna.page.get_by_text("Die erste Antwort zählt. Deine Serie: ")).to_be_visible()
    expect(anna.page.locator("button.advised")).to_be_attached()


def test_at_an_unrated_table_there_are_tips_and_the_trainer(visit, hall):
    anna = visit(PHONE).enter("signup", "Anna", "#/raum/druiden")
    anna.press("Mitspielen")
    anna.page.get_by_label("Wertung").select_option("aus")
    expect(anna.log).to_contain_text("ungewertet")
    bert = hall.account("Bert", "gehe druiden", "mitspielen")
    anna.press("Bot dazuholen")
    expect(anna.page.locator(".round-table li:not(.free)")).to_have_count(3)
    anna.press("Spiel starten")
    expect(anna.button("Tipp")).to_be_visible()
    bert.do("aussteigen")
    anna.press("Menü")
    anna.switch("Trainer").check()
    anna.press("Sofort", "Schließen")
    while not anna.log.get_by_text("Trainer: Dein Zug").count():
        assert not anna.play(most_clicks=3)
    expect(anna.notices).to_contain_text("Besser: ")
