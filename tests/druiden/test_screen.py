"""The picture and its question on a screen of 80 by 24, without colour."""

import pytest

from tafelrunde.game import Viewer, fold
from tests.druiden import terminal
from tests.druiden.scene import KIT, PRESENTER, Scene

ROWS_ABOVE_PROMPT = 23
FIELDS = ("b3", "c6", "b9", "c15", "c24", "b17", "c10", "a7")


def with_ghosts(dice, count, hands=("", "fluch")):
    """Seat 0 owns so many ghosts. The fourth stands under the picture, which costs a row."""
    places = {ghost: f"{field} 0" for ghost, field in zip(KIT.ghosts, FIELDS[:count], strict=False)}
    return Scene(dice, hands, players=5, **places)


def assert_fits(text):
    rows = terminal.rows(text)
    assert len(rows) <= ROWS_ABOVE_PROMPT
    assert max(len(fold(row)) for row in rows) <= 79


@pytest.mark.parametrize("count", range(9))
@pytest.mark.parametrize("dice", ["2 3", "4 doppelknick", "gerade 6", "(1) (2)", "(3) (4)"])
def test_the_picture_stays_whole_above_any_roll(dice, count):
    view = with_ghosts(dice, count).view()
    for explained in (None, set()):
        assert_fits(PRESENTER.ask(view, terminal.viewer(explained=explained)))
    assert_fits(PRESENTER.show("zuege", ["druide"], view, terminal.viewer()))


@pytest.mark.parametrize("count", [1, 4, 8])
@pytest.mark.parametrize(
    ("dice", "opener"),
    [("", "zaubere nebel"), ("", "zaubere rueckenwind"), ("(1) (2)", "versetze cerridwen")],
)
def test_the_picture_stays_whole_above_a_spell_or_a_magic_move(dice, opener, count):
    scene = with_ghosts(dice, count, ["nebel rueckenwind"]).play(opener)
    assert_fits(PRESENTER.ask(scene.view(), terminal.viewer()))


def test_a_crowded_question_keeps_its_numbers_and_names_the_figures_left_out():
    scene = with_ghosts("(1) (2)", 4)
    assert scene.question().split("\n")[18:] == [
        "Du bist dran: Zieh mit 1 oder 2. Alle Ziele nennt 'zuege'.",
        "Druide a3 mit 1: 1) Platz a2  | mit 2: 3) Pflanze a1  4) Mond c5  5) Platz a2",
        "Auch Cerridwen, Arianrhod, Epona und Brigid können ziehen: 'zuege cerridwen'.",
        "Oder 2 Karten: 31) Pflanze  32) Sonne  33) Mond  | oder 'versetze <geist>'",
    ]
    assert "\nOder einen Geist versetzen: " in scene.type("zuege")


def test_a_hint_that_finds_no_room_comes_later_but_a_die_face_never_waits():
    explained = set()
    crowded = with_ghosts("4 doppelknick", 4).question(explained=explained)
    assert "Doppelknick: beliebig weit" in crowded
    assert "Eine Nummer wählt" not in crowded
    assert "Eine Nummer wählt" in Scene("1 1").question(explained=explained)


@pytest.mark.parametrize(
    ("seat", "corner"),
    [
        (0, ["D2 Bot-Parzival", "D3 Mmmmmmmmmmmm.", "D4 Jürgen", "D5 Öööö.", "D1 du"]),
        (None, ["D1 Anna", "D2 Bot-Parzival", "D3 Mmmmmmmm.", "D4 Jürgen", "D5 Öö."]),
    ],
)
def test_the_picture_names_the_owner_of_each_digit(seat, corner):
    reader = Viewer(seat, ("Anna", "Bot-Parzival", "Mmmmmmmmmmmmmmmm", "Jürgen", "Öööööööö"))
    rings = terminal.rows(PRESENTER.board(Scene(players=5).view(seat), reader)[-1:])
    assert [" ".join(row.split()[:2]) for row in rings[:5]] == corner
    assert rings[4].index("c23") == 10
