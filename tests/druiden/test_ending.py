from functools import cache
from itertools import combinations
from random import Random

import pytest

from druiden.rules import events
from druiden.rules.state import Outcome, Score, Votes
from druiden.rules.step_builder import without
from tafelrunde.game import Viewer
from tests.druiden.scene import (
    FOUR_ON_THE_PLATZ,
    KIT,
    MOON_POTION,
    PRESENTER,
    RULES,
    SUN_POTION,
    Scene,
    at_vote,
    tied,
)


def test_the_fifth_figure_ends_the_game_at_once():
    scene = at_vote(**FOUR_ON_THE_PLATZ, taranis="c6 0")
    assert scene.asked == ("vote", 0, 1, 2)
    assert scene.happened(events.VoteBegan) == [events.VoteBegan(None, "platz_full")]


def test_a_waiting_druid_does_not_count_toward_the_end():
    scene = at_vote(lugh="centre 0", epona="centre 0", d2="waiting", d3="waiting")
    assert scene.asked == ("enter", 1)


def test_the_game_ends_when_no_figure_is_left_to_move():
    scene = at_vote(d2="centre", d3="centre")
    assert scene.happened(events.VoteBegan) == [events.VoteBegan(None, "no_figures")]


def test_the_game_ends_after_the_last_round_announced_three_ahead():
    scene = Scene(round=26, players=2, d1="c2", d2="centre")
    for field in ("c4", "c6", "c4", "c6", "c4"):
        scene.roll("2 3").play(f"ziehe d1 {field}")
    assert [event.rounds for event in scene.happened(events.EndNears)] == [3, 2, 1]
    assert scene.happened(events.VoteBegan) == [events.VoteBegan(None, "last_round")]


def test_all_vote_at_once_in_any_order_and_only_once():
    scene = at_vote().play("stimme mond", seat=2)
    assert scene.asked == ("vote", 0, 1)
    assert scene.refusal("stimme sonne", seat=2) == "not_your_turn"
    assert (scene.view(0).sealed, len(scene.view(2).sealed), scene.view(0).votes) == ((), 1, None)


def test_a_druid_on_the_platz_has_three_votes_and_each_potion_of_either_cult_one():
    scene = at_vote([MOON_POTION, f"{SUN_POTION} {MOON_POTION}"])
    scene.play("stimme sonne", "stimme mond", "stimme mond")
    assert scene.state.votes == Votes(sonne=2 + 3 + 1, mond=2 + 2)
    assert scene.view(None).shown[0].potions == (tuple(MOON_POTION.split()),)


def test_the_zwergenkoenig_votes_as_his_owner_says_and_morrigan_not_at_all():
    scene = at_vote(
        lugh="centre 2", epona="centre 2", zwergenkoenig="centre 1", morrigan="centre 2"
    )
    assert scene.refusal("stimme mond", seat=1) == "wrong_vote"
    scene.play("stimme sonne", "stimme sonne mond", "stimme sonne")
    assert scene.state.votes == Votes(sonne=4, mond=2)


def test_a_zwergenkoenig_on_the_rings_has_no_vote():
    scene = at_vote(**FOUR_ON_THE_PLATZ, zwergenkoenig="c6 0")
    assert scene.legal == ["stimme sonne", "stimme mond"]


def test_everyone_with_any_card_is_asked_for_spells_in_seat_order():
    scene = at_vote(["klee-mond", "", "fluch"]).play(*["stimme mond"] * 3)
    assert (scene.asked, scene.legal) == (("vote_spell", 0), ["passe"])
    assert scene.play("passe").asked == ("vote_spell", 2)


def test_a_tie_brings_a_second_vote_with_one_vote_for_each_figure_on_the_platz():
    scene = tied()
    assert scene.asked == ("runoff", 0, 1)
    scene.play("stimme sonne", "stimme mond mond")
    assert (scene.state.votes, scene.result.cult) == (Votes(sonne=2, mond=3), "mond")


