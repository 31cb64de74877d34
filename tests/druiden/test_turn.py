from druiden.rules import events
from tafelrunde.game import Chance
from tests.druiden.scene import RULES, Scene


def test_the_game_is_set_up_with_shuffled_decks_and_a_first_player_by_lot():
    states = [RULES.start(["", None, "", "", None], Chance(bytes([n]))).state for n in range(20)]
    assert {state.first for state in states} == {0, 2, 3}
    assert len({state.decks for state in states}) == 20
    view = RULES.view(states[0], 0)
    assert (view.decks.pflanze, view.decks.sonne, view.decks.mond) == (26, 6, 7)
    assert [f.at for f in view.figures] == ["waiting"] * 3 + ["outside"] * 8
    assert view.hand_sizes == (0, None, 0, 0, None)
    assert view.question.kind == "enter"


def test_a_druid_begins_on_a_star_with_room_and_that_is_no_landing():
    scene = Scene("1 6", ["", "", "klee-mond"], d1="b2", d2="waiting", d3="a4").play("ziehe d1 b3")
    assert scene.asked == ("enter", 1)
    assert scene.refusal("setze a1") == "not_a_star"
    scene.play("setze a4")
    assert (scene.at("d2"), scene.asked) == ("a4", ("roll", 1))


def test_a_full_star_takes_no_third_druid():
    scene = Scene("1 6", players=4, d1="b2", d2="waiting", d3="a4", d4="a4").play("ziehe d1 b3")
    assert scene.refusal("setze a4") == "field_full"
    assert len(scene.legal) == 5


def test_one_figure_uses_one_die_of_its_choice():
    scene = Scene(d1="c2").roll("2 3")
    assert scene.targets() == {"c4", "c24", "b1", "c5", "c23", "a1", "b2", "b18"}
    scene.play("ziehe d1 c4")
    assert scene.asked == ("roll", 1)
    assert not scene.happened(events.Lapsed)


def test_moving_is_compulsory_and_exact():
    scene = Scene("2 3", d1="c2")
    assert scene.refusal("passe") == "must_move"
    assert scene.refusal("ziehe d1 c3") == "out_of_reach"
    assert scene.refusal("ziehe d1 c2") == "must_leave_field"
    assert scene.refusal("ziehe d2 c20") == "not_your_figure"
    assert scene.refusal("ziehe d1 c4", seat=1) == "not_your_turn"


def test_each_die_moves_a_different_figure_in_either_order():
    scene = Scene("2 3", d1="c2", taranis="b9 0").play("ziehe taranis b12")
    assert scene.refusal("ziehe taranis b10") == "figure_spent"
    assert scene.targets() == {"c4", "c24", "b1"}
    assert scene.play("ziehe d1 c4").asked == ("roll", 1)


def test_the_player_names_the_die_where_both_serve_and_it_matters():
    scene = Scene("2 gerade", d1="c2", taranis="b9 0")
    assert {"ziehe d1 c4 2", "ziehe d1 c4 gerade"} <= set(scene.legal)
    assert "ziehe d1 c4" not in scene.legal
    scene.play("ziehe d1 c4")
    assert (scene.at("d1"), scene.events) == ("c2", [])
    scene.play("ziehe d1 c4 gerade")
    assert scene.targets("taranis") == {"b7", "b11", "a7", "c13"}


def test_no_die_is_named_where_it_does_not_matter():
    scene = Scene("2 gerade", d1="c2")
    assert scene.refusal("ziehe d1 c4 2") == "die_not_needed"
    assert scene.play("ziehe d1 c4").at("d1") == "c4"


def test_an_opener_binds_to_nothing_and_cannot_be_used_to_stall():
    scene = Scene("2 gerade", d1="c2", taranis="b9 0").play("ziehe d1 c4")
    assert scene.refusal("ziehe d1 c24") == "finish_line"
    assert scene.play("ziehe d1 c6").at("d1") == "c6"


def test_ghosts_can_be_passed_and_druids_cannot():
    scene = Scene("2 2", d1="c3", d2="c4", lugh="c2 1", epona="c2 1")
    assert scene.targets() == {"c1"}
    assert scene.refusal("ziehe d1 c5") == "druid_in_the_way"


def test_a_ghost_cannot_pass_its_own_druid():
    assert Scene("2 2", d1="c4", taranis="c3 0").targets("taranis") == {"c1"}


def test_a_field_holds_two_figures_at_most():
    scene = Scene("1 1", d1="c3", d2="c4", lugh="c4 1", epona="c2 1")
    assert scene.targets() == {"c2"}
    assert scene.refusal("ziehe d1 c4") == "field_full"


