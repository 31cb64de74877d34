"""The training plays by the real rules, and its network is the one that the bot then runs."""

import subprocess
import sys
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from eladin.bots.features import EMPTY, inputs
from eladin.bots.network import load, shipped_network
from eladin.outlook import options
from tests.eladin.table import HOME, legal, position, questions
from training.adam import save
from training.eladin import boards, fit, playouts
from training.eladin.arena import Arena
from training.eladin.model import Learner, new_network
from training.playouts import Fork

STATES = questions(range(6))
MOVES = [(state, move) for state in STATES for move in options(state)]


def board(teams, seat):
    return [teams[(seat + quarter) % 4] or (EMPTY,) * 4 for quarter in range(4)]


def stacked(items):
    return np.moveaxis(np.array(items, np.int8), 0, -1)


def after_moves():
    return stacked([board(move.played(state.pieces), move.seat) for state, move in MOVES])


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


def test_the_network_learns_and_its_file_gives_the_same_chances(tmp_path):
    network = new_network((32, 8), np.random.default_rng(0))
    active = inputs().of(after_moves()[:, :, :1000:50], np.zeros(20, int))
    learner, targets = Learner(network), np.linspace(0.1, 0.9, 20, dtype=np.float32)
    for _ in range(200):
        learner.learn(active, targets, rate=0.01)
    assert network.own_chances(active) == pytest.approx(targets, abs=0.05)
    save(tmp_path / "weights", network.layers)
    stored = load(tmp_path / "weights").own_chances(active)
    assert stored == pytest.approx(network.own_chances(active), abs=0.002)


def test_twins_share_their_luck():
    arena = Arena(shipped_network(), 32, np.random.default_rng(0))
    lessons = [arena.step() for _ in range(40)]
    games, twins = np.split(np.stack([lesson.active for lesson in lessons]), 2, axis=2)
    targets, twin_targets = np.split(np.stack([lesson.targets for lesson in lessons]), 2, axis=1)
    alike = (games == twins).all(axis=1)
    assert 0.05 < alike.mean() < 0.95
    assert targets[alike] == pytest.approx(twin_targets[alike], abs=1e-5)


def test_play_outs_find_what_a_capture_gains_and_nothing_between_equal_moves():
    capture = position((15, 5, -1, -1), None, (38, 43, 42, 41), roll=3)
    forks = [
        Fork(capture, 0, "ziehe 2", "ziehe 1", 0),
        Fork(position(HOME, roll=6), 0, "ziehe 1", "ziehe 1", 0),
    ]
    gain, none = playouts.gains(forks, 200, seed=0)
    assert gain > 0.02
    assert none == 0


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
        command = [sys.executable, "-m", "training.eladin.fit", "--steps", "20", "--games", "16"]
        subprocess.run([*command, "--out", file], cwd=Path(fit.__file__).parents[2], check=True)
    first, second = (load(file).layers for file in files)
    assert all(map(np.array_equal, first, second))
    assert all(np.isfinite(layer).all() for layer in first)
