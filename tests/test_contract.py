"""The shipped games and the manual's example keep the contract, and a broken game is found out."""

from functools import cache
from pathlib import Path

import pytest

from examples import kessel
from tafelrunde import cli
from tafelrunde.config.loader import default_rooms
from tafelrunde.contract.command import CHECKS
from tafelrunde.contract.trial import Trial
from tafelrunde.game import Picture, Result, Step
from tafelrunde.play.edition import current_edition

MODULES = [*(room.game for room in default_rooms()), "tests.tinygame"]


@cache
def trial_of(module):
    return Trial(current_edition(module, {}, Path()))


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("module", MODULES)
def test_it_keeps_the_contract(module, check):
    assert check(trial_of(module)) is None


def test_the_search_for_drafts_finds_every_kind_in_merlins_erben():
    verbs = {draft.line.split()[0] for draft in trial_of("druiden").drafts}
    assert verbs == {"zaubere", "ziehe", "versetze", "gib"}


@pytest.mark.parametrize("module", ["eladin", "druiden"])
def test_the_shipped_games_address_most_events_to_few_seats(module):
    trial = trial_of(module)
    addressed = [trial.presenter.addressed(e) for game in trial.playthroughs for e in game.events]
    assert sum(seats is not None and len(seats) < 2 for seats in addressed) > 0.8 * len(addressed)
    assert trial.rules.open_information == (module == "eladin")


def test_the_example_passes_by_the_manuals_command(capsys):
    assert cli.main(["check-game", "examples.kessel", "--setting", "turns=2"]) == 0
    assert capsys.readouterr().out.endswith(
        f"Kessel: {len(CHECKS)} of {len(CHECKS)} checks pass.\n"
    )


@pytest.mark.parametrize(
    ("owner", "method", "broken", "complaint"),
    [
        (kessel.Rules, "abandoned", lambda *_: Result((0,), (), ()), "nobody wins an abandoned"),
        (
            kessel.Rules,
            "remove",
            lambda _, state, *rest: Step(state, ()),
            "only seated players are",
        ),
        (kessel.Rules, "automatic", lambda *_: "mogle", "automatic gives a legal line"),
        (kessel.Presenter, "ask", lambda *_: ["Los!"], "begins with YOUR_TURN"),
        (kessel.Presenter, "board", lambda *_: [Picture("#")], "gets no Picture"),
        (kessel.Presenter, "narrate", lambda *_: 1 / 0, "ZeroDivisionError"),
        (kessel.Kessel, "pick_role", lambda *_: "hexe", "no role twice"),
        (kessel.CarefulBot, "choose", lambda *_: "mogle", "chooses a legal line; got 'mogle'"),
    ],
)
def test_a_broken_game_is_told_what_is_wrong(owner, method, broken, complaint, monkeypatch, capsys):
    monkeypatch.setattr(owner, method, broken)
    assert cli.main(["check-game", "examples.kessel"]) == 1
    assert complaint in capsys.readouterr().out


def test_a_module_that_is_no_game_is_named(capsys):
    assert cli.main(["check-game", "json"]) == 2
    assert capsys.readouterr().err == "Cannot check: the module 'json' has no GAME\n"
