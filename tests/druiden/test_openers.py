"""Half-typed choices, which the rules answer with a draft."""

from pathlib import Path

import pytest

from tafelrunde.play.recordfile import read_record
from tafelrunde.play.replay import replay
from tafelrunde.play.verify import verify
from tests.druiden.scene import Scene

# Exported by the server at commit 103fc28, which stored openers as actions. Never regenerate it.
OLD_RECORD = Path(__file__).with_name("record_with_openers.json")


def before_the_roll():
    return Scene(hands=["nebel rueckenwind"], d1="c3", d2="c6")


def magic_roll():
    return Scene("(1) (2)", lugh="c6 1")


def giving_two_cards():
    scene = Scene("1 1", ["fluch raub", "klee-mond farn-mond"], d1="c3", d2="c4")
    return scene.play("ziehe d1 c4", "tausche")


@pytest.mark.parametrize(
    ("position", "opener"),
    [
        (before_the_roll, "zaubere nebel"),
        (before_the_roll, "zaubere rueckenwind"),
        (magic_roll, "versetze lugh"),
        (giving_two_cards, "gib fluch"),
    ],
)
def test_an_opener_is_on_the_menu_and_accepted_but_not_legal(position, opener):
    scene = position()
    legal, watched = scene.legal, (scene.view(1), scene.view(None))
    assert opener in scene.view().choices
    assert opener not in legal

    assert scene.play(opener).step.draft
    assert scene.view().begun == opener
    assert set(scene.view().choices) <= set(legal)
    assert (scene.legal, (scene.view(1), scene.view(None))) == (legal, watched)

    assert not scene.play(scene.view().choices[0]).step.draft
    assert scene.view().begun == ""


def test_an_old_record_with_openers_among_its_actions_replays_and_verifies():
    record = read_record(OLD_RECORD)
    verify(record)
    _, *matches = replay(record)
    steps = zip(record.actions, matches, strict=True)
    assert [action.line for action, match in steps if match.draft] == [
        "zaubere rueckenwind",
        "ziehe d1 b2",
        "ziehe d1 a2",
        "versetze taranis",
        "versetze taranis",
    ]
