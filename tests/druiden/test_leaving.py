from pathlib import Path
from typing import get_args

import pytest

from druiden.rules.events import Scored, VotesShown, WonAlone
from druiden.rules.state import Outcome, QuestionKind, Votes
from tafelrunde.game import Chance
from tafelrunde.play.recordfile import read_record
from tafelrunde.play.replay import replay
from tafelrunde.play.verify import verify
from tests.druiden.scene import MOON_POTION, RULES, Scene, at_vote, tied

# Exported by the server at commit 103fc28, under rules version 1. Never regenerate it.
OLD_RECORD = Path(__file__).with_name("record_with_leaver.json")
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


def test_if_a_rival_concedes_the_last_player_is_scored_for_the_better_cult_with_the_bonus():
    hand = f"{MOON_POTION} alraune-sonne fluch"
    places = {"lugh": "centre 0", "epona": "c6 0", "brigid": "c8 0"}
    scene = Scene(hands=[hand], players=2, **places).concede(1)
    total = 20 + 10 + 32 + 30 - 20
    assert scene.result == Outcome((0,), (total, *[None] * 4), (7 + 25, *[None] * 4), None)
    assert scene.events[-2:] == [WonAlone(0, "mond"), Scored(None, "mond", scene.view().scores)]
    assert "Du bleibst allein übrig. Gewertet wird, als hätte der Mondkult gesiegt" in scene.told(0)


def test_ghosts_on_the_rings_count_in_finding_the_better_cult():
    scene = Scene(hands=["klee-mond"], players=2, lugh="c6 0").concede(1)
    assert (scene.happened(WonAlone)[0].cult, scene.result.scores[0]) == ("sonne", 10)


def test_a_winner_below_zero_still_gets_the_whole_bonus():
    result = Scene(hands=["fluch"], players=2).concede(1).result
    assert (result.winners, result.scores[0], result.points[0]) == ((0,), -20, 25)


@pytest.mark.parametrize("ways", [("concede", "remove"), ("remove", "concede")])
def test_one_leaver_who_really_played_is_enough_whenever_they_left(ways):
    scene = Scene("1 6", hands=["", THREE])
    getattr(scene, ways[0])(2).play("ziehe d1 b4")
    result = getattr(scene, ways[1])(0).result
    assert (result.scores[1], result.points[1]) == (27, 2 + 25)


def test_conceding_for_a_seat_that_is_already_out_changes_nothing():
    scene = Scene(hands=["", THREE]).remove(0)
    before = scene.state
    assert scene.concede(0).state == before


@pytest.mark.parametrize("kind", get_args(QuestionKind))
def test_the_last_player_is_scored_at_any_question(kind):
    scene = AT_QUESTION[kind]().concede(0)
    if not scene.result:
        scene.remove(2)
    assert scene.result.winners == (1,)
    assert scene.result.points[1] == max(0, scene.view().scores[0].total) // 10 + 25
    assert scene.board(1)


def test_cards_drawn_in_an_open_exchange_count_for_the_winner():
    assert owing().remove(2).concede(0).result.scores[1] == 27


def test_rules_version_1_gives_the_last_player_nothing_even_if_a_rival_concedes():
    record = read_record(OLD_RECORD)
    verify(record)
    *_, before, after = replay(record)
    leaver, chance = record.actions[-1].seat, Chance(before.seed, before.salt, before.position)
    assert after.edition.rules.concede(before.state, leaver, chance).state == after.state
    assert set(after.state.outcome.points) == {0, None}


def test_nobody_wins_an_abandoned_game():
    assert RULES.abandoned(Scene().state).winners == ()
