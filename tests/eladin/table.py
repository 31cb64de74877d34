"""Positions from pictures or numbers, loaded dice, and whole seeded games."""

import textwrap
from functools import cache
from pathlib import Path
from random import Random

from eladin import GAME
from eladin.state import State
from tafelrunde.game import Chance, Refusal, Viewer, plain

SETTINGS = GAME.settings({}, Path())
RULES = GAME.rules(SETTINGS, GAME.rules_version)
PRESENTER = GAME.presenter(SETTINGS)
RACES = ("M", "E", "Z", "X")
NAMES = ("Anna", "Bert", "Cleo", "Dora")
HOME = (-1, -1, -1, -1)

# Written out by hand, so that it checks the geometry that the picture computes.
_FIELD_NUMBERS = """
    .  .  .  .  8  9 10  .  .  .  .
    .  .  .  .  7 40 11  .  .  .  .
    .  .  .  .  6 41 12  .  .  .  .
    .  .  .  .  5 42 13  .  .  .  .
    0  1  2  3  4 43 14 15 16 17 18
   39 40 41 42 43  . 43 42 41 40 19
   38 37 36 35 34 43 24 23 22 21 20
    .  .  .  . 33 42 25  .  .  .  .
    .  .  .  . 32 41 26  .  .  .  .
    .  .  .  . 31 40 27  .  .  .  .
    .  .  .  . 30 29 28  .  .  .  .
"""


def pictured(picture, roll=None):
    """The position that seat 0 sees, with seat 0 to act. Races not in the picture do not play."""
    rows = textwrap.dedent(picture).strip("\n").splitlines()
    found = {}
    for row, numbers in zip(rows, _FIELD_NUMBERS.strip().splitlines(), strict=True):
        for mark, number in zip(row[::2], numbers.split(), strict=False):
            found.setdefault(mark, []).append(-1 if number == "." else int(number))
    teams = [tuple(found[piece][0] for piece in "1234")]
    for seat, race in enumerate(RACES[1:], start=1):
        counted = [(at - 10 * seat) % 40 if 0 <= at < 40 else at for at in found.get(race, ())]
        teams.append(tuple(sorted(counted, reverse=True)) or None)
    return position(*teams, roll=roll)


def position(*teams, roll=None, turn=0):
    """Teams by seat. A single team plays against a full house in seat 2."""
    teams = (*teams, None, HOME) if len(teams) == 1 else teams
    teams += (None,) * (4 - len(teams))
    races = tuple(race if team else None for race, team in zip(RACES, teams, strict=True))
    return State(teams, races, turn, roll, 0, roll, None if roll is None else turn)


class Loaded(Chance):
    def __init__(self, *values):
        super().__init__(bytes(32))
        self.values = list(values)

    def roll(self, sides):
        return self.values.pop(0)


def roll(state, value):
    return RULES.act(state, state.turn, "wuerfel", Loaded(value))


def move(state, piece):
    return RULES.act(state, state.turn, f"ziehe {piece}", Loaded())


def refusal(state, piece):
    outcome = move(state, piece)
    assert isinstance(outcome, Refusal)
    return outcome.code


def legal(state):
    return list(RULES.legal(state, state.turn))


def viewer(seat=0, **settings):
    return Viewer(seat, NAMES, **settings)


def lines(text):
    return [row for line in text for row in plain(line).split("\n")]


def play(seed, bots):
    """Every step of a game between these bots, the start included."""
    seats = dict(zip(GAME.seating(len(bots)), bots, strict=True))
    chance, random = Chance(seed.to_bytes(32)), Random(seed)
    steps = [RULES.start([RACES[seat] if seat in seats else None for seat in range(4)], chance)]
    while (state := steps[-1].state).turn is not None:
        line = seats[state.turn].choose(state, legal(state), random)
        steps.append(RULES.act(state, state.turn, line, chance))
    return steps


@cache
def random_game(seed):
    return play(seed, [GAME.bot(SETTINGS, "zufall")] * (2 + seed % 3))


def questions(seeds):
    """The states of these random games in which a roll waits for a move."""
    return [step.state for seed in seeds for step in random_game(seed) if step.state.roll]
