"""The bots' habits, strength and reasons."""

from random import Random

import pytest

from eladin import GAME
from tafelrunde.game import LEVELS
from tests.eladin.table import HOME, SETTINGS, legal, play, position, questions

BOTS = {level: GAME.bot(SETTINGS, level) for level in LEVELS} | dict(GAME.sparring_bots(SETTINGS))


def choice(name, state):
    return BOTS[name].choose(state, legal(state), Random(0))


@pytest.mark.parametrize("name", BOTS)
def test_every_choice_is_legal_and_has_a_reason(name):
    for state in questions(range(3)):
        line = choice(name, state)
        assert line in legal(state)
        assert BOTS[name].reason(state, line).endswith(".")


def test_vorne_moves_the_legal_piece_that_is_furthest_along():
    for state in questions(range(3)):
        origins = {line: state.team(state.turn)[int(line[-1]) - 1] for line in legal(state)}
        assert origins[choice("vorne", state)] == max(origins.values())


@pytest.mark.parametrize("name", ["leicht", "mittel", "schwer"])
def test_a_piece_close_to_its_goal_is_captured(name):
    assert choice(name, position((25, 5, -1, -1), (38, 43, 42, 41), roll=3)) == "ziehe 2"


@pytest.mark.parametrize("name", ["mittel", "schwer"])
def test_a_threatened_piece_flees_into_the_goal(name):
    assert choice(name, position((5, 38, -1, -1), (26, 25, -1, -1), roll=4)) == "ziehe 2"


@pytest.mark.parametrize(
    ("name", "rival", "least"),
    [
        ("leicht", "zufall", 0.3),
        ("mittel", "zufall", 0.36),
        ("schwer", "zufall", 0.45),
        ("schwer", "vorne", 0.33),
    ],
)
def test_strength_against_three_rivals(name, rival, least):
    """Only a rough check, well above the even 25 %: docs/performance.md has the figures."""
    games, wins = 200, 0
    for seed in range(games):
        bots = [BOTS[name if seat == seed % 4 else rival] for seat in range(4)]
        wins += play(seed, bots)[-1].state.winner == seed % 4
    assert wins / games >= least


@pytest.mark.parametrize(
    ("state", "line", "sentence"),
    [
        (position(HOME), "wuerfel", "Du brauchst eine 6, um aus dem Haus zu kommen."),
        (position(HOME, roll=6), "ziehe 3", "Einen anderen Zug erlaubt die 6 nicht."),
        (
            position((25, 5, -1, -1), (38, -1, -1, -1), roll=3),
            "ziehe 2",
            "Figur 2 schlägt eine Figur der Elfen 2 Felder vor deren Ziel.",
        ),
        (
            position((5, 38, -1, -1), None, (16, -1, -1, -1), roll=4),
            "ziehe 2",
            "Figur 2 erreicht das sichere Ziel und entkommt den Zwergen.",
        ),
        (
            position((5, -1, -1, -1), None, (23, -1, -1, -1), roll=6),
            "ziehe 2",
            "Figur 2 geht aus dem Haus ins Rennen und bedroht danach die Zwerge.",
        ),
        (
            position((2, 25, -1, -1), (17, -1, -1, -1), roll=4),
            "ziehe 1",
            "Mit Figur 2 würdest du den Elfen vor die Füße laufen; "
            "mit Figur 1 riskierst du weniger.",
        ),
        (
            position((12, 34, -1, -1), (29, -1, -1, -1), roll=6),
            "ziehe 1",
            "Zieht Figur 1, bedroht Figur 2 weiter die Elfen.",
        ),
        (
            position((2, 30, -1, -1), roll=4),
            "ziehe 2",
            "Figur 2 liegt vorn und hat danach noch 6 Schritte bis ins Ziel.",
        ),
        (
            position((2, 30, -1, -1), roll=4),
            "ziehe 1",
            "Figur 1 holt auf und ist danach nicht bedroht.",
        ),
    ],
)
def test_reasons_say_what_the_move_does(state, line, sentence):
    assert BOTS["schwer"].reason(state, line) == sentence