def test_dice_that_no_figure_can_use_lapse():
    scene = Scene(d1="c3", d2="c2", d3="c4").roll("2 3")
    assert scene.happened(events.Lapsed) == [events.Lapsed(0, ("2", "3"))]
    assert scene.asked == ("roll", 1)


def test_the_second_die_is_judged_after_the_first_move():
    scene = Scene("2 3", d1="c2", taranis="c3 0", d2="c4")
    assert not scene.targets("taranis")
    assert scene.play("ziehe d1 b1").targets("taranis") == {"c24", "b1"}


def test_a_second_die_that_is_left_without_use_lapses():
    scene = Scene("2 3", d1="b9", taranis="c3 0", d2="c4", d3="c2").play("ziehe d1 b12")
    assert scene.happened(events.Lapsed) == [events.Lapsed(0, ("2",))]


def test_two_circles_allow_two_cards_from_any_decks_instead_of_a_move():
    scene = Scene("(1) (2)", taranis="b9 0").play("nimm mond")
    assert (scene.hand(), scene.asked) == ("bann", ("deck", 0))
    scene.play("nimm pflanze")
    assert (scene.hand(), scene.at("d1"), scene.asked) == ("mistel-sonne bann", "a3", ("roll", 1))
    assert Scene("(1) (2)").play("nimm mond pflanze").state.hands == scene.state.hands


def test_the_magic_draw_takes_what_is_left():
    scene = Scene("(1) (2)", decks={"pflanze": "", "sonne": "", "mond": "raub"})
    assert scene.refusal("nimm pflanze") == scene.refusal("nimm mond mond") == "deck_empty"
    assert (scene.play("nimm mond").hand(), scene.asked) == ("raub", ("roll", 1))


def test_two_circles_allow_setting_any_ghost_elsewhere_where_nothing_acts():
    scene = Scene("(1) (2)", ["", "klee-mond"], d2="c3", morrigan="b9 2", d3="c6", lugh="c6 1")
    assert scene.refusal("versetze morrigan a2") == "no_ghost_on_star"
    assert scene.refusal("versetze morrigan c6") == "field_full"
    assert scene.refusal("versetze morrigan b9") == "must_leave_field"
    assert scene.refusal("versetze d2 b1") == "not_a_ghost"
    assert scene.refusal("versetze epona b1") == "not_on_rings"
    scene.play("versetze morrigan c3")
    assert (scene.at("morrigan"), scene.owner("morrigan"), scene.hand()) == ("c3", 2, "")
    assert scene.asked == ("roll", 1)


def test_magic_needs_both_circles_and_both_dice():
    assert Scene("(1) 3").refusal("nimm pflanze") == "no_magic"
    scene = Scene("(1) (2)", taranis="b9 0").play("ziehe d1 b4")
    assert scene.refusal("nimm pflanze") == "no_magic"


def test_a_player_who_is_walled_in_may_decline_the_magic():
    scene = Scene(d1="c3", d2="c2", d3="c4").roll("(3) (2)")
    assert "nimm pflanze" in scene.legal
    assert scene.play("passe").asked == ("roll", 1)


def test_a_player_without_a_figure_on_the_rings_is_skipped():
    assert Scene("1 6", d2="centre").play("ziehe d1 b4").asked == ("roll", 2)
    assert Scene("1 6", d2="centre", lugh="b9 1").play("ziehe d1 b4").asked == ("roll", 1)


def test_rounds_are_counted_even_if_the_first_player_is_skipped():
    scene = Scene("1 6", players=2).play("ziehe d1 a2").roll("2 3").play("ziehe d2 c20")
    assert (scene.asked, scene.state.turn.round) == (("roll", 1), 3)


def test_automatik_answers_only_where_public_facts_leave_no_choice():
    assert RULES.automatic(Scene().state, 0) == "wuerfel"
    assert RULES.automatic(Scene(hands=["klee-mond"]).state, 0) is None
    assert RULES.automatic(Scene("2 3").state, 0) is None
    assert RULES.automatic(Scene("2 2", d1="c3", d2="c4").state, 0) == "ziehe d1 c1"


def test_automatik_rolls_for_a_player_who_was_seen_to_draw_only_plants():
    scene = Scene("2 6", players=2, d2="centre").play("ziehe d1 a5")
    assert (scene.hand(), RULES.automatic(scene.state, 0)) == ("mistel-sonne", "wuerfel")
    scene.roll("2 3").play("ziehe d1 c9")
    assert RULES.automatic(scene.state, 0) is None


def test_statistics_count_own_faces_and_summoned_ghosts():
    scene = Scene().roll("knick 3").play("ziehe d1 b2", "beschwoere lugh")
    assert [entry for event in scene.events for entry in RULES.tally(event)] == [
        (0, "rolled_knick", 1),
        (0, "rolled_3", 1),
        (0, "ghosts_summoned", 1),
    ]
