"""Ghosts that bring cards or do not rest, and what the bots make of them."""

from random import Random

import pytest
from msgspec.structs import replace

from druiden import GAME
from druiden.bots.measures import measures
from druiden.rules.events import Drew, TurnBegan
from tests.druiden import scene as scenes
from tests.druiden import terminal
from tests.druiden.scene import SETTINGS, Scene

CHANGES = {
    "zwergenkoenig": {"gift": ("pflanze", "mond")},
    "morrigan": {"gift": ("pflanze",) * 3, "rests": False},
}
BOX = replace(
    SETTINGS.components,
    ghosts=tuple(replace(g, **CHANGES.get(g.id, {})) for g in SETTINGS.components.ghosts),
    numbers=replace(SETTINGS.components.numbers, rest_rounds=1),
    points=replace(SETTINGS.components.points, thief=20),
)
GIFTED = replace(SETTINGS, components=BOX)
CULT_GHOSTS_TAKEN = {
    ghost.id: f"b{number} 1" for number, ghost in enumerate(BOX.ghosts, 10) if ghost.cult
}


@pytest.fixture(autouse=True)
def gifted(monkeypatch):
    monkeypatch.setattr(scenes, "RULES", GAME.rules(GIFTED, GAME.rules_version))
    monkeypatch.setattr(scenes, "PRESENTER", GAME.presenter(GIFTED))


def on_ghost_field(**options):
    return Scene("1 1", d1="c6", **options).play("ziehe d1 c7")


def choice(bot, scene):
    return bot.choose(scene.view(), scene.legal, Random(0))


def test_the_summoner_draws_the_gift_and_only_they_see_it():
    scene = on_ghost_field(decks={"pflanze": "klee-mond farn-mond", "mond": "raub"})
    assert scene.play("beschwoere zwergenkoenig").hand() == "klee-mond raub"
    assert "Raub" in scene.told(0)
    assert "Raub" not in scene.told(1)
    assert scene.view(1).most_spells[0] == 1


def test_a_gift_is_no_more_than_the_deck_holds():
    scene = on_ghost_field(decks={"pflanze": "klee-mond"}).play("beschwoere morrigan")
    assert (scene.hand(), scene.happened(Drew)) == ("klee-mond", [Drew(0, "pflanze", 1)])


def test_cerridwen_does_not_double_a_gift():
    scene = on_ghost_field(cerridwen="centre 0").play("beschwoere morrigan")
    assert len(scene.hand().split()) == 3


def test_a_ghost_that_changes_owners_brings_nothing():
    scene = Scene("1 1", d1="b12", zwergenkoenig="b13 1").play("ziehe d1 b13")
    assert (scene.owner("zwergenkoenig"), scene.hand()) == (0, "")


def test_a_box_that_names_neither_gives_no_gifts_and_lets_every_ghost_rest():
    assert {(ghost.gift, ghost.rests) for ghost in SETTINGS.components.ghosts} == {((), True)}


@pytest.mark.parametrize(("ghost", "moves"), [("morrigan", True), ("zwergenkoenig", False)])
def test_only_a_ghost_that_does_not_rest_moves_in_the_next_round(ghost, moves):
    scene = on_ghost_field(players=2, d2="centre").play(f"beschwoere {ghost}")
    assert ("ruht" not in scene.told(0, explained=set())) == moves
    assert bool(scene.roll("(1) 3").targets(ghost)) == moves


def test_the_question_and_the_rules_tell_of_both():
    assert "bringt beim Beschwören eine Pflanze und einen Mondzauber" in on_ghost_field().question()
    rules = terminal.prose(scenes.PRESENTER.rules(terminal.viewer(0)))
    assert "bringt beim Beschwören 3 Pflanzen" in rules
    assert "Ein beschworener Geist außer Morrigan ruht die nächste Runde" in rules


def test_a_tip_names_as_much_of_the_gift_as_is_left():
    view = on_ghost_field(decks={"pflanze": "klee-mond farn-mond"}).view()
    reason = GAME.bot(GIFTED, "schwer").reason(view, "beschwoere morrigan")
    assert reason.endswith(", außerdem ziehst du sofort 2 Pflanzen.")


def test_only_the_shy_bot_leaves_the_two_outside():
    scene = on_ghost_field(**CULT_GHOSTS_TAKEN)
    assert choice(GAME.bot(GIFTED, "schwer"), scene).startswith("beschwoere")
    assert not choice(GAME.sparring_bots(GIFTED)["scheu"], scene).startswith("beschwoere")


def test_a_bot_does_not_summon_morrigan_with_no_time_to_pass_her_on():
    places = CULT_GHOSTS_TAKEN | scenes.FOUR_ON_THE_PLATZ
    scene = on_ghost_field(decks={"pflanze": ""}, zwergenkoenig="b5 1", **places)
    assert "beschwoere morrigan" in scene.legal
    assert choice(GAME.bot(GIFTED, "schwer"), scene) != "beschwoere morrigan"


@pytest.mark.parametrize(("hand", "stolen"), [("klee-mond", True), ("", False)])
def test_a_theft_is_measured_only_if_it_takes_a_card(hand, stolen):
    scene = Scene("1 1", ("", hand), morrigan="c17 0").play("ziehe morrigan c18")
    assert scene.owner("morrigan") == 1
    assert measures(BOX, [TurnBegan(0, 2), *scene.events])["thief_steals"] == stolen
