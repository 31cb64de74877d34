"""The two drawings on their own: positions set up by hand, shown inside the real page."""

import gzip

import msgspec
import pytest
from playwright.sync_api import expect

import druiden
import eladin
from eladin.events import Rolled
from tafelrunde.game import Viewer
from tests.druiden import scene
from tests.druiden.scene import SUN_POTION, Scene, at_vote, tied
from tests.eladin import table as race
from tests.page.visitor import LANDSCAPE, PHONE
from tests.process import ROOT

NAMES = ("Anna", "<b>Bert</b>", "Wolfgang12345678", "Dora", "Emil")
HANDS = [f"{SUN_POTION} klee-mond nebel rueckenwind raub bann fluch", "klee-mond farn-mond"]
PLACES = {"d1": "b4", "d2": "b6", "lugh": "c6 0", "epona": "b2 1", "brigid": "centre 2"}

_MOUNT = """async (game) => {
    for (const href of ["page/styles/table.css", `games/${game}/board.css`]) {
        const link = Object.assign(document.createElement("link"), {rel: "stylesheet", href});
        await new Promise((onload) => document.head.append(Object.assign(link, {onload})));
    }
    const {create} = await import(new URL(`games/${game}/board.js`, location.href));
    const root = document.createElement("div");
    const headings = ["h1", "h2"].map((tag) => document.createElement(tag));
    for (const heading of headings) Object.assign(heading, {className: "sr-only"}).append("Brett");
    root.className = "drawing fitted";
    root.style.height = `${innerHeight - (innerHeight > innerWidth ? 92 : 8)}px`;
    document.querySelector("main").replaceChildren(...headings, root);
    window.sent = [];
    window.blows = 0;
    const host = {act: (line) => sent.push(line), ask: () => sent.push("?")};
    window.drawing = create(root, {...host, describe() {}, blow: () => blows++});
}"""


@pytest.fixture
def hall(shared_hall):
    return shared_hall


class Desk:
    """A drawing whose host only notes the lines that it is given, and '?' for `ask`."""

    def __init__(self, visitor, game):
        self.visitor, self.page, self.seq = visitor.open(), visitor.page, 0
        source = scene if game == "druiden" else race
        self.rules, self.presenter = source.RULES, source.PRESENTER
        expect(visitor.button("Eladin sofort spielen")).to_be_visible()
        self.page.evaluate(_MOUNT, game)

    def show(self, state, seat=0, events=(), offer=True):
        self.seq += 1
        view, turn = self.rules.view(state, seat), self.rules.turn(state)
        legal = () if seat is None else self.rules.legal(state, seat)
        preview = msgspec.to_builtins(self.presenter.preview(view, legal, Viewer(seat, NAMES)))
        shown = {"seq": self.seq, "you": seat, "turn": turn, "legal": legal, "view": view}
        shown["phase"] = "running" if turn else "over"
        data = [shown, events, offer and preview | {"seq": self.seq, "names": NAMES}]
        self.page.evaluate(
            """(json) => {
                const [state, events, preview] = JSON.parse(json);
                drawing.show(state, events);
                if (preview) drawing.offer(preview);
            }""",
            msgspec.json.encode(data).decode(),
        )
        return self

    def press(self, *names):
        for name in names:
            assert self.visitor.out_of_view() == []
            self.page.locator(".drawn-prompt").get_by_role("button", name=name).first.click()

    def tap_field(self, field):
        self.page.locator(".me-target", has_text=f"{field}: ").locator(".drawn-hit").tap(force=True)

    @property
    def sent(self):
        return self.page.evaluate("sent.splice(0)")


def questions():
    """Each kind of question, the buttons that answer it, and the line that they mean."""

    def played(dice, *lines):
        return Scene(dice, HANDS, **PLACES).play(*lines)

    opening = scene.random_game(0, 3)[0].state
    theft = Scene("1 1", HANDS, morrigan="c17 0").play("ziehe morrigan c18")
    counted = at_vote(["schweigen"]).play("stimme sonne", "stimme mond", "stimme mond")
    return [
        (opening, ["a4"], "setze a4"),
        (played(""), ["Würfeln"], "wuerfel"),
        (played(""), ["Raub", "<b>Bert</b>"], "zaubere raub d2"),
        (played(""), ["Nebel", "Epona", "Dein"], "zaubere nebel d1 epona"),
        (played(""), ["Rückenwind", "Lugh", "c7"], "zaubere rueckenwind lugh c7"),
        (played("gerade 1"), ["Lugh", "Zurück", "Druide", "b5", "Mit 1"], "ziehe d1 b5 1"),
        (played("(1) (3)"), ["versetzen", "Epona", "c2:"], "versetze epona c2"),
        (played("(1) (3)"), ["Zwei Karten", "Mondzauber"], "nimm mond"),
        (played("(1) (3)", "nimm mond"), ["Pflanze"], "nimm pflanze"),
        (played("2 2", "ziehe d1 b6"), ["Nicht tauschen"], "passe"),
        (played("2 2", "ziehe d1 b6", "tausche"), ["Fluch", "Bann"], "gib bann fluch"),
        (theft, ["2 Karten"], "stiehl 2"),
        (played("1 1", "ziehe lugh c7"), ["Taranis"], "beschwoere taranis"),
        (at_vote(HANDS), ["Mondkult"], "stimme mond"),
        (counted, ["Schweigen", "Mond"], "zaubere schweigen mond"),
        (tied(), ["Sonnenkult"], "stimme sonne"),
    ]


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE], ids=["phone", "landscape"])
def test_every_question_of_merlins_erben_has_buttons_and_is_accessible(visit, axe, size):
    desk = Desk(visit(size, color_scheme="dark"), "druiden")
    for index, (position, buttons, line) in enumerate(questions()):
        state = getattr(position, "state", position)
        desk.show(state, desk.rules.turn(state)[0]).press(*buttons)
        assert desk.sent == [line]
        assert desk.visitor.scrolls_sideways() == []
        # axe-core is slow, and these hold every kind of control.
        if index % 4 == 2 and size is PHONE:
            assert desk.visitor.violations() == []
    end = at_vote(HANDS).play("stimme sonne", "stimme mond", "stimme mond", "passe", "passe")
    desk.show(end.state).page.get_by_role("button", name="Übersicht").click()
    expect(desk.page.get_by_role("listitem").filter(has_text="Oberdruide")).to_contain_text(
        "80 PunktePlatz80Geister0"
    )
    assert desk.visitor.violations() == []


