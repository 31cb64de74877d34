"""Analysing whole games of both kinds, single choices and puzzles, and the report."""

import json
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tafelrunde.cli import main
from tafelrunde.game import Picture, Viewer, plain
from tafelrunde.play.analysis.game import analyse
from tafelrunde.play.analysis.luck import chances_and_luck
from tafelrunde.play.analysis.position import NoJudge, verdict, weigh
from tafelrunde.play.analysis.puzzle import LEAST_LEAD, make_puzzle
from tafelrunde.play.analysis.report import report
from tafelrunde.play.analysis.results import (
    Analysis,
    Mistake,
    PlayerAnalysis,
    TurningPoint,
    named,
)
from tafelrunde.play.analysis.sentences import sentences
from tafelrunde.play.edition import current_edition
from tafelrunde.play.recordfile import read_record
from tafelrunde.play.replay import replay
from tests.play.games import NAMES, record_of
from training.targets.__main__ import PLANS, rows

TESTS = Path(__file__).parents[1]
KESSEL = current_edition("tests.tinygame", {}, Path())


@pytest.fixture(params=["eladin", "druiden"])
def edition(request):
    return current_edition(request.param, {}, Path())


@cache
def analysed(edition):
    record = record_of(edition, seats=(0, 2))
    return record, analyse(record)


def told(analysis, seat=0):
    return " ".join(sentences(analysis, Viewer(seat, NAMES)))


def test_the_chances_go_from_the_set_up_to_the_result(edition):
    record, analysis = analysed(edition)
    assert len(analysis.chances) == len(record.actions) + 1
    assert all(sum(each) == pytest.approx(1, abs=0.001) for each in analysis.chances)
    assert analysis.chances[0][:3] == pytest.approx((0.5, 0, 0.5), abs=0.1)
    assert [seat for seat, won in enumerate(analysis.chances[-1]) if won] == record.result[
        "winners"
    ]
    assert sum(player.luck for player in analysis.players) == pytest.approx(0, abs=0.001)


def test_an_analysis_repeats_tells_its_progress_and_holds_no_name(edition):
    (record, analysis), progress = analysed(edition), []
    assert analyse(record, lambda *done: progress.append(done)) == analysis
    assert progress == sorted(progress)
    assert progress[-1] == (len(analysis.chances),) * 2
    stored = msgspec.json.encode(pickle.loads(pickle.dumps(analysis)))
    assert msgspec.json.decode(stored, type=Analysis) == analysis
    assert not any(name.encode() in stored for name in NAMES)


def test_a_mistake_is_the_verdict_on_the_position_before_its_move(edition):
    record, analysis = analysed(edition)
    matches, rules = list(replay(record)), edition.rules
    assert analysis.mistakes
    for mistake in analysis.mistakes:
        action, state = record.actions[mistake.step], matches[mistake.step].state
        view, legal = rules.view(state, action.seat), rules.legal(state, action.seat)
        said = verdict(edition, view, legal, action.line, Viewer(action.seat, NAMES))
        assert (action.seat, action.line) == (mistake.seat, mistake.played)
        assert (said.mistake, said.better, said.cost) == (True, mistake.better, mistake.cost)
        assert said.better_text == named(mistake.better_text, NAMES)
        assert not verdict(edition, view, legal, said.better, Viewer(action.seat, NAMES)).cost
    for player in analysis.players:
        costs = [mistake.cost for mistake in analysis.mistakes if mistake.seat == player.seat]
        assert sum(costs) <= player.lost + 0.001


def test_the_luck_of_all_outcomes_of_a_step_cancels_out(edition):
    record, lucky = analysed(edition)[0], 0
    for match, action in zip(replay(record), record.actions[:12], strict=False):
        outcomes = edition.judge.outcomes(edition.rules, match.state, action.seat, action.line)
        rated = chances_and_luck(edition, [(state, outcomes) for _, state in outcomes])
        luck = [p * luck[0] for (p, _), (_, luck) in zip(outcomes, rated, strict=True)]
        assert sum(luck) == pytest.approx(0, abs=1e-5)
        lucky += any(luck)
    assert lucky


