"""Leaving after ten actions or more, under both versions of the rules."""

from pathlib import Path

import pytest

from eladin import GAME
from eladin.events import Won
from tafelrunde.game import Result
from tafelrunde.play.recordfile import read_record
from tafelrunde.play.replay import replay
from tafelrunde.play.verify import verify
from tests.eladin.table import HOME, RULES, SETTINGS, Loaded, move, position, random_game, roll

VERSION_1 = GAME.rules(SETTINGS, 1)
NEARLY_THERE = (41, 42, 43, 39)
THREE = position(NEARLY_THERE, HOME, (43, 7, -1, -1), turn=1)


def test_the_last_one_left_gets_the_bonus():
    step = RULES.concede(position(NEARLY_THERE), 2, Loaded())
    assert list(step.events) == [Won(0, last_left=True)]
    points = (34, None, None, None)
    assert RULES.result(step.state) == Result((0,), points, points)


@pytest.mark.parametrize(
    ("first", "second", "points"),
    [
        ("concede", "remove", 34),
        ("remove", "concede", 34),
        ("concede", "concede", 34),
        ("remove", "remove", 9),
    ],
)
def test_any_leaver_counts_however_much_is_played_afterwards(first, second, points):
    state = getattr(RULES, first)(THREE, 2, Loaded()).state
    for miss in (1, 2, 3):
        state = roll(state, miss).state
    state = move(roll(roll(state, 5).state, 6).state, 1).state
    state = getattr(RULES, second)(state, 1, Loaded()).state
    assert RULES.result(state).points == (points, None, None, None)


def test_a_game_that_is_played_out_gives_one_bonus():
    state = RULES.concede(THREE, 1, Loaded()).state
    state = move(roll(state, 1).state, 2).state
    assert RULES.result(move(roll(state, 1).state, 4).state).points == (37, None, 3, None)


def test_an_abandoned_game_gives_no_bonus():
    result = RULES.abandoned(RULES.concede(THREE, 1, Loaded()).state)
    assert result == Result((), (9, None, 3, None), (9, None, 3, None))


def test_conceding_after_the_end_changes_nothing():
    over = RULES.remove(position(NEARLY_THERE), 2, Loaded()).state
    assert RULES.concede(over, 0, Loaded()).state == over


def test_under_version_1_conceding_is_leaving():
    for step in random_game(1)[::20]:
        for seat in range(3):
            left = VERSION_1.remove(step.state, seat, Loaded())
            assert VERSION_1.concede(step.state, seat, Loaded()) == left


def test_a_record_of_version_1_keeps_its_result():
    """Release 103fc28 exported this game, which the loser left after far more than ten actions."""
    record = read_record(Path(__file__).with_name("record_version_1.json"))
    verify(record)
    *_, before, _ = replay(record)
    leaver, (winner,) = record.actions[-1].seat, record.result["winners"]
    points = [
        rules.result(rules.concede(before.state, leaver, Loaded()).state).points[winner]
        for rules in (before.edition.rules, RULES)
    ]
    assert (record.rules_version, record.result["points"][winner], points) == (1, 3, [3, 28])