def test_targets_are_tapped_on_the_board_and_a_parting_is_confirmed(visit):
    desk = Desk(visit(PHONE), "druiden").show(Scene("1 2", d1="b4", lugh="b5 0").state)
    desk.press("Druide")
    expect(desk.page.locator(".me-tag", has_text="Pflanze").first).to_be_visible()
    desk.tap_field("b5")  # Lugh stands there, so the tap chooses him
    expect(desk.visitor.heading("Wohin zieht Lugh?")).to_be_visible()
    desk.tap_field("b6")
    assert desk.sent == ["ziehe lugh b6"]

    desk.show(Scene("1 2").state).tap_field("a2")
    expect(desk.page.get_by_text("setzt bis zur Abstimmung aus")).to_be_visible()
    assert desk.sent == []
    desk.press("Ja, das will ich")
    assert desk.sent == ["ziehe d1 a2"]


def test_a_changed_hand_asks_for_a_fresh_preview_and_an_old_one_offers_nothing(visit):
    desk = Desk(visit(), "druiden").show(Scene("", HANDS).state, seat=1)
    desk.show(Scene("1 1", HANDS).state, seat=1, offer=False)
    assert desk.sent == []
    desk.show(Scene("1 1", ["", "klee-mond"]).state, seat=1, offer=False)
    assert desk.sent == ["?"]
    desk.show(Scene("", HANDS).state).show(Scene("1 1", HANDS).state, offer=False)
    expect(desk.visitor.choices).to_have_count(0)


def test_a_drawn_card_is_held_up_and_then_marked_as_new(visit):
    table = Scene("1 1", ["farn-sonne"], decks={"pflanze": "klee-mond"}, d1="b4")
    desk = Desk(visit(reduced_motion="no-preference"), "druiden").show(table.state)
    desk.show(table.play("ziehe d1 b5").state, events=table.events)
    expect(desk.page.locator(".me-large-card")).to_contain_text("Klee")
    expect(desk.page.locator(".me-hand .me-card", has_text=" neu")).to_contain_text("Klee")
    expect(desk.page.locator(".me-large-card")).to_have_count(0)


CAPTURE = race.position((9, 20, -1, -1), (2, -1, -1, -1), roll=3)


def test_eladin_by_touch_and_by_keyboard(visit, axe):
    desk = Desk(visit(PHONE), "eladin").show(race.position(race.HOME))
    desk.page.locator(".drawn-board .drawn-roll").tap()
    desk.page.get_by_role("button", name="Würfeln").press("Enter")
    desk.show(CAPTURE)
    expect(desk.page.locator(":focus")).to_contain_text("schlägt dort <b>Bert</b>")
    expect(desk.page.locator(".el-landing.capture")).to_have_count(1)
    assert desk.visitor.violations() == []
    desk.page.keyboard.press("Enter")
    desk.page.locator(".el-movable").last.tap()
    assert desk.sent == ["wuerfel", "wuerfel", "ziehe 1", "ziehe 2"]


