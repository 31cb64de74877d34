"""Finding a puzzle in bots' games: a choice with one clearly best line, which `mittel` misses."""

import hashlib
from random import Random
from typing import Any

from msgspec import Struct

from tafelrunde.play.analysis.position import Option, is_choice, judge_of, weigh
from tafelrunde.play.edition import Edition
from tafelrunde.play.match import Match
from tafelrunde.play.selfplay import default_roles, play_on

LEAST_LINES = 3
LEAST_LEAD = 0.03
"""By how much the answer must beat every other line."""
OPEN_CHANCES = (0.15, 0.9)
"""The chance after the answer lies between these, so that the game is still worth a thought."""
MOST_GAMES = 300


class NoPuzzle(Exception):
    """The bots' games held no position with one clearly best line."""


class Puzzle(Struct, frozen=True):
    edition: Edition
    roles: tuple[str | None, ...]
    """By seat, with None for an empty one."""
    seat: int
    state: Any
    """The whole position, secrets included. A player gets only the `view`."""
    view: Any
    legal: tuple[str, ...]
    best: str
    lead: float
    """What the second best line costs."""
    why: str
    """What speaks for the answer."""


def make_puzzle(edition: Edition, seed: str) -> Puzzle:
    """The puzzle for a seed, such as a date. Raises `NoJudge` or `NoPuzzle`."""
    judge_of(edition)
    for number in range(MOST_GAMES):
        if puzzle := _search(edition, f"puzzle {seed} {number}"):
            return puzzle
    raise NoPuzzle(f"{MOST_GAMES} games of {edition.module!r} held no puzzle")


def _search(edition: Edition, seed: str) -> Puzzle | None:
    game, rules, random = edition.game, edition.rules, Random(seed)
    seats = game.seating(random.randint(game.min_players, game.max_players))
    roles = tuple(default_roles(game, seats))
    match = Match.begin(edition, roles, hashlib.sha256(seed.encode()).digest())
    for action, after in play_on(match, dict.fromkeys(seats, edition.bot("mittel")), random):
        state, seat, match = match.state, action.seat, after
        legal = tuple(rules.legal(state, seat))
        if len(legal) < LEAST_LINES or not is_choice(edition, state, seat):
            continue
        view = rules.view(state, seat)
        (best, answer), *others = weigh(edition, view, legal).items()
        if best != action.line and _is_clear(answer, [option for _, option in others]):
            why = edition.bot("schwer").reason(view, best)
            return Puzzle(edition, roles, seat, state, view, legal, best, others[0][1].cost, why)
    return None


def _is_clear(answer: Option, others: list[Option]) -> bool:
    low, high = OPEN_CHANCES
    return low <= answer.chance <= high and all(o.mistake and o.cost >= LEAST_LEAD for o in others)
