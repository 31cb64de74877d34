import argparse
import json
from pathlib import Path

import pytest

from tafelrunde.play import simulate as command
from tafelrunde.play.edition import current_edition
from tafelrunde.play.selfplay import PlayedGame, Simulation
from tafelrunde.play.summary import Share, SummaryBuilder, wilson
from tests import tinygame

KESSEL = current_edition("tests.tinygame", {}, Path())


@pytest.fixture
def simulate(capsys):
    def simulate(arguments, game="tests.tinygame"):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        try:
            status = command.run(parser.parse_args([game, "--jobs", "1", *arguments.split()]))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return simulate


def test_wins_go_by_the_bots_as_given(simulate):
    status, out, err = simulate("--bots zufall,Schwer,zufall --games 600 --json")
    figures = json.loads(out)
    assert (status, figures["games"]) == (0, 600)
    assert [type(wins) for wins in figures["wins"]] == [int] * 3
    assert figures["shares"][1]["low"] > max(figures["shares"][i]["high"] for i in (0, 2))
    assert figures["measures"]["actions"]["median"] == 18
    assert err.startswith("CPU time for a decision: zufall ")


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_seed_fixes_the_output_whatever_the_jobs(simulate, form):
    arguments = f"--bots schwer,zufall --games 45 {form}"
    once = simulate(f"{arguments} --seed 5")[1]
    assert simulate(f"{arguments} --seed 5 --jobs 3")[1] == once
    assert simulate(f"{arguments} --seed 6")[1].replace("6", "5") != once.replace("6", "5")


def test_every_bot_takes_every_seat(monkeypatch):
    monkeypatch.setattr(tinygame.Rules, "result", lambda *_: tinygame.Result((0,), (), ()))
    series = Simulation(KESSEL, ("zufall",) * 3, seed=1)
    assert sorted(outcome.winners for outcome in series.play_all(3, jobs=1)) == [(0,), (1,), (2,)]


def test_settings_and_measures_reach_the_game(simulate, monkeypatch):
    def measures(self, settings, events):
        return {"kept": sum(isinstance(event, tinygame.Kept) for event in events), "played": 1}

    monkeypatch.setattr(tinygame.Kessel, "measures", measures)
    out = simulate("--bots zufall,zufall --games 9 --setting turns=5")[1]
    rows = [line.split() for line in out.splitlines()]
    assert ["kept", "10.00", "10.00", "to", "10.00", "10"] in rows
    assert ["played", "100.0", "%", "70.1", "to", "100.0"] in rows


def test_a_shared_win_counts_for_each_and_its_share_is_split():
    tally = SummaryBuilder(Simulation(KESSEL, ("schwer", "zufall"), seed=1))
    tally.add(PlayedGame((0, 1), (0, 1), {}, (2, 0), (1.0, 0)))
    tally.add(PlayedGame((0,), (1, 0), {}, (2, 0), (1.0, 0)))
    figures = tally.summary()
    assert figures.wins == [2, 1]
    assert [each.share for each in figures.shares] == [0.75, 0.25]
    assert [each.share for each in figures.seat_shares] == [0.25, 0.75]
    assert tally.seconds_per_decision() == {"schwer": 0.5}


def test_intervals_are_wilsons():
    assert wilson(50, 100) == Share(0.5, 0.4038, 0.5962)
    assert wilson(0, 10) == Share(0, 0, 0.2775)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--bots schwr,zufall", "no bot 'schwr'; did you mean 'schwer'?"),
        ("--bots x,zufall", "there are zufall, leicht, mittel and schwer"),
        ("--bots schwer", "for 2 to 3 players, and --bots names 1"),
        ("--bots schwer,schwer --games 0", "a whole number from 1 up, not '0'"),
        ("--bots schwer,schwer --setting turns", "expected KEY=VALUE"),
        ("--bots schwer,schwer --setting turn=1", "did you mean 'turns'?"),
    ],
)
def test_bad_arguments_name_the_cause(simulate, arguments, message):
    status, out, err = simulate(arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_an_unknown_game_is_named(simulate):
    status, _, err = simulate("--bots schwer,schwer", game="schach")
    assert (status, "'schach' cannot be imported" in err) == (2, True)


def test_a_bot_that_plays_an_illegal_line_is_named(simulate, monkeypatch):
    monkeypatch.setattr(tinygame.CarefulBot, "choose", lambda *_: "mogle")
    status, _, err = simulate("--bots schwer,zufall")
    assert (status, "game 1: schwer played the illegal 'mogle'" in err) == (1, True)


def test_ctrl_c_ends_it_with_one_word(simulate, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(SummaryBuilder, "add", interrupt)
    assert simulate("--bots schwer,zufall --jobs 2") == (130, "", "Interrupted.\n")
