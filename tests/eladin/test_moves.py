"""The rules and rulings on which piece may move, and what a move does."""

import pytest

from eladin.events import Captured, Moved, NoMove, Rolled
from tests.eladin.table import HOME, legal, move, pictured, position, refusal, roll


def test_a_piece_moves_clockwise_by_the_roll():
    step = move(position((3, 20, -1, -1), roll=4), 1)
    assert step.state.pieces[0] == (7, 20, -1, -1)
    assert list(step.events) == [Moved(0, 1, 3, 7)]


@pytest.mark.parametrize("value", [1, 2, 3, 4, 5])
def test_only_a_six_opens_the_house(value):
    assert refusal(position((10, -1, -1, -1), roll=value), 2) == "needs_six"


def test_a_six_may_bring_any_piece_out_and_need_not():
    state = position((10, -1, -1, -1), roll=6)
    assert legal(state) == ["ziehe 1", "ziehe 2", "ziehe 3", "ziehe 4"]
    assert move(state, 3).state.pieces[0] == (10, -1, 0, -1)
    assert move(state, 1).state.pieces[0] == (16, -1, -1, -1)


def test_a_piece_from_the_house_captures_on_the_start_field():
    state = pictured(
        """
         -----  o o o  -----
        | 1 2 | o = o | E E |
        | 3 4 | o = o | E   |
         -----  o = o  -----
        E o o o o = o o o o o
        o = = = =   = = = = o
        o o o o o = o o o o o
         -----  o = o  -----
        |     | o = o |     |
        |     | o = o |     |
         -----  o o o  -----
        """,
        roll=6,
    )
    step = move(state, 2)
    assert step.state.pieces[:2] == ((-1, 0, -1, -1), HOME)
    assert list(step.events) == [Moved(0, 2, -1, 0), Captured(0, 1, 1, 30)]


def test_the_start_field_is_cleared_first_while_pieces_wait():
    state = position((0, 12, -1, 41), roll=6)
    assert legal(state) == ["ziehe 1"]
    assert refusal(state, 2) == "clear_start"
    assert refusal(state, 3) == "start_occupied"


def test_with_an_empty_house_the_start_field_may_stay_occupied():
    assert legal(position((0, 12, 20, 43), roll=2)) == ["ziehe 1", "ziehe 2", "ziehe 3"]


def test_no_move_if_the_piece_on_the_start_field_is_blocked():
    step = roll(position((0, 3, -1, -1)), 3)
    obstacles = ("own_piece", "clear_start", "needs_six", "needs_six")
    assert list(step.events) == [Rolled(0, 3), NoMove(0, 3, (0, 3, -1, -1), obstacles)]
    assert step.state.turn == 2


def test_no_piece_lands_on_an_own_one():
    assert refusal(position((5, 9, -1, -1), roll=4), 1) == "own_piece"
    assert refusal(position((38, 41, -1, -1), roll=3), 1) == "own_piece"


CROWDED = """
     -----  o o E  -----
    |     | 2 = o | E E |
    |   4 | Z = o | E   |
     -----  3 = o  -----
    * o o o 1 = o o o o o
    o = = = =   = = = = o
    o o o o o = o o o o o
     -----  o = o  -----
    |     | o = o | Z Z |
    |     | o = o | Z   |
     -----  o o o  -----
"""


def test_pieces_on_the_track_block_nobody():
    step = move(pictured(CROWDED, roll=4), 1)
    assert step.state.pieces == ((8, 7, 5, -1), (0, -1, -1, -1), (26, -1, -1, -1), None)


def test_capturing_sends_the_piece_to_its_house():
    step = move(pictured(CROWDED, roll=2), 1)
    assert step.state.pieces[2] == HOME
    assert step.events[-1] == Captured(0, victim=2, piece=1, origin=26)


def test_capturing_is_not_compulsory():
    assert legal(pictured(CROWDED, roll=2)) == ["ziehe 1", "ziehe 2"]


def test_a_piece_is_not_safe_on_its_own_start_field():
    assert move(pictured(CROWDED, roll=3), 2).state.pieces[1] == HOME


def test_after_one_round_a_piece_turns_into_the_goal_and_captures_nothing_there():
    state = position((38, -1, -1, -1), (31, 41, -1, -1), roll=3)
    assert move(state, 1).state.pieces[:2] == ((41, -1, -1, -1), (31, 41, -1, -1))


@pytest.mark.parametrize(("origin", "value"), [(39, 5), (38, 6), (41, 3), (43, 1)])
def test_the_goal_needs_the_exact_count(origin, value):
    assert refusal(position((origin, 10, -1, -1), roll=value), 1) == "overshoots_goal"


SOURCE_EXAMPLE = """
     -----  o o o  -----
    |     | o = o | E E |
    |   4 | o = o | E E |
     -----  o = o  -----
    * o 1 o o = o o o o o
    o 3 2 = =   = = = = o
    o o o o o = o o o o o
     -----  o = o  -----
    |     | o = o |     |
    |     | o = o |     |
     -----  o o o  -----
"""


def test_a_jump_in_the_goal_must_reach_the_deepest_free_field():
    assert refusal(pictured(SOURCE_EXAMPLE, roll=2), 3) == "jumps_in_goal"
    assert move(pictured(SOURCE_EXAMPLE, roll=3), 3).state.pieces[0] == (2, 41, 43, -1)


@pytest.mark.parametrize(
    ("in_goal", "reachable"),
    [
        ((), [40, 41, 42, 43]),
        ((40,), [43]),
        ((41,), [40, 43]),
        ((43,), [40, 41, 42]),
        ((40, 43), [42]),
        ((40, 42), [43]),
        ((40, 42, 43), [41]),
    ],
)
def test_the_jump_rule_holds_for_a_piece_from_the_track(in_goal, reachable):
    team = (39, *in_goal, -1, -1, -1)[:4]
    allowed = [value for value in range(1, 7) if "ziehe 1" in legal(position(team, roll=value))]
    assert [39 + value for value in allowed] == reachable
