import pytest

from druiden.rules import events
from druiden.rules.state import Glimpse
from tests.druiden.scene import Scene

THREE = "klee-mond farn-mond efeu-mond"


@pytest.mark.parametrize(
    ("field", "hand"), [("a5", "mistel-sonne"), ("c9", "ernte"), ("c5", "bann"), ("a11", "")]
)
def test_a_field_gives_the_top_card_of_its_deck(field, hand):
    assert Scene("2 4").play(f"ziehe d1 {field}").hand() == hand


def test_an_empty_deck_gives_nothing():
    scene = Scene("2 4", decks={"pflanze": ""}).play("ziehe d1 a5")
    assert (scene.hand(), scene.happened(events.Drew)) == ("", [events.Drew(0, "pflanze", 0)])


def test_a_field_acts_for_the_player_who_moved_a_ghost():
    assert Scene("1 6", taranis="c2 0").play("ziehe taranis c3").hand() == "mistel-sonne"


def test_a_figure_on_a_star_enters_the_platz_and_stays():
    scene = Scene("1 2", taranis="a1 0").play("ziehe taranis a12")
    assert (scene.at("taranis"), scene.owner("taranis")) == ("centre", 0)
    assert scene.refusal("ziehe taranis a1") == "on_the_platz"


def test_a_ghost_field_summons_and_the_new_ghost_does_not_move_yet():
    scene = Scene("3 6").play("ziehe d1 b2", "beschwoere epona")
    assert (scene.at("epona"), scene.owner("epona"), scene.asked) == ("b2", 0, ("roll", 1))


def test_a_ghost_field_banishes_any_ghost_from_the_rings_or_does_nothing():
    scene = Scene("3 6", lugh="c6 1", epona="centre 1").play("ziehe d1 b2")
    assert scene.refusal("vertreibe epona") == "on_the_platz"
    assert scene.refusal("beschwoere lugh") == "ghost_not_outside"
    assert "passe" in scene.legal
    scene.play("vertreibe lugh")
    assert (scene.at("lugh"), scene.owner("lugh")) == ("outside", None)


def test_nothing_is_summoned_onto_a_full_field():
    scene = Scene("3 6", d2="b2", lugh="c6 1").play("ziehe d1 b2")
    assert scene.legal == ["vertreibe lugh", "passe"]
    assert scene.refusal("beschwoere epona") == "field_full"
    assert Scene("3 6", d2="b2").play("ziehe d1 b2").asked == ("roll", 1)


def test_a_druid_draws_two_cards_from_a_druid_and_gives_two_before_the_field_acts():
    scene = Scene("2 6", ["fluch", THREE], d2="a5").play("ziehe d1 a5").draws(3, 1).play("tausche")
    assert (scene.hand(0), scene.hand(1)) == ("klee-mond efeu-mond fluch", "farn-mond")
    assert scene.refusal("passe") == "wrong_moment"
    assert scene.refusal("gib fluch fluch") == "card_not_held"
    scene.play("gib klee-mond fluch")
    assert (scene.hand(0), scene.hand(1)) == ("mistel-sonne efeu-mond", "klee-mond farn-mond fluch")
    assert scene.view(0).glimpses == (Glimpse(0, 1, ("klee-mond", "fluch"), True),)
    assert scene.view(1).glimpses == (Glimpse(1, 0, ("efeu-mond",), True),)


def test_a_hand_of_one_card_gives_an_exchange_of_one():
    scene = Scene("1 6", ["fluch", "klee-mond"], d2="b4").play("ziehe d1 b4", "tausche")
    assert scene.refusal("gib klee-mond fluch") == "wrong_card_count"
    assert scene.play("gib fluch").hand(1) == "fluch"


def test_the_exchange_may_be_declined_and_needs_cards():
    assert Scene("2 6", ["", THREE], d2="a5").play("ziehe d1 a5", "passe").hand(1) == THREE
    assert Scene("1 6", ["fluch"], d2="b4").play("ziehe d1 b4").asked == ("roll", 1)


def test_a_druid_lures_a_ghost_away_which_does_not_move_yet():
    scene = Scene("1 6", lugh="b4 1").play("ziehe d1 b4")
    assert (scene.owner("lugh"), scene.asked) == (0, ("roll", 1))


def test_a_ghost_lures_nothing_and_trades_nothing():
    scene = Scene("1 1", ["", THREE], d1="centre", epona="c3 0", lugh="c4 1", d2="c2")
    assert scene.play("ziehe epona c4").owner("lugh") == 1
    scene = Scene("1 1", ["", THREE], d1="centre", epona="c3 0", d2="c2")
    assert scene.play("ziehe epona c2").asked == ("roll", 1)


