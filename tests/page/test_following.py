"""The page learns of changes from data alone: it neither asks again nor reads the text."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.page.conftest import missing
from tests.page.visitor import PHONE, end_turn
from tests.process import ROOT
from tests.world import PASSWORD

ESLINT = ROOT / "tests/page/node_modules/.bin/eslint"


def log_in_without_text(visitor, fragment=""):
    """As Anna, and no text reaches the page. Gives the list of the commands that it sends."""
    commands = []

    def tap(page):
        server = page.connect_to_server()

        def outward(frame):
            if isinstance(frame, bytes):
                commands.append(frame.decode().strip())
            server.send(frame)

        page.on_message(outward)
        server.on_message(lambda frame: isinstance(frame, str) and page.send(frame))

    visitor.page.route_web_socket("**/ws?*", tap)
    visitor.log_in("login", "Anna").open(fragment)
    return commands


def test_the_hall_changes_while_the_page_sends_nothing(visit, hall):
    hall.account("Bert").close()
    hall.account("Anna", "freund bert", "suche kessel fern").close()
    anna = visit()
    anna.page.clock.install()
    commands = log_in_without_text(anna)
    main = anna.page.get_by_role("main")
    friend = main.get_by_role("listitem").filter(has=anna.button("Bert fordern"))
    expect(friend).to_contain_text("Nicht da")
    expect(main).to_contain_text("An der Wand ist noch Platz")
    commands.clear()

    bert = hall.script(f"verbinde Bert {PASSWORD}", "suche eladin 4")
    expect(friend).to_contain_text("In der Halle")
    expect(main).to_contain_text("Bert sucht")
    bert.do("suche aus")
    expect(main).not_to_contain_text("Bert sucht")
    bert.do("turnier neu eladin 2 Vereinsabend", "post anna Hallo", "eroeffne eladin Berts Runde")
    expect(anna.link("Ansehen: Vereinsabend")).to_be_visible()
    expect(main).to_contain_text("Du hast 1 neuen Brief.")
    expect(anna.link("Eintreten: Berts Runde")).to_be_visible()
    expect(friend).to_contain_text("An einem Tisch")
    bert.do("halle", "suche kessel fern")
    end_turn(bert)
    expect(anna.link("Ziehen: Partie 1")).to_be_visible()
    expect(main.locator(".chips li")).to_have_text(["Anna du", "Bert spielt"])
    expect(anna.link("Eintreten: Berts Runde")).to_be_hidden()
    bert.do("aussteigen", "halle", "suche eladin 4")
    expect(anna.heading("Deine Partien")).to_be_hidden()
    expect(main).to_contain_text("Bert sucht")
    bert.close()
    expect(main).to_contain_text("Gerade sucht niemand.", use_inner_text=True)
    expect(friend).to_contain_text("Nicht da")
    expect(main.locator(".chips li")).to_have_text(["Anna du"])
    anna.page.clock.run_for(10_000)
    assert commands == []


def test_a_list_of_one_games_rooms_leaves_the_hall_whole(visit):
    anna = visit().enter("guest", "Anna")
    anna.type("raeume eladin", "sage fertig")
    expect(anna.spoken).to_contain_text("Du sagst: fertig")
    expect(anna.link("Eintreten: Steinkreis")).to_be_visible()


def test_an_onlooker_sees_a_tournament_change(visit, hall):
    hall.account("Anna").close()
    bert = hall.account("Bert", "turnier neu kessel 1")
    anna = visit()
    commands = log_in_without_text(anna, "#/turnier/1")
    expect(anna.page.get_by_text("Noch niemand.")).to_be_visible()
    commands.clear()
    bert.do("turnier 1 mit", "turnier 1 bot")
    expect(anna.page.locator(".roll li")).to_have_count(2)
    bert.do("turnier 1 start")
    expect(anna.link("Zuschauen: Partie 1")).to_be_visible()
    bert.do("aussteigen")
    expect(anna.page.get_by_text("Das Turnier ist zu Ende.")).to_be_visible()
    assert commands == []


def test_a_table_shows_options_and_presence_and_sends_only_moves(visit, hall):
    hall.account("Anna").close()
    bert = hall.account("Bert", "eroeffne kessel", "mitspielen")
    anna = visit()
    commands = log_in_without_text(anna, f"#/raum/{bert.state['room']}")
    anna.press("Mitspielen")
    expect(anna.button("Aufstehen")).to_be_visible()
    commands.clear()
    bert.do("tempo langsam")
    expect(anna.page.get_by_role("definition")).to_contain_text(["Langsam"])
    bert.do("gastgeber anna")
    expect(anna.page.get_by_label("Tempo der Bots")).to_have_value("langsam")
    bert.do("starten")
    end_turn(bert)

    seats = anna.page.get_by_role("list", name="Am Tisch")
    anna.press("wuerfel")
    bert.close()
    expect(seats).to_contain_text("abwesend")
    hall.script(f"verbinde Bert {PASSWORD}")
    expect(seats).not_to_contain_text("abwesend")
    anna.press("behalte")
    expect(anna.choices).to_have_count(0)
    assert [command.split()[-1] for command in commands] == ["vorschau", "wuerfel", "behalte"]


@pytest.mark.parametrize("sections", [{"idle": {"warn_seconds": 1, "kick_seconds": 60}}])
def test_the_idle_warning_stands_above_the_rules_and_no_text_says_what_to_type(visit):
    anna = visit(PHONE).enter("guest", "Anna")
    anna.press("Eladin sofort spielen", "Menü", "Regeln")
    expect(anna.dialog.locator(".alarm")).to_contain_text("sonst bist du aus dem Spiel")
    expect(anna.dialog.locator(".alarm")).to_be_in_viewport()
    anna.press("Zum Brett")
    expect(anna.page.locator(".strips .alarm")).to_be_visible()
    assert anna.out_of_view() == []
    expect(anna.log.locator(".stressed", has_text="Du bist dran").first).to_be_attached()
    expect(anna.page.locator(".speech [aria-live=assertive]")).to_contain_text("Du hast noch")
    expect(anna.log.locator(".urgent")).to_contain_text("Du hast noch")
    expect(anna.log).not_to_contain_text("Tippe")
    anna.press("Würfeln")
    expect(anna.page.locator(".alarm")).to_be_hidden()


@pytest.mark.parametrize("sections", [{"idle": {"disconnect_seconds": 4}}])
def test_a_page_stays_connected_while_it_is_looked_at_or_shows_a_game(visit):
    looking, playing, hidden = (visit().enter("guest", n) for n in ("Anna", "Bert", "Cora"))
    playing.press("Kessel sofort spielen")
    for visitor in (playing, hidden):
        visitor.page.evaluate(
            "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
        )
    expect(hidden.status).to_contain_text("zu lange")
    for visitor in (looking, playing):
        expect(visitor.log.get_by_text("wird die Verbindung getrennt").nth(2)).to_be_attached()
        expect(visitor.status).to_be_empty()
    hidden.page.evaluate(
        "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"
    )
    expect(hidden.status).to_be_empty()


def test_the_linter_refuses_a_module_that_matches_words():
    """`make lint-page` holds every module to this rule."""
    if not ESLINT.exists():
        missing("ESLint is not installed; 'make page-tools' installs it")
    matches = [
        "/^Deine Suche/.test(line)",
        "line.includes(\"'urlaub aus'\")",
        'line.startsWith("Bot-")',
        "line.startsWith(`${line} fordert`)",
        'line === "Du bist dran"',
        "new RegExp(line)",
    ]
    module = "".join(f"export const m{n} = (line) => {m};\n" for n, m in enumerate(matches))
    command = [ESLINT, "--config", "tests/page/eslint.config.js", "--stdin", "--format", "json"]
    report = subprocess.run(command, cwd=ROOT, input=module, text=True, capture_output=True)
    [faults] = [file["messages"] for file in json.loads(report.stdout)]
    assert [fault["line"] for fault in faults] == list(range(1, len(matches) + 1))
