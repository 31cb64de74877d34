from typing import get_args

import pytest

from druiden.rules.events import VotesShown
from druiden.rules.state import Outcome, QuestionKind, Votes
from tests.druiden.scene import RULES, Scene, at_vote, tied

THREE = "klee-mond farn-mond efeu-mond"


def owing():
    return Scene("2 6", ["fluch", THREE], d2="a5").play("ziehe d1 a5", "tausche")


AT_QUESTION = {
    "enter": lambda: Scene("1 6", d2="waiting").play("ziehe d1 b4"),
    "roll": lambda: Scene(hands=["nebel"]).play("zaubere nebel"),
    "move": lambda: Scene("(1) (2)", lugh="c6 1").play("versetze lugh"),
    "deck": lambda: Scene("(1) (2)").play("nimm mond"),
    "exchange": lambda: Scene("2 6", ["", THREE], d2="a5").play("ziehe d1 a5"),
    "give": lambda: owing().play("gib klee-mond"),
    "steal": lambda: Scene("1 6", ["", THREE], morrigan="c2 0", d2="c3").play("ziehe morrigan c3"),
    "ghost": lambda: Scene("3 6", d2="b2", lugh="c6 1").play("ziehe d1 b2"),
    "vote": lambda: at_vote().play("stimme mond"),
    "vote_spell": lambda: at_vote(["fluch", "raub", "bann"]).play(*["stimme mond"] * 3, "passe"),
    "runoff": tied,
}


@pytest.mark.parametrize("leaver", [0, 1, 2])
@pytest.mark.parametrize("kind", get_args(QuestionKind))
def test_anyone_can_leave_at_any_question_and_the_game_goes_on_to_its_end(kind, leaver):
    scene = AT_QUESTION[kind]()
    assert scene.asked[0] == kind
    scene.remove(leaver)
    while not scene.result:
        assert leaver not in RULES.turn(scene.state)
        assert scene.question()
        scene.play(scene.legal[-1])
    assert scene.result.scores[leaver] is None
    assert scene.result.cult


def test_figures_leave_the_rings_and_cards_go_under_their_decks():
    scene = Scene(hands=["", "klee-mond ernte fluch"], lugh="c6 1", epona="centre 1").remove(1)
    assert [scene.at(f) for f in ("d2", "lugh", "epona")] == ["outside", "outside", "centre"]
    assert [deck[-1] for deck in scene.state.decks] == ["klee-mond", "ernte", "fluch"]
    assert (scene.asked, scene.view().hand_sizes) == (("roll", 0), (0, None, 0, None, None))


def test_a_leaver_who_owes_cards_returns_what_was_drawn():
    scene = owing().remove(0)
    assert (scene.hand(1), scene.state.decks[2][-1], scene.asked) == (THREE, "fluch", ("roll", 1))


def test_if_the_one_who_is_owed_leaves_the_exchange_is_undone_and_the_field_acts():
    scene = owing().remove(1)
    assert scene.hand(0) == "mistel-sonne fluch"
    assert set(scene.state.decks[0][-3:]) == set(THREE.split())


def test_a_bystander_leaves_an_exchange_open():
    assert owing().remove(2).asked == ("give", 0)


def test_morrigan_stays_with_her_owner_if_the_victim_leaves():
    scene = AT_QUESTION["steal"]().remove(1)
    assert (scene.owner("morrigan"), scene.hand()) == (0, "mistel-sonne")


def test_a_leavers_figures_on_the_platz_count_toward_the_end_and_cult_ghosts_still_vote():
    places = {"d3": "centre", "lugh": "centre 2", "brigid": "centre 2", "zwergenkoenig": "centre 2"}
    scene = Scene("1 6", **places).remove(2).play("ziehe d1 a2", "stimme mond", "stimme mond")
    assert scene.state.votes == Votes(sonne=2, mond=3)


def test_a_sealed_vote_lapses():
    scene = at_vote().play("stimme mond").remove(0).play("stimme mond", "stimme mond")
    assert scene.happened(VotesShown)[0].total == Votes(2, 2)


def test_shown_votes_lapse():
    scene = AT_QUESTION["vote_spell"]().remove(0)
    assert (scene.state.votes, scene.asked) == (Votes(2, 2), ("vote_spell", 1))


def test_the_vote_is_counted_when_the_last_one_awaited_leaves():
    assert at_vote().play("stimme mond", "stimme mond").remove(2).result.cult == "mond"


def test_the_last_player_wins_with_no_vote_score_or_bonus():
    scene = Scene(hands=["", THREE]).remove(0).remove(2)
    zeros = (None, 0, None, None, None)
    assert scene.result == Outcome((1,), zeros, zeros, None)


def test_nobody_wins_an_abandoned_game():
    assert RULES.abandoned(Scene().state).winners == ()
