"""What the drawing is told: the taps for each line, their German, and no secret."""

from functools import cache
from random import Random
from typing import get_args

from msgspec.structs import replace

from druiden.rules.events import Moved
from druiden.rules.state import QuestionKind
from tafelrunde.game import Chance
from tests.druiden import terminal
from tests.druiden.scene import KIT, PRESENTER, RULES, SUN_POTION, Scene, at_vote, random_game, tied


def preview(state, seat):
    legal = () if seat is None else RULES.legal(state, seat)
    return PRESENTER.preview(RULES.view(state, seat), legal, terminal.viewer(seat))


def choice(scene, line):
    return next(c for c in preview(scene.state, scene.seat).choices if c.line == line)


@cache
def states():
    games = [random_game(seed, 2 + seed % 4, removals=0.002) for seed in range(16)]
    theft = Scene("1 1", ["", "klee-mond raub"], morrigan="c17 0").play("ziehe morrigan c18")
    return [tied().state, theft.state, *(step.state for game in games for step in game)]


def questions():
    return [(state, seat) for state in states() for seat in RULES.turn(state)]


def test_the_games_hold_every_question_and_some_drafts():
    assert {state.question.kind for state, _ in questions()} == set(get_args(QuestionKind))
    assert any(state.begun for state in states())


def test_taps_lead_to_one_line_each_and_every_step_is_worded():
    for state, seat in questions():
        shown = preview(state, seat)
        assert sorted(c.line for c in shown.choices) == sorted(RULES.legal(state, seat))
        ways = [" ".join(way) for c in shown.choices for way in c.effect.ways]
        steps = {way.rsplit(" ", n)[0] for way in ways for n in range(1, way.count(" ") + 1)}
        assert len(set(ways)) == len(ways) and not steps.intersection(ways)
        assert steps == set(shown.details.steps)
        for c in shown.choices:
            assert c.label and "\x1b" not in c.label + c.hint + c.warning
            assert c.effect.ways or c.line.startswith("nimm")


def test_a_clicked_line_is_taken_as_it_is_even_after_a_half_typed_choice():
    for state, seat in questions():
        view, reader = RULES.view(state, seat), terminal.viewer(seat)
        for line in RULES.legal(state, seat)[:: 1 if state.begun else 5]:
            verb, *words = line.split()
            assert PRESENTER.parse(verb, words, view, reader) == line
        if state.begun:
            assert preview(state, seat) == preview(replace(state, begun=""), seat)


def test_a_move_names_the_figure_the_die_and_the_field_that_the_rules_then_use():
    for state, seat in questions()[::3]:
        for c in preview(state, seat).choices:
            if c.line.startswith("ziehe"):
                moved = RULES.act(state, seat, c.line, Chance(b"")).events[0]
                assert isinstance(moved, Moved)
                assert (moved.figure, moved.die) == (c.effect.figure, c.effect.die)
                assert f"field:{moved.target}" in c.effect.ways[0]


def test_nothing_changes_with_what_the_viewer_may_not_know():
    random, cards = Random(1), list(KIT.cards)

    def dealt_anew(pile):
        return pile and tuple(random.choices(cards, k=len(pile)))

    for state in states()[::4]:
        for seat in (None, 0, 1):
            hands = [hand if s == seat else dealt_anew(hand) for s, hand in enumerate(state.hands)]
            other = replace(
                state,
                hands=tuple(hands),
                decks=tuple(map(dealt_anew, state.decks)),
                sealed=tuple(vote for vote in state.sealed if vote.seat == seat),
                glimpses=tuple(glimpse for glimpse in state.glimpses if glimpse.seat == seat),
            )
            assert preview(other, seat) == preview(state, seat)


def test_a_target_says_what_happens_there():
    scene = Scene("1 2", d1="b4", lugh="b3 1", cerridwen="centre 0")
    plant, lure, blank = (choice(scene, f"ziehe d1 {field}") for field in ("b5", "b3", "b6"))
    assert (plant.label, plant.hint) == ("Pflanze", "Du ziehst zwei Pflanzen.")
    assert (lure.label, lure.effect.tag, lure.effect.tone) == ("Lugh abwerben", "Abwerben", "gain")
    assert (blank.label, blank.effect.tag, blank.effect.tone) == ("Leeres Feld", "", "plain")


def test_a_thief_who_steals_on_a_star_scores_for_her_victim():
    scene = Scene("1 1", ["", "klee-mond"], d2="a6", morrigan="a7 0")
    assert choice(scene, "ziehe morrigan a6").hint.endswith("bringt dem Bestohlenen 20 Punkte.")
    assert choice(scene, "ziehe d1 a2").hint.endswith("bringt dir 20 Punkte und 3 Stimmen.")


def test_giving_up_the_last_figure_carries_a_warning():
    star = choice(Scene("1 2"), "ziehe d1 a2")
    assert star.effect.tone == "risk" and "setzt bis zur Abstimmung aus" in star.warning
    assert not choice(Scene("1 2", lugh="c2 0"), "ziehe d1 a2").warning
    own_ghost = Scene(hands=["bann"], d1="centre", lugh="c2 0")
    assert "Lugh wird vertrieben" in choice(own_ghost, "zaubere bann lugh").warning


def test_the_way_to_a_potion_and_the_points_at_stake():
    scene = at_vote([f"{SUN_POTION} klee-sonne mistel-mond klee-mond farn-mond"])
    sun, moon = preview(scene.state, 0).details.prospects
    assert (sun.potions, sun.mistletoe, sun.kinds) == (1, False, 1)
    assert (moon.potions, moon.mistletoe, moon.kinds) == (0, True, 2)
    assert choice(scene, "stimme mond").hint == f"Siegt er, hast du {moon.points} Punkte."