@pytest.mark.parametrize("count", [1, 2])
def test_morrigan_steals_and_passes_to_her_victim(count):
    scene = Scene("1 6", ["", THREE], morrigan="c3 0", d2="c4").play("ziehe morrigan c4")
    assert scene.refusal("stiehl 3") == "steal_one_or_two"
    scene.play(f"stiehl {count}")
    assert scene.view().hand_sizes[:2] == (count, 3 - count)
    assert scene.owner("morrigan") == 1


@pytest.mark.parametrize("hand", ["", "fluch"])
def test_morrigan_takes_a_small_hand_without_a_question(hand):
    scene = Scene("1 6", ["", hand], morrigan="c3 0", d2="c4").play("ziehe morrigan c4")
    assert (scene.hand(0), scene.owner("morrigan"), scene.asked) == (hand, 1, ("move", 0))


def test_the_field_under_morrigan_still_acts_for_the_one_who_moved_her():
    scene = Scene("1 6", morrigan="c2 0", d2="c3").play("ziehe morrigan c3")
    assert (scene.hand(0), scene.hand(1)) == ("mistel-sonne", "")


def test_morrigan_enters_the_platz_for_the_druid_she_robbed_on_a_star():
    scene = Scene("1 2", morrigan="a1 0", d2="a12").play("ziehe morrigan a12")
    assert (scene.at("morrigan"), scene.owner("morrigan"), scene.at("d2")) == ("centre", 1, "a12")


def test_morrigan_leaves_her_own_druid_alone():
    scene = Scene("1 6", [THREE], morrigan="b4 0").play("ziehe morrigan a3")
    assert not scene.happened(events.Took)


def test_a_druid_who_meets_morrigan_gets_her_and_loses_nothing():
    scene = Scene("1 6", [THREE], morrigan="b4 1").play("ziehe d1 b4")
    assert (scene.owner("morrigan"), scene.hand()) == (0, THREE)


def test_cerridwen_draws_two_plants_even_from_the_platz_or_just_lured():
    for place in ("centre 0", "a5 1"):
        assert len(Scene("2 6", cerridwen=place).play("ziehe d1 a5").state.hands[0]) == 2
    assert len(Scene("2 6", cerridwen="c6 1").play("ziehe d1 a5").state.hands[0]) == 1


def test_arianrhod_lets_her_owners_figures_pass_druids():
    assert Scene("2 2", d1="c3", d2="c4", arianrhod="b9 0").targets() == {"c1", "c5"}
    assert Scene("2 2", d1="c3", d2="c4", arianrhod="b9 1").targets() == {"c1"}


def test_epona_lets_a_number_count_one_less_but_not_nothing():
    assert Scene("2 2", d1="c3", epona="centre 0").targets() == {"c1", "c2", "c4", "c5"}
    assert Scene("1 1", d1="c3", epona="centre 0").targets() == {"c2", "c4"}


def test_brigid_draws_from_either_spell_deck():
    scene = Scene("2 6", brigid="centre 0").play("ziehe d1 c5")
    assert scene.refusal("nimm pflanze") == "wrong_deck"
    assert scene.play("nimm sonne").hand() == "ernte"
    scene = Scene("2 6", decks={"mond": ""}, brigid="centre 0")
    assert scene.play("ziehe d1 c5").hand() == "ernte"


def test_lugh_rolls_one_die_again_once_a_turn():
    assert Scene("2 6").refusal("nochmal links") == "no_reroll"
    scene = Scene("(1) 6", lugh="centre 0").draws(1).play("nochmal rechts")
    assert [die.move for die in scene.state.dice] == [1, 2]
    assert "nimm pflanze" in scene.legal
    assert scene.refusal("nochmal links") == "already_rerolled"


def test_lugh_can_save_a_die_from_lapsing_but_not_bring_back_a_used_one():
    scene = Scene("2 3", d1="b9", lugh="c3 0", d2="c4", d3="c2").play("ziehe d1 b12")
    assert scene.legal == ["nochmal links", "passe"]
    assert scene.refusal("nochmal rechts") == "die_used"


def test_taranis_protects_his_owners_other_ghosts_but_not_morrigan():
    places = {"taranis": "c6 1", "lugh": "b4 1", "morrigan": "c10 1", "epona": "c12 2"}
    scene = Scene("1 6", **places).play("ziehe d1 b4")
    assert (scene.owner("lugh"), len(scene.happened(events.Resisted))) == (1, 1)
    assert "Taranis schützt Lugh: Der Geist bleibt bei dir." in scene.told(1)
    scene = Scene("3 6", **places).play("ziehe d1 b2")
    assert scene.refusal("vertreibe lugh") == "ghost_protected"
    banish = [line.split()[1] for line in scene.legal if line.startswith("vertreibe")]
    assert banish == ["epona", "taranis", "morrigan"]
