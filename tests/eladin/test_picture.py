"""The board as it is drawn for each viewer."""

import pytest

from tafelrunde.game import SEAT_COLOURS, Picture, Viewer, fold, paint
from tests.eladin.table import (
    HOME,
    PRESENTER,
    lines,
    pictured,
    position,
    random_game,
    viewer,
)

MIDGAME = position((3, -1, 41, -1), (0, 39, -1, -1), (43, 42, 15, 7), (-1, -1, -1, 12), roll=4)


def board(state, seat=0):
    return lines(PRESENTER.board(state, viewer(seat)))


def without_legend(rows):
    return [row[:25].rstrip() for row in rows]


def test_the_opening_is_the_traditional_picture():
    assert without_legend(board(position(HOME, HOME, HOME, HOME))) == [
        "   -----  o o o  -----",
        "  | 1 2 | o = o | E E |",
        "  | 3 4 | o = o | E E |",
        "   -----  o = o  -----",
        "  * o o o o = o o o o o",
        "  o = = = =   = = = = o",
        "  o o o o o = o o o o o",
        "   -----  o = o  -----",
        "  | X X | o = o | Z Z |",
        "  | X X | o = o | Z Z |",
        "   -----  o o o  -----",
    ]


def test_the_legend_begins_in_column_26():
    assert board(MIDGAME) == [
        "   -----  o E E  -----   1-4 Menschen     1 im Ziel  Anna",
        "  |   2 | o = o |     |      37 Felder vor dem Ziel",
        "  |   4 | o = o | E E |  E   Elfen        0 im Ziel  Bert",
        "   -----  o = o  -----       1 und 40 Felder vor dem Ziel",
        "  * o X 1 o = o o o o o  Z   Zwerge       2 im Ziel  Cleo",
        "  o = 3 = =   Z Z = = o      25 und 33 Felder vor dem Ziel",
        "  o o o Z o = o o o o o  X   Exxen        0 im Ziel  Dora",
        "   -----  o = o  -----       28 Felder vor dem Ziel",
        "  | X X | o = o |     |  Am Zug: Anna",
        "  | X   | o = Z |     |  Letzter Wurf: 4 (Anna)",
        "   -----  o o o  -----   * Startfeld, = Ziel, Lauf im Uhrzeigersinn",
    ]


def test_a_narrow_window_has_the_legend_below():
    assert lines(PRESENTER.board(MIDGAME, viewer(width=45))) == [
        *without_legend(board(MIDGAME)),
        "1-4 Anna: 1 im Ziel; noch 37",
        "E   Bert: 0 im Ziel; noch 1, 40",
        "Z   Cleo: 2 im Ziel; noch 25, 33",
        "X   Dora: 0 im Ziel; noch 28",
        "Es spielen Menschen (M), Elfen (E), Zwerge (Z) und Exxen (X).",
        "* Startfeld, = Ziel, Lauf im Uhrzeigersinn",
        "noch: Felder bis ins Ziel",
        "Am Zug: Anna",
        "Letzter Wurf: 4 (Anna)",
    ]


def test_a_window_too_narrow_for_the_board_gets_sentences_and_the_reason():
    why, *rest = PRESENTER.board(MIDGAME, viewer(width=23))
    assert why.startswith("Das Brett braucht 24 Spalten.")
    assert rest == PRESENTER.board(MIDGAME, viewer(graphics=False))


@pytest.mark.parametrize("name", ["Al", "Mmmmmmmmmmmmmmmm", "Ä" + "ü" * 15])
def test_every_picture_is_narrower_than_the_window(name):
    crowded = position((10, 11, 12, 13), HOME, HOME, HOME, roll=5)
    for width in range(20, 90):
        reader = Viewer(0, (name,) * 4, width=width)
        text = [*PRESENTER.board(crowded, reader), *PRESENTER.ask(crowded, reader)]
        pictures = [part for part in (*text, *PRESENTER.rules(reader)) if isinstance(part, Picture)]
        assert len(pictures) == (3 if width >= 24 else 0)
        assert all(len(fold(row)) < width for row in lines(pictures))


def test_the_board_is_turned_for_each_player():
    assert without_legend(board(MIDGAME, seat=1)) == [
        "   -----  o o o  -----",
        "  |     | o = o |     |",
        "  | 3 4 | o = o |     |",
        "   -----  o Z o  -----",
        "  1 o o o o Z o o o Z o",
        "  2 = = = =   = = = = o",
        "  o o o o o = o o o o o",
        "   -----  M = Z  -----",
        "  |   M | X M o | X X |",
        "  |   M | o = o | X   |",
        "   -----  o o o  -----",
    ]


def test_a_spectator_sees_seat_0_top_left_and_letters_only():
    as_letters = str.maketrans("1234", "MMMM")
    expected = [row.translate(as_letters) for row in without_legend(board(MIDGAME))]
    assert without_legend(board(MIDGAME, seat=None)) == expected


def test_a_player_who_left_sees_the_rest():
    rows = board(position(None, HOME, HOME, turn=1))
    assert rows[0] == "   -----  o o o  -----   E   Elfen        0 im Ziel  Bert"


@pytest.mark.parametrize("seed", range(3))
def test_every_picture_of_a_game_reads_back_as_its_position(seed):
    for step in random_game(seed)[::3]:
        read = pictured("\n".join(without_legend(board(step.state))))
        assert read.pieces[0] == step.state.pieces[0]
        assert [sorted(team or ()) for team in read.pieces] == [
            sorted(team or ()) for team in step.state.pieces
        ]


@pytest.mark.parametrize("seat", [0, 3, None])
def test_pieces_and_goals_have_their_seats_colour_for_every_viewer(seat):
    (picture,) = PRESENTER.board(MIDGAME, viewer(seat))
    assert isinstance(picture, Picture)
    assert picture.count(paint(SEAT_COLOURS[1], "E")) == 4
    assert picture.count(paint(SEAT_COLOURS[2], "Z")) == 4
    assert [picture.count(paint(colour, "=")) for colour in SEAT_COLOURS[:4]] == [3, 4, 2, 4]


def test_the_longest_names_fit_even_with_umlauts_spelt_out():
    rows = lines(PRESENTER.board(MIDGAME, Viewer(0, ("Jürgenbürgerkönig"[:16],) * 4)))
    assert max(len(row.replace("ü", "ue").replace("ö", "oe")) for row in rows) <= 79
