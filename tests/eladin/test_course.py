"""The rules and rulings on seats, turns, leaving and points."""

from pathlib import Path

import pytest

from eladin import GAME
from eladin.events import LotDrawn, Moved, NoMove, Rolled, Won
from tafelrunde.game import Refusal, Result
from tafelrunde.game.textfile import BadFile
from tests.eladin.table import HOME, RULES, Loaded, legal, move, position, roll


def test_two_players_sit_opposite_each_other():
    assert [GAME.seating(players) for players in (2, 3, 4)] == [(0, 2), (0, 1, 2), (0, 1, 2, 3)]


@pytest.mark.parametrize(("lot", "seat"), [(1, 0), (2, 2)])
def test_the_first_player_is_drawn_by_lot(lot, seat):
    step = RULES.start(["H", None, "D", None], Loaded(lot))
    assert list(step.events) == [LotDrawn(seat)]
    assert step.state.pieces == (HOME, None, HOME, None)
    assert step.state.races == ("H", None, "D", None)
    assert RULES.turn(step.state) == (seat,)
    assert legal(step.state) == ["wuerfel"]


def test_a_full_house_gives_three_tries():
    state = position(HOME)
    for attempt in (1, 2):
        step = roll(state, 3)
        state = step.state
        assert (list(step.events), state.turn) == ([Rolled(0, 3, attempt)], 0)
    step = roll(state, 5)
    assert [type(event) for event in step.events] == [Rolled, NoMove]
    assert roll(step.state, 1).events[0] == Rolled(2, 1, attempt=1)


def test_a_six_on_the_last_try_counts():
    state = roll(roll(roll(position(HOME), 1).state, 2).state, 6).state
    assert roll(move(state, 1).state, 2).events[0] == Rolled(0, 2, attempt=None)


def test_one_try_once_a_piece_is_in_the_goal():
    assert roll(position((43, -1, -1, -1)), 2).state.turn == 2


def test_the_turn_goes_clockwise_and_skips_empty_seats():
    runner = (5, -1, -1, -1)
    turns = [move(position(runner, runner, runner, roll=1, turn=s), 1).state.turn for s in range(3)]
    assert turns == [1, 2, 0]


def test_every_six_gives_another_roll():
    state = position((1, -1, -1, -1))
    for _ in range(4):
        state = move(roll(state, 6).state, 1).state
        assert (state.turn, legal(state)) == (0, ["wuerfel"])


def test_a_six_without_a_move_gives_another_roll_too():
    step = roll(position((39, 41, 42, 43)), 6)
    assert isinstance(step.events[-1], NoMove)
    assert (step.state.turn, legal(step.state)) == (0, ["wuerfel"])


@pytest.mark.parametrize(
    ("waiting", "seat", "line", "expected"),
    [
        (3, 0, "wuerfel", Refusal("move_first", {"roll": 3})),
        (3, 0, "passe", Refusal("unknown_action")),
        (3, 0, "", Refusal("unknown_action")),
        (3, 0, "ziehe", Refusal("which_piece")),
        (3, 0, "ziehe 5", Refusal("no_such_piece")),
        (None, 0, "ziehe 1", Refusal("roll_first")),
        (None, 0, "ziehe", Refusal("roll_first")),
        (None, 2, "wuerfel", Refusal("not_your_turn", {"seat": 0})),
        (3, 1, "ziehe 1", Refusal("not_your_turn", {"seat": 0})),
    ],
)
def test_rolling_and_moving_alternate_and_nobody_may_pass(waiting, seat, line, expected):
    assert RULES.act(position((5, 9, -1, -1), roll=waiting), seat, line, Loaded()) == expected


@pytest.mark.parametrize(
    ("team", "waiting", "line"),
    [
        (HOME, None, "wuerfel"),
        ((-1, 7, -1, -1), 2, "ziehe 2"),
        ((43, -1, -1, -1), 6, "ziehe 2"),
        ((7, -1, -1, -1), 6, None),
        ((7, 9, -1, -1), 1, None),
    ],
)
def test_automatik_stops_only_at_a_real_choice(team, waiting, line):
    assert RULES.automatic(position(team, roll=waiting), 0) == line


