"""The picture and its question on a screen of 80 by 24, without colour."""

import re

import pytest

from druiden.text.picture import PLACES
from tafelrunde.game import Picture, Viewer
from tafelrunde.output.charsets import transliterate_picture
from tests.druiden import terminal
from tests.druiden.scene import KIT, PRESENTER, RULES, SUN_POTION, Scene, at_vote, random_game

ROWS_ABOVE_PROMPT = 23
FIELDS = ("b3", "c6", "b9", "c15", "c24", "b17", "c10", "a7")


def with_ghosts(dice, count, hands=("", "fluch")):
    """Seat 0 owns so many ghosts."""
    places = {ghost: f"{field} 0" for ghost, field in zip(KIT.ghosts, FIELDS[:count], strict=False)}
    return Scene(dice, hands, players=5, **places)


def assert_fits(text):
    rows = terminal.rows(text)
    assert len(rows) <= ROWS_ABOVE_PROMPT
    assert max(len(transliterate_picture(row, "ascii")) for row in rows) <= 79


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


def test_a_crowded_question_counts_on_and_names_what_it_leaves_out():
    scene = with_ghosts("(1) (2)", 4)
    assert scene.question().split("\n")[17:] == [
        "Du bist dran: Zieh mit 1 oder 2. Tippe Nummer oder Feld.",
        "  1) Pflanze: Druide mit 2   3) Sonnenzauber: Brigid mit 2",
        "  2) Pflanze: Brigid mit 1   4) Platz: Druide mit 1",
        "Oder 2 Karten nehmen, zuerst: 5) Pflanze  6) Sonne  7) Mond",
        "Oder einen Geist versetzen: 8) Cerridwen  9) Arianrhod  10) Epona  11) Brigid",
        "Weitere Ziele, auch für Cerridwen, Arianrhod und Epona, zeigt 'zuege'.",
    ]
    assert "\nOder einen Geist versetzen: 8) Cerridwen" in scene.type("zuege")


def test_a_hint_that_finds_no_room_comes_later_but_a_die_face_never_waits():
    explained = set()
    crowded = with_ghosts("4 doppelknick", 4).question(explained=explained)
    assert "Doppelknick: beliebig weit" in crowded
    assert "Zahl: genau" not in crowded
    assert "Zahl: genau" in Scene("1 1").question(explained=explained)


def legend(text):
    return [row[54:] for row in text.split("\n")[:17] if row[54:]]


@pytest.mark.parametrize(("seat", "anna"), [(0, ">D1<"), (None, "(D1)")])
def test_the_legend_names_the_owner_of_each_digit(seat, anna):
    reader = Viewer(seat, ("Anna", "Bot-Parzival", "Mmmmmmmmmmmmmmmm", "Jürgen", "Öööööööööö"))
    board = PRESENTER.board(Scene(players=5, lugh="c6 1").view(seat), reader)
    assert_fits(board)
    assert [
        " ".join(row.split()[:2]) for row in legend(terminal.prose(board)) if row[0] in "(> "
    ] == [
        f"{anna} Anna",
        "(D2) Bot-Parzival",
        "Lu2 Lugh",
        "(D3) Mmmmmmmmmmmmmmmm",
        "(D4) Jürgen",
        "(D5) Öööööööö.",
    ]


def test_every_board_is_one_picture_with_each_figure_on_its_field_and_no_label_on_a_line():
    for seed in range(20):
        for state in [step.state for step in random_game(seed, 2 + seed % 4)][::5]:
            seat = (*RULES.turn(state), None)[0]
            (board,) = PRESENTER.board(RULES.view(state, seat), terminal.viewer(seat))
            assert isinstance(board, Picture)
            assert_fits([board])
            rings = [row[:54] for row in terminal.rows([board])]
            assert len(rings) == 17
            drawn = re.sub(r"Platz \d/\d", "", "\n".join(rings))
            assert not re.search(r"[^-\s][-/\\]|[-/\\][^-\s]", drawn), drawn
            for figure in state.figures:
                if figure.at in PLACES:
                    row, column = PLACES[figure.at]
                    assert figure.id[:2].capitalize() in rings[row][column - 2 : column + 3]


def test_the_votes_on_the_platz_are_shown_and_a_potion_is_not():
    places = {"d2": "centre", "epona": "centre 2", "zwergenkoenig": "centre 2"}
    scene = Scene(hands=[SUN_POTION], **places)
    for seat in (0, 1, None):
        assert "Sonne 0, Mond 1, offen 4" in legend(scene.board(seat))
        assert "Stimmen dort: Sonne 0, Mond 1, noch offen 4." in scene.board(seat, graphics=False)
    assert "Sonne 0, Mond 1, offen 1" in legend(scene.remove(1).board())


def test_a_vote_counts_on_the_board_only_once_all_are_shown():
    scene = at_vote(["fluch"]).play("stimme mond")
    assert "Sonne 2, Mond 2, offen 3" in legend(scene.board(1))
    assert "Sonne 2, Mond 5" in legend(scene.play("stimme mond", "stimme mond").board(1))


@pytest.mark.parametrize("width", [20, 45, 79])
def test_a_narrow_window_gets_the_sentences_and_is_told_why_once(width):
    scene, explained = Scene("2 3"), set()
    why = f"Das Brett braucht 80 Spalten, dein Fenster hat {width}."
    assert scene.question(width=width, explained=explained).startswith(why)
    assert why not in scene.question(width=width, explained=explained)
    assert scene.question(width=width) == scene.question(graphics=False)
    sentences, reason = scene.board(width=width).rsplit("\n", 1)
    assert reason.startswith(why)
    assert sentences == scene.board(graphics=False)
    assert scene.type("zuege druide", width=width) == scene.type("zuege druide", graphics=False)
    ended = at_vote().play(*["stimme sonne"] * 3)
    assert ended.told(0, width=width) == ended.told(0, graphics=False)


def test_a_window_of_80_columns_gets_the_board():
    assert Scene("2 3").question(width=80) == Scene("2 3").question()