@pytest.mark.parametrize(("lot", "cult"), [(1, "sonne"), (2, "mond")])
def test_a_second_tie_is_decided_by_lot(lot, cult):
    scene = Scene("1 6", players=2, d2="centre").play("ziehe d1 a2", "stimme sonne", "stimme mond")
    scene.draws(lot).play("stimme sonne", "stimme mond")
    assert scene.happened(events.CultWon) == [events.CultWon(None, cult, True)]


def test_the_score_item_by_item():
    scene = at_vote(
        [f"{SUN_POTION} alraune-sonne {MOON_POTION}", "fluch salbei-mond"],
        **FOUR_ON_THE_PLATZ,
        taranis="c6 0",
        cerridwen="c10 0",
        morrigan="c12 1",
    ).play(*["stimme sonne"] * 3, "passe", "passe")
    assert scene.state.scores == (
        Score(
            0, figures=20, ghosts=10, plants=47, potions=30, thief=0, curse=0, total=107, brewed=2
        ),
        Score(
            1, figures=0, ghosts=0, plants=0, potions=0, thief=-30, curse=-20, total=-50, brewed=0
        ),
        Score(2, figures=80, ghosts=0, plants=0, potions=0, thief=0, curse=0, total=80, brewed=0),
    )
    assert scene.result == Outcome(
        (0,), (107, -50, 80, None, None), (35, 0, 8, None, None), "sonne"
    )
    assert list(RULES.tally(scene.events[-1])) == [(0, "potions", 2)]
    assert scene.refusal("wuerfel", seat=0) == "game_over"


def test_equal_scores_share_the_title():
    scene = Scene("1 6", players=2, d2="centre").play("ziehe d1 a2", "stimme mond", "stimme mond")
    assert (scene.result.winners, scene.result.points[:2]) == ((0, 1), (27, 27))


@pytest.mark.parametrize(
    ("hand", "potions"),
    [
        (SUN_POTION, 1),
        ("mistel-sonne klee-sonne klee-sonne farn-sonne", 0),
        ("mistel-sonne mistel-sonne klee-sonne farn-sonne", 0),
        ("mistel-mond klee-sonne farn-sonne efeu-sonne", 0),
        ("klee-sonne farn-sonne efeu-sonne salbei-sonne", 0),
        (f"{SUN_POTION} mistel-sonne salbei-sonne salbei-sonne alraune-sonne", 2),
    ],
)
def test_a_potion_is_a_mistel_and_three_different_kinds_of_one_cult(hand, potions):
    assert len(KIT.potions(hand.split(), "sonne")) == potions


@cache
def most_potions(hand):
    if "mistel-mond" not in hand:
        return 0
    recipes = combinations(sorted(set(hand) - {"mistel-mond"}), 3)
    rests = (without(hand, ("mistel-mond", *kinds)) for kinds in recipes)
    return max((1 + most_potions(rest) for rest in rests), default=0)


def test_the_grouping_is_the_best_and_uses_each_card_once():
    random = Random(0)
    plants = [card for card in KIT.deck("pflanze") if card.endswith("mond")]
    for _ in range(300):
        hand = KIT.in_order(random.sample(plants, random.randint(4, 13)))
        potions = KIT.potions(hand, "mond")
        assert len(potions) == most_potions(hand)
        assert len(without(hand, sum(potions, ()))) == len(hand) - 4 * len(potions)


def test_a_spell_on_the_vote_names_the_count_and_the_points_that_would_follow():
    scene = at_vote(["schweigen klee-mond"]).play("stimme sonne", "stimme sonne", "stimme mond")
    viewer = Viewer(0, ("Anna", "Bert", "Cora"))
    choices = PRESENTER.preview(scene.view(0), RULES.legal(scene.state, 0), viewer).choices
    assert {choice.line.split()[-1]: choice.hint for choice in choices if choice.hint} == {
        "sonne": "Dann steht es Sonne 4, Mond 2. Bleibt es dabei, hast du 20 Punkte.",
        "mond": "Dann steht es Sonne 5, Mond 1. Bleibt es dabei, hast du 20 Punkte.",
    }