def test_the_fourth_piece_in_the_goal_ends_the_game_at_once_even_with_a_six():
    step = move(position((34, 41, 42, 43), (40, 43, 5, -1), None, HOME, roll=6), 1)
    assert list(step.events) == [Moved(0, 1, 34, 40), Won(0)]
    assert RULES.turn(step.state) == ()
    assert RULES.result(step.state) == Result((0,), (37, 6, None, 0), (37, 6, None, 0))
    assert RULES.act(step.state, 0, "wuerfel", Loaded()) == Refusal("not_your_turn")


def test_points_are_settings():
    rules = GAME.rules(GAME.settings({"piece_points": 10, "win_bonus": 1}, Path()), 1)
    state = move(position((39, 41, 42, 43), (40, 5, 6, 7), roll=1), 1).state
    assert rules.result(state).points == (41, 10, None, None)


@pytest.mark.parametrize("key", ["piece_points", "win_bonus", "bonus"])
def test_bad_settings_are_named(key):
    with pytest.raises(BadFile, match=key):
        GAME.settings({key: -1}, Path())


def test_a_leaver_takes_pieces_and_roll_along():
    state = position((5, 41, -1, -1), HOME, HOME, roll=3)
    after = RULES.remove(state, 0, Loaded()).state
    assert (after.pieces[0], after.races[0], after.turn, after.roll) == (None, None, 1, None)
    assert RULES.result(after) is None


def test_the_next_player_does_not_inherit_a_leavers_misses():
    state = RULES.remove(roll(position(HOME, HOME, HOME), 1).state, 0, Loaded()).state
    assert roll(state, 1).events[0] == Rolled(1, 1, attempt=1)


def test_another_players_leaving_keeps_the_waiting_roll():
    state = RULES.remove(position((5, -1, -1, -1), HOME, HOME, roll=3), 1, Loaded()).state
    assert move(state, 1).state.turn == 2


def test_the_last_one_left_wins_without_the_bonus():
    step = RULES.remove(position((41, 42, 43, 5), None, (42, 43, 7, -1)), 0, Loaded())
    assert list(step.events) == [Won(2, last_left=True)]
    assert RULES.result(step.state) == Result((2,), (None, None, 6, None), (None, None, 6, None))


def test_nobody_wins_an_abandoned_game():
    result = RULES.abandoned(position(None, (43, 3, -1, -1), HOME, turn=1))
    assert result == Result((), (None, 3, 0, None), (None, 3, 0, None))


def test_the_tally_counts_dice_and_captures():
    rolled = roll(position((8, -1, -1, -1), (2, -1, -1, -1)), 4)
    events = [*rolled.events, *move(rolled.state, 1).events]
    assert [entry for event in events for entry in RULES.tally(event)] == [
        (0, "rolled_4", 1),
        (0, "captures_made", 1),
        (1, "captures_suffered", 1),
    ]


@pytest.mark.parametrize(
    ("letter", "wishes"),
    [
        ("D", "d du dunkelelf dunkelelfen"),
        ("M", "m me mensch menschen"),
        ("Z", "z zw zwerg zwerge"),
        ("X", "x ex exxe exxen"),
        ("E", "e el elf elfe elfen"),
        ("H", "h ho hobbit hobbits"),
    ],
)
def test_a_race_is_its_letter_or_the_beginning_of_its_name(letter, wishes):
    assert {GAME.pick_role(wish, ()) for wish in wishes.split()} == {letter}


def test_without_a_wish_a_free_race_is_assigned():
    assert GAME.pick_role("", ("D", "M")) == "Z"


def test_taken_and_unknown_races_are_refused_with_the_free_ones():
    assert GAME.pick_role("el", ("E", "D")) == Refusal("race_taken", {"race": "E", "free": "MZXH"})
    assert GAME.pick_role("orks", ("D",)) == Refusal("unknown_race", {"free": "MZXEH"})