@pytest.mark.parametrize("seat", [0, 1])
def test_eladin_is_turned_so_that_the_viewers_house_is_bottom_left(visit, seat):
    desk = Desk(visit(), "eladin").show(CAPTURE, seat)
    board = desk.page.locator(".drawn-board").bounding_box()
    name = desk.page.locator(".el-name", has_text=NAMES[seat]).bounding_box()
    assert name["x"] < board["x"] + board["width"] / 3
    assert name["y"] > board["y"] + board["height"] / 2


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_capture_is_animated_unless_reduced_motion_is_asked_for(visit, motion):
    desk = Desk(visit(reduced_motion=motion), "eladin").show(CAPTURE)
    desk.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...how) {
                sent.push(this.dataset.seat);
                return animate.apply(this, how);
            };
        }"""
    )
    step = race.move(CAPTURE, 1)
    desk.show(step.state, events=step.events)
    expect(desk.visitor.board).to_have_attribute("data-seq", "2")
    assert desk.sent == ([] if motion == "reduce" else ["0", "1"])
    assert desk.page.evaluate("blows") == 1


def test_a_capture_stays_in_sight_until_its_victim_has_had_a_turn(visit):
    desk = Desk(visit(PHONE), "eladin").show(CAPTURE, seat=1)
    step = race.move(CAPTURE, 1)
    news, trails = desk.page.locator(".drawn-news"), desk.page.locator(".drawn-trail")
    desk.show(step.state, seat=1, events=step.events)
    expect(news.locator(".grave")).to_have_text("Anna schlägt deine Figur 1.")
    expect(trails).to_have_count(1)
    # A turn that is played for Bert does not show that he has looked.
    desk.show(CAPTURE, seat=1, events=[Rolled(1, 2, None), Rolled(0, 3, None)])
    desk.show(step.state, seat=1).press("Würfeln")
    desk.show(step.state, seat=1, events=[Rolled(1, 2, None)])
    expect(news).to_contain_text("schlägt deine Figur")
    desk.show(CAPTURE, seat=1, events=[Rolled(0, 3, None)])
    expect(news).to_be_empty()
    expect(trails).to_have_count(0)


def test_a_stolen_card_is_named_to_its_owner(visit):
    table = Scene("", ["raub", "klee-mond"], **PLACES)
    desk = Desk(visit(PHONE), "druiden").show(table.state, seat=1)
    desk.show(table.play("zaubere raub d2").state, seat=1, events=table.events)
    expect(desk.page.locator(".drawn-news .grave").first).to_have_text(
        "Anna nimmt dir Klee (Mond)."
    )


def test_the_board_names_its_ghosts_and_shows_which_die_reaches_a_field(visit):
    desk = Desk(visit(PHONE), "druiden").show(Scene("1 2", d1="b4", lugh="c5 1").state)
    expect(desk.page.locator(".me-tag.name")).to_have_text(["Lugh"])
    for field, pips in (("b5", 1), ("b6", 2)):
        button = desk.page.get_by_role("button", name=f"{field} mit {pips}:")
        expect(button.locator(".drawn-pip")).to_have_count(pips)
    assert desk.page.locator(".me-reach").count() == desk.page.locator(".me-target").count()


def test_a_tip_marks_its_move_on_the_board(visit):
    desk = Desk(visit(PHONE), "druiden").show(Scene("1 2", d1="b4", lugh="c5 0").state)
    desk.page.evaluate("drawing.advise({line: 'ziehe d1 b5', reason: 'Dort wächst etwas.'})")
    expect(desk.page.locator(".me-target.advised title")).to_contain_text("b5: ")
    expect(desk.page.get_by_role("status")).to_have_text("Tipp: Dort wächst etwas.")
    desk.page.locator("button.advised").click()
    assert desk.sent == ["ziehe d1 b5"]


def test_anothers_vote_leaves_a_half_made_one_alone(visit):
    table = at_vote(HANDS, **scene.FOUR_ON_THE_PLATZ, zwergenkoenig="centre 0")
    desk = Desk(visit(PHONE), "druiden").show(table.state)
    desk.press("Mondkult")
    step = desk.rules.act(table.state, 1, "stimme sonne", None)
    desk.show(step.state, events=step.events).press("Sonnenkult")
    assert desk.sent == ["stimme mond sonne"]


def test_the_rows_of_the_vote_add_up_and_lost_plants_are_marked(visit):
    table = at_vote(["fuersprache klee-mond"]).play("stimme sonne", "stimme sonne", "stimme mond")
    desk = Desk(visit(), "druiden").show(table.play("zaubere fuersprache sonne", "passe").state)
    side = desk.page.locator(".me-sides .won")
    expect(side).to_contain_text("Fürsprache von dir +1")
    rows = side.locator("small b").all_inner_texts()
    assert sum(map(int, rows)) == int(side.locator("strong").inner_text())
    expect(desk.page.locator(".me-hand .lapsed")).to_contain_text("verfallen")

    runoff = tied()
    while runoff.state.question:
        runoff.play(desk.rules.legal(runoff.state, desk.rules.turn(runoff.state)[0])[0])
    desk.show(runoff.state)
    expect(desk.visitor.heading("Die Stichwahl")).to_be_visible()
    expect(desk.page.get_by_text("Die erste Wahl endete")).to_be_visible()


@pytest.mark.parametrize("game", [eladin.GAME, druiden.GAME], ids=["eladin", "druiden"])
def test_a_drawing_stays_under_48_kb_compressed(game):
    files = [*game.drawing.iterdir(), *(ROOT / "tafelrunde/page/drawing").iterdir()]
    served = [file for file in files if file.suffix != ".ts"]
    assert sum(len(gzip.compress(file.read_bytes())) for file in served) < 48_000