def test_leavers_stand_ins_and_a_new_seed(edition):
    server = {
        20: (1, "!left"),
        25: (0, "!stand-in idle"),
        30: (0, "!reseed"),
        35: (0, "!back"),
        40: (2, "!stand-in left"),
    }
    record = record_of(edition, seats=(0, 1, 2), server=server)
    analysis = analyse(record)
    assert [player.left for player in analysis.players] == [None, 21, 41]
    assert analysis.chances[20][1] > 0
    assert not any(chances[1] for chances in analysis.chances[21:])
    assert analysis.chances[31] == pytest.approx(analysis.chances[30], abs=0.0002)
    assert not any(record.actions[mistake.step].by for mistake in analysis.mistakes)
    assert analysis.players[2].choices < 20
    assert "Clara ist in Schritt 41 ausgeschieden. Danach gelten" in told(analysis)


@pytest.mark.parametrize(
    ("ending", "actions", "words"),
    [("aborted", 0, "abgebrochen"), ("timeout", 30, "Zeit"), ("abandoned", 30, "nur noch Bots")],
)
def test_a_game_that_was_cut_short_keeps_its_last_chances(edition, ending, actions, words):
    record, whole = analysed(edition)
    analysis = analyse(replace(record, actions=record.actions[:actions], ending=ending))
    assert analysis.chances[-1] == pytest.approx(whole.chances[actions], abs=0.0002)
    assert words in " ".join(report(analysis, Viewer(0, NAMES)))


@pytest.mark.parametrize(
    "name",
    ["eladin/record_version_1", "druiden/record_with_openers", "druiden/record_with_leaver"],
)
def test_records_of_older_rules_and_other_components(name):
    record = read_record(TESTS / f"{name}.json")
    analysis = analyse(record)
    assert len(analysis.chances) == len(record.actions) + 1
    assert ("schätzt nur grob" in told(analysis)) == (record.game == "druiden")


def test_a_game_without_a_judge_says_so():
    assert KESSEL.judge is None
    with pytest.raises(NoJudge):
        analyse(record_of(KESSEL))
    with pytest.raises(NoJudge):
        make_puzzle(KESSEL, "2027-01-01")


