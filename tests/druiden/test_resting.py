"""A summoned ghost rests for `numbers.rest_rounds`."""

import pytest
from msgspec.structs import replace

from druiden import GAME
from tests.druiden import scene as scenes
from tests.druiden import terminal
from tests.druiden.scene import SETTINGS, Scene


@pytest.fixture(autouse=True)
def one_round_of_rest(monkeypatch):
    box = SETTINGS.components
    settings = replace(
        SETTINGS, components=replace(box, numbers=replace(box.numbers, rest_rounds=1))
    )
    monkeypatch.setattr(scenes, "RULES", GAME.rules(settings, 1))
    monkeypatch.setattr(scenes, "PRESENTER", GAME.presenter(settings))


def summoned():
    """Seat 0 has summoned Lugh in round 2, and is the only one left on the rings."""
    scene = Scene("1 1", players=2, d1="c6", d2="centre")
    return scene.play("ziehe d1 c7", "beschwoere lugh")


def test_a_ghost_sits_out_the_round_after_its_summoning():
    scene = summoned().roll("(1) 3")
    assert (scene.state.turn.round, scene.targets("lugh")) == (3, set())
    assert scene.refusal("ziehe lugh c6") == "figure_spent"
    assert "Lugh ruht nach der Beschwörung und zieht erst in Runde 4." in scene.type(
        "ziehe lugh c6"
    )
    assert "zieht aber erst in Runde 4." in scene.type("geister")
    assert "c6" in scene.play("ziehe d1 c4").roll("(1) 3").targets("lugh")


def test_its_power_works_meanwhile():
    assert "nochmal links" in summoned().roll("(1) 3").legal


def test_the_rule_is_told_at_the_summoning_and_in_the_rules():
    rule = "Ein beschworener Geist ruht die nächste Runde; seine Kraft wirkt sofort"
    assert f"{rule}." in summoned().told(0, explained=set())
    assert f"{rule}." in terminal.prose(scenes.PRESENTER.rules(terminal.viewer(0)))


def test_the_hint_before_a_summoning_tells_of_the_rest():
    question = Scene("1 1", players=2, d1="c6").play("ziehe d1 c7").question(explained=set())
    assert "zieht nach einer Runde Ruhe mit" in question
