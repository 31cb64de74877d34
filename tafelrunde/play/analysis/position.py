"""Judging one choice, by what its player can see."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tafelrunde.game import Judge, Viewer, plain
from tafelrunde.play.edition import Edition

DIGITS = 4
"""The decimal places of all chances and costs."""


class NoJudge(Exception):
    """The game cannot be analysed. The message says which."""


class Option(Struct, frozen=True):
    """A legal line as the judge sees it. The unit is one win."""

    chance: float
    """The player's chance to win after it."""
    cost: float
    """The chance after the best line, less this one."""
    mistake: bool
    """Whether the judge is sure that it is worse than the best line."""


class Verdict(Struct, frozen=True):
    """What the judge says of the line that a player has chosen. The German has no colour."""

    played: str
    better: str
    """The best line, which is `played` if that costs nothing."""
    cost: float
    mistake: bool
    played_text: str
    better_text: str
    """Both lines in words, as infinitives: 'mit Figur 2 ins Ziel ziehen'."""
    why: str
    """What speaks for the better line, said to the player. Empty if theirs is the best."""


def judge_of(edition: Edition) -> Judge[Any, Any]:
    """The judge of an edition. Raises `NoJudge`."""
    if edition.judge is None:
        raise NoJudge(f"the game {edition.module!r} has no analysis")
    return edition.judge


def is_choice(edition: Edition, state: Any, seat: int) -> bool:
    """Whether a seat is to act, and has lines that differ."""
    rules = edition.rules
    return rules.automatic(state, seat) is None and len(rules.legal(state, seat)) > 1


def weigh(edition: Edition, view: Any, legal: Sequence[str]) -> dict[str, Option]:
    """Every legal line of a seat that has more than one, the best first. Raises `NoJudge`."""
    ratings = zip(legal, judge_of(edition).rate(view, legal), strict=True)
    ranked = sorted(ratings, key=lambda pair: -pair[1].chance)
    options = {}
    for line, rating in ranked:
        cost = round(ranked[0][1].chance - rating.chance, DIGITS)
        options[line] = Option(round(rating.chance, DIGITS), cost, cost >= rating.margin)
    return options


def verdict(
    edition: Edition, view: Any, legal: Sequence[str], line: str, viewer: Viewer
) -> Verdict:
    """Judge one of the legal lines of the viewer's seat. Raises `NoJudge`."""
    options = weigh(edition, view, legal) if len(legal) > 1 else {}
    return explained(edition, view, options, line, viewer)


def explained(
    edition: Edition, view: Any, options: dict[str, Option], line: str, viewer: Viewer
) -> Verdict:
    """The verdict on a line, from what `weigh` has given, or from nothing if it is the only one."""
    judge = judge_of(edition)
    text = plain(judge.describe(view, line, viewer))
    if not options or not options[line].cost:
        return Verdict(line, line, 0.0, False, text, text, "")
    option, best = options[line], next(iter(options))
    best_text, why = plain(judge.describe(view, best, viewer)), judge.why(view, line, best)
    return Verdict(line, best, option.cost, option.mistake, text, best_text, why)