def test_numpy_waits_until_a_judge_is_asked():
    program = """
import sys, pathlib
import tafelrunde.serve, tafelrunde.play.analysis.command, tafelrunde.play.analysis.puzzle
from tafelrunde.play.edition import current_edition
for name in "eladin", "druiden":
    edition = current_edition(name, {}, pathlib.Path())
    assert edition.judge and edition.bot("schwer")
assert "numpy" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_puzzle_follows_from_its_seed_and_has_one_clear_answer(edition):
    puzzle = make_puzzle(edition, "2027-01-01")
    assert pickle.loads(pickle.dumps(puzzle)) == make_puzzle(edition, "2027-01-01")
    assert puzzle.view == edition.rules.view(puzzle.state, puzzle.seat)
    (best, _), *others = weigh(edition, puzzle.view, puzzle.legal).items()
    assert best == puzzle.best != edition.bot("mittel").choose(puzzle.view, puzzle.legal, Random(0))
    assert all(option.mistake and option.cost >= LEAST_LEAD for _, option in others)
    assert puzzle.why.endswith(".")


STORY = Analysis(
    id=7,
    chances=[(0.5, 0, 0.5), (0.8, 0, 0.2), (0.7, 0, 0.3), (0.2, 0, 0.8), (0, 0, 1)],
    players=[PlayerAnalysis(0, -0.4, 0.1, 5), PlayerAnalysis(2, 0.4, 0, 1)],
    mistakes=[Mistake(1, 0, "a", "b", 0.1, "Das ist sicherer.", "warten", "{2} schlagen")],
    turning_points=[TurningPoint(3, "{2} schlägt {0}.", {0: "{2} schlägt dich."})],
    ending="finished",
    rough=False,
)


def test_the_sentences_address_the_viewer():
    assert sentences(STORY, Viewer(0, NAMES))[:-1] == [
        "Dein Pech wog in dieser Partie schwerer als alles, was du verschenkt hast.",
        "(1) Schritt 3: Clara schlägt dich. Deine Chance fällt von 70 % auf 20 %.",
        "Du hattest Pech: Der Zufall hat dir 40 Prozentpunkte Siegchance genommen.",
        "Clara hatte Glück: 40 Prozentpunkte mehr.",
        "Du hast in 5 Entscheidungen etwa 10 Prozentpunkte verschenkt."
        " Ein klarer Fehler war dabei.",
        "Clara hat in einer Entscheidung nichts verschenkt, soweit der Computer sieht.",
        "Schritt 1. Dein Zug: warten. Besser: Clara schlagen. Das ist sicherer."
        " Der Unterschied macht etwa 10 Prozentpunkte Siegchance aus.",
    ]
    watched = told(STORY, seat=None)
    assert "Clara schlägt Anna." in watched
    assert not {"du", "dir", "dich", "dein", "deine"} & set(watched.lower().split())


@pytest.mark.parametrize("width", [24, 40, 80, None])
def test_the_chart_fits_and_shows_the_viewers_chance_as_a_height(width):
    [picture] = [line for line in report(STORY, Viewer(2, NAMES, width=width)) if "\n" in line]
    rows = plain(picture).splitlines()
    assert isinstance(picture, Picture)
    assert max(map(len, rows)) < (width or 80)
    assert [sum(row[column] == "#" for row in rows[:10]) for column in (7, -1)] == [5, 10]
    assert "1" in rows[10]


@pytest.mark.parametrize("viewer", [Viewer(0, NAMES, graphics=False), Viewer(0, NAMES, width=20)])
def test_words_replace_the_chart(viewer):
    lines = report(STORY, viewer)
    assert not any(isinstance(line, Picture) for line in lines)
    assert lines[1] == (
        "Deine Siegchance: am Anfang 50 %, nach einem Viertel 80 %, zur Halbzeit 70 %, nach drei"
        " Vierteln 20 % und am Ende 0 %. Am höchsten war sie in Schritt 1 mit 80 %."
    )


@pytest.fixture
def command(tmp_path, capsys):
    def command(record, *flags):
        (tmp_path / "r.json").write_bytes(msgspec.json.encode(record))
        return main(["analyse", str(tmp_path / "r.json"), *flags]), "".join(capsys.readouterr())

    return command


def test_the_command_prints_the_report_or_json(edition, command):
    record, analysis = analysed(edition)
    status, output = command(record, "--json")
    assert (status, json.loads(output)) == (0, json.loads(msgspec.json.encode(analysis)))
    status, output = command(record, "--player", "anna")
    assert status == 0
    assert "### du" in output
    assert "\x1b" not in output


def test_the_command_says_what_is_wrong_with_its_input(command):
    record = record_of(current_edition("eladin", {}, Path()))
    for contents, flags, status, words in [
        ("nothing", (), 2, "this is no game record"),
        (replace(record, actions=record.actions[1:]), (), 1, "NOT verified"),
        (record, ("--player", "Otto"), 2, "the players are Anna and Jürgen"),
        (record_of(KESSEL), (), 2, "not built in"),
        (record_of(KESSEL), ("--game", "tests.tinygame"), 2, "has no analysis"),
    ]:
        given, output = command(contents, *flags)
        assert given == status
        assert words in output


def test_the_targets_are_measured_for_two_players():
    plan = PLANS["eladin"]._replace(
        equal_games=2, luck_games=2, mixed_games=8, pairs=1, match_games=1
    )
    two = [row for _, (_, row) in zip(range(5), rows("eladin", plan, seed=0), strict=False)]
    assert [row.measure.split()[0] for row in two] == [
        "said/won",
        "variance",
        "mean",
        "lost",
        "cost",
    ]
    assert two[0].met is None, "two games are not enough cases"
    assert two[2].met
