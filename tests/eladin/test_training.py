"""The training plays by the real rules, and its network is the one that the bot then runs."""

import math
import subprocess
import sys
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from eladin.bots.features import inputs
from eladin.bots.network import Network
from eladin.outlook import options
from tests.eladin.table import legal, questions
from training import boards, fit
from training.arena import Arena
from training.model import Model

STATES = questions(range(6))
MOVES = [(state, move) for state in STATES for move in options(state)]


def board(teams, seat):
    return [teams[(seat + quarter) % 4] or (boards.EMPTY,) * 4 for quarter in range(4)]


def stacked(items):
    return np.moveaxis(np.array(items, np.int8), 0, -1)


def after_moves():
    return stacked([board(move.played(state.pieces), move.seat) for state, move in MOVES])


def active_inputs():
    return boards.active_inputs(after_moves(), np.array([s.roll == 6 for s, _ in MOVES]))


def test_legal_moves_agree_with_the_rules():
    own = stacked([state.team(state.turn) for state in STATES])
    allowed = boards.legal_moves(own, stacked([state.roll for state in STATES]))
    for state, pieces in zip(STATES, allowed.T, strict=True):
        assert [f"ziehe {index + 1}" for index in np.flatnonzero(pieces)] == legal(state)


def test_moves_agree_with_the_rules():
    before = stacked([board(state.pieces, move.seat) for state, move in MOVES])
    moving = np.arange(1, 5)[:, None] == [move.piece for _, move in MOVES]
    rolls = stacked([state.roll for state, _ in MOVES])
    assert np.array_equal(boards.after_moves(before, moving, rolls), after_moves())


def test_inputs_agree_with_the_bots():
    for (state, move), slots in zip(MOVES, active_inputs().T, strict=True):
        expected = inputs().of(move.played(state.pieces), move.seat, again=state.roll == 6)
        assert sorted(slots[slots != inputs().count]) == sorted(expected)


def test_the_model_learns_and_its_export_gives_the_same_chances():
    model, active = Model((32, 8), np.random.default_rng(0)), active_inputs()[:, :1000:50]
    targets = np.linspace(0.1, 0.9, active.shape[1], dtype=np.float32)
    for _ in range(200):
        model.learn(active, targets, rate=0.01)
    assert model.chances(active) == pytest.approx(targets, abs=0.05)
    network = Network(model.export())
    values = [network.value(slots[slots != inputs().count]) for slots in active.T]
    chances = [1 / (1 + math.exp(-value)) for value in values]
    assert chances == pytest.approx(model.chances(active), abs=0.002)


def test_twins_share_their_luck():
    random = np.random.default_rng(0)
    model, arena = Model((32, 8), random), Arena(64, random)
    lessons = [arena.step(model) for _ in range(60)]
    games, twins = np.split(np.stack([lesson.active for lesson in lessons]), 2, axis=2)
    targets, twin_targets = np.split(np.stack([lesson.targets for lesson in lessons]), 2, axis=1)
    alike = (games == twins).all(axis=1)
    assert 0.05 < alike.mean() < 0.95
    assert targets[alike] == pytest.approx(twin_targets[alike], abs=1e-5)


def test_a_run_that_is_cut_short_equals_the_shorter_run():
    enough = Event()
    schedule = fit.rates(100, enough)
    taken = [next(schedule) for _ in range(4)]
    enough.set()
    assert [*taken, *schedule] == list(fit.rates(4, Event()))
    assert list(fit.rates(4, Event()))[-3:] == [fit.LEARNING_RATE / n for n in (1, 1, 2)]


def test_the_script_writes_weights_and_repeats_for_a_seed(tmp_path):
    files = [tmp_path / "first", tmp_path / "second"]
    for file in files:
        command = [sys.executable, "-m", "training.fit", "--steps", "20", "--games", "16"]
        subprocess.run([*command, "--out", file], cwd=Path(fit.__file__).parents[1], check=True)
    assert files[0].read_bytes() == files[1].read_bytes()
    assert math.isfinite(Network(files[0].read_bytes()).value(range(20)))
