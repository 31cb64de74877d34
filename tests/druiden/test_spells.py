from druiden.rules import events
from druiden.rules.state import Glimpse
from tests.druiden.scene import Scene, at_vote


def test_one_spell_a_turn_before_the_roll_and_then_it_is_gone():
    scene = Scene(hands=["ernte ernte"]).play("zaubere ernte")
    assert (scene.hand(), scene.view(1).played) == ("mistel-sonne ernte", ("ernte",))
    assert scene.refusal("zaubere ernte") == "one_spell_a_turn"
    assert Scene("2 3", ["ernte"]).refusal("zaubere ernte") == "spell_before_roll"
    assert Scene().refusal("zaubere ernte") == "card_not_held"


def test_ernte_takes_from_a_player_only_when_the_deck_is_empty():
    hands = ["ernte", "klee-mond"]
    assert Scene(hands=hands).refusal("zaubere ernte d2") == "harvest_from_deck"
    scene = Scene(hands=hands, decks={"pflanze": ""})
    assert scene.legal == ["wuerfel", "zaubere ernte d2"]
    assert scene.play("zaubere ernte d2").hand() == "klee-mond"


def test_rueckenwind_is_a_normal_move_of_one_to_three_fields():
    scene = Scene(hands=["rueckenwind"], d1="c3", d2="c4")
    fields = {line.split()[3] for line in scene.legal[1:]}
    assert fields == {"c4", "c2", "c1", "c24", "b1"}
    assert scene.refusal("zaubere rueckenwind d1 c5") == "druid_in_the_way"
    scene.play("zaubere rueckenwind d1 c1")
    assert (scene.hand(), scene.asked) == ("ernte", ("roll", 0))
    assert scene.roll("2 3").targets()


def test_a_turn_ends_when_rueckenwind_takes_the_last_figure_to_the_platz():
    assert Scene(hands=["rueckenwind"]).play("zaubere rueckenwind d1 a2").asked == ("roll", 1)


def test_a_ghost_gained_by_rueckenwind_does_not_move_in_that_turn():
    scene = Scene(hands=["rueckenwind"]).play("zaubere rueckenwind d1 b2", "beschwoere epona")
    assert not scene.roll("2 3").targets("epona")


def test_hellsicht_shows_one_hand_to_the_caster_alone():
    scene = Scene(hands=["hellsicht", "klee-mond fluch"]).play("zaubere hellsicht d2")
    (seen,) = scene.happened(events.HandSeen)
    assert seen.cards == ("klee-mond", "fluch")
    assert [seen.visible_to(seat) for seat in (0, 1, 2, None)] == [True, False, False, False]
    assert scene.view(0).glimpses == (Glimpse(0, 1, seen.cards, True),)
    assert scene.view(2).glimpses == ()


def test_what_was_seen_follows_what_everyone_sees_afterwards():
    scene = Scene(hands=["hellsicht", "klee-mond farn-mond ernte", "raub"])
    scene.play("zaubere hellsicht d2").roll("(1) 3").play("ziehe d1 b4", "zaubere ernte")
    assert scene.view(0).glimpses == (Glimpse(0, 1, ("klee-mond", "farn-mond"), True),)
    scene.roll("2 3").play("ziehe d2 c16", "zaubere raub d2")
    assert scene.view(0).glimpses == (Glimpse(0, 1, ("klee-mond", "farn-mond"), False),)


def test_bann_banishes_a_ghost_from_the_rings():
    scene = Scene(hands=["bann"], lugh="c6 1", taranis="centre 1", epona="c10 2")
    assert scene.legal == ["wuerfel", "zaubere bann epona"]
    assert scene.play("zaubere bann epona").at("epona") == "outside"


def test_nebel_swaps_two_figures_and_no_field_acts():
    scene = Scene(hands=["nebel"], d2="a2", lugh="c3 1", d3="c3")
    assert scene.refusal("zaubere nebel d3 lugh") == "same_field"
    scene.play("zaubere nebel d1 d2")
    assert (scene.at("d1"), scene.at("d2"), scene.asked) == ("a2", "a3", ("roll", 0))


def test_raub_takes_a_random_card_from_another_player():
    scene = Scene(hands=["raub", "klee-mond fluch"])
    assert scene.refusal("zaubere raub d3") == "empty_hand"
    assert scene.refusal("zaubere raub d1") == "needs_player"
    assert scene.draws(2).play("zaubere raub d2").hand() == "fluch"


def test_the_fluch_plants_and_vote_spells_are_not_cast_in_a_turn():
    scene = Scene(hands=["klee-mond fuersprache fluch"])
    assert scene.legal == ["wuerfel"]
    assert scene.refusal("zaubere fluch") == "curse_unplayable"
    assert scene.refusal("zaubere klee-mond") == "not_a_spell"
    assert scene.refusal("zaubere fuersprache mond") == "spell_for_vote"


def test_fuersprache_and_schweigen_change_the_shown_votes():
    scene = at_vote(["", "fuersprache fuersprache schweigen schweigen"])
    scene.play(*["stimme sonne"] * 3)
    assert (scene.state.votes.sonne, scene.state.votes.mond) == (5, 2)
    scene.play(*["zaubere fuersprache mond"] * 2, *["zaubere schweigen sonne"] * 2)
    assert scene.result.cult == "mond"


def test_schweigen_needs_a_vote_to_strike():
    places = dict.fromkeys(("lugh", "brigid", "taranis", "morrigan"), "centre 2")
    scene = at_vote(["schweigen raub"], **places).play(*["stimme sonne"] * 3)
    assert scene.refusal("zaubere schweigen mond") == "no_vote_to_strike"
    assert scene.refusal("zaubere raub d2") == "spell_before_roll"
