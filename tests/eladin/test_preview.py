"""What the drawn board is told."""

from eladin.events import Captured
from eladin.text.preview import Landing
from tests.eladin.table import HOME, PRESENTER, legal, move, position, questions, viewer


def preview(state):
    return PRESENTER.preview(state, legal(state), viewer(state.turn))


def test_a_move_says_where_it_lands_whom_it_captures_and_what_threatens_it():
    state = position((9, 38, -1, -1), (2, -1, -1, -1), (30, -1, -1, -1), roll=3)
    shown = preview(state)
    assert shown.question == "Welche Figur zieht die 3?"
    capture, home = shown.choices
    assert capture.label == "Figur 1 zieht bis 28 Felder vors Ziel und schlägt dort Bert"
    assert capture.hint == "Dort bedroht von Cleo."
    assert capture.effect == Landing(1, 9, 12, (1, 1), threatened=True)
    assert home.effect == Landing(2, 38, 41, None, threatened=False)


def test_a_roll_says_how_many_tries_there_are():
    shown = preview(position(HOME))
    assert shown.question == "Du bist dran: drei Versuche für eine 6."
    assert [(choice.line, choice.label) for choice in shown.choices] == [("wuerfel", "Würfeln")]


def test_every_landing_is_what_the_rules_then_do():
    for state in questions(range(3)):
        for choice in preview(state).choices:
            landing = choice.effect
            moved, *rest = move(state, landing.piece).events
            victims = [(e.victim, e.piece) for e in rest if isinstance(e, Captured)]
            assert (moved.origin, moved.target) == (landing.origin, landing.target)
            assert victims == ([landing.victim] if landing.victim else [])
