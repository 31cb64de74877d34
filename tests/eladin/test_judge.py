"""What Eladin's judge says of positions whose answer is plain."""

import pytest
from msgspec.structs import replace

from eladin import GAME
from tests.eladin.table import HOME, RULES, SETTINGS, legal, move, position, roll, viewer

JUDGE = GAME.judge(SETTINGS)
CAPTURE = position((15, 5, -1, -1), None, (38, 43, 42, 41), roll=3)


def chances(state):
    return JUDGE.chances([state])[0]


def test_a_last_roll_is_worth_its_odds():
    # Each needs one number, so whoever rolls first wins a little more than half of the time.
    race = position((43, 42, 41, 39), None, (43, 42, 41, 39))
    assert chances(race) == pytest.approx((6 / 11, 0, 5 / 11, 0), abs=0.04)
    assert chances(roll(race, 1).state) == (1, 0, 0, 0)


def test_a_roll_is_worth_its_best_move():
    after = [chances(move(CAPTURE, piece).state)[0] for piece in (1, 2)]
    assert [rating.chance for rating in JUDGE.rate(CAPTURE, legal(CAPTURE))] == pytest.approx(after)
    assert chances(CAPTURE)[0] == pytest.approx(after[0])
    assert after[0] > after[1] + 0.02


@pytest.mark.parametrize("misses", [1, 2])
def test_a_later_try_for_a_six_is_worth_the_mean_of_its_rolls(misses):
    state = replace(position(HOME, None, (20, 43, -1, -1)), misses=misses)
    outcomes = JUDGE.outcomes(RULES, state, 0, "wuerfel")
    mean = sum(probability * chances(after)[0] for probability, after in outcomes)
    assert chances(state)[0] == pytest.approx(mean, abs=1e-5)


def test_moves_and_steps_are_told_in_words():
    plain = {"names": ("Anna", None, "Cleo", None)}
    assert "Cleo" in JUDGE.describe(CAPTURE, "ziehe 1", replace(viewer(), **plain))
    assert (
        JUDGE.describe(CAPTURE, "ziehe 2", viewer()) == "mit Figur 2 bis 32 Felder vors Ziel ziehen"
    )
    assert JUDGE.why(CAPTURE, "ziehe 2", "ziehe 1") == (
        "Figur 1 schlägt eine Figur der Zwerge 2 Felder vor deren Ziel."
    )
    rolled = roll(replace(CAPTURE, roll=None), 3)
    told = JUDGE.recount(rolled.events, move(rolled.state, 1).events, viewer(2))
    assert told.endswith(" würfelt eine 3 und schlägt dich.")


def test_the_reason_names_the_piece_that_the_played_move_leaves_in_danger():
    state = position((2, 25, -1, -1), (17, -1, -1, -1), roll=4)
    assert JUDGE.why(state, "ziehe 2", "ziehe 1") == (
        "Nach deinem Zug ist Figur 2 von den Elfen bedroht."
    )
