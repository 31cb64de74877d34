from itertools import pairwise
from random import Random

import pytest

from druiden.rules.board import FIELDS, NEIGHBOURS, SPOKES, TURNS, fields_of, mask_of, reach


def targets(origin, move, *blockers):
    return set(fields_of(reach(origin, move, mask_of(blockers))))


def ring(letter):
    return {field for field in FIELDS if field[0] == letter}


def test_three_rings_are_joined_by_six_spokes():
    assert [len(ring(letter)) for letter in "abc"] == [12, 18, 24]
    assert SPOKES[:2] == (("a1", "b1", "c1"), ("a3", "b4", "c5"))
    assert set(NEIGHBOURS["b16"]) == {"b15", "b17", "a11", "c21"}
    assert set(NEIGHBOURS["c24"]) == {"c23", "c1"}


def test_a_number_is_exactly_that_many_steps_turning_freely():
    assert targets("a2", 1) == {"a1", "a3"}
    assert targets("a2", 2) == {"a12", "b1", "a4", "b4"}


def test_no_field_is_visited_twice_not_even_the_start():
    # a1, a2, a3, b4, b3, b2, b1 and back to a1 is a loop of seven steps.
    assert "a1" not in targets("a1", 7)
    assert "a2" not in targets("a1", 3)


def test_gerade_follows_the_ring_or_the_spoke():
    assert targets("a2", "gerade") == ring("a") - {"a2"}
    assert targets("a1", "gerade") == ring("a") - {"a1"} | {"b1", "c1"}


def test_knick_turns_exactly_once():
    assert targets("a2", "knick") == {field for spoke in SPOKES for field in spoke[1:]}


def test_doppelknick_turns_exactly_twice():
    assert targets("a2", "doppelknick") == ring("b") | ring("c")


def test_a_blocker_can_be_landed_on_and_not_passed():
    assert targets("a2", "gerade", "a4", "a12") == {"a1", "a12", "a3", "a4"}


def walked(path, move, blockers):
    """The rule, stated as plainly as possible."""
    kinds = [a[0] == b[0] for a, b in pairwise(path)]
    turns = sum(kinds[i] != kinds[i - 1] for i in range(1, len(kinds)))
    if isinstance(move, int) and len(kinds) == move:
        return {path[-1]}
    if turns > TURNS.get(move, 99):
        return set()
    found = {path[-1]} if kinds and turns == TURNS.get(move) else set()
    if not kinds or path[-1] not in blockers:
        for onward in set(NEIGHBOURS[path[-1]]) - set(path):
            found |= walked([*path, onward], move, blockers)
    return found


@pytest.mark.parametrize("move", [1, 2, 3, 4, 5, 6, *TURNS])
def test_the_masks_agree_with_walking_every_path(move):
    random = Random(str(move))
    for origin in FIELDS:
        blockers = random.sample(FIELDS, random.randrange(6))
        assert targets(origin, move, *blockers) == walked([origin], move, blockers)
