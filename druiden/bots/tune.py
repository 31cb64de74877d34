"""Fits the numbers of `schwer` by self-play: `python -m druiden.bots.tune --games 10000`.

An evolution strategy: in each game every seat plays with its own random change of the numbers,
and the numbers drift toward the changes of those who did well. It prints them for styles.py.
"""

import argparse
from math import exp
from pathlib import Path
from random import Random

from msgspec.structs import asdict, replace

from druiden import GAME
from druiden.bots.bot import DruidBot
from druiden.bots.odds import Odds
from druiden.bots.styles import HARD, Style
from druiden.rules.engine import DruidRules
from tafelrunde.game import Chance, Refusal

SPREAD = 0.5
"""The standard deviation of the random changes, on a logarithmic scale."""
LEARNING_RATE = 0.02
SOFT_WIN_POINTS = 10
"""The margin within which a near miss counts as part of a win, which halves the noise."""
TABLE_SIZES = (2, 3, 4, 4, 4, 5)
FIXED = ("reads_table", "plans_both_dice", "slips", "haste", "shuns_cultless")


def tune(rules: DruidRules, games: int, random: Random) -> dict[str, float]:
    odds = Odds(rules.kit)
    numbers = {name: value for name, value in asdict(HARD).items() if name not in FIXED}
    for game in range(games):
        seats = range(random.choice(TABLE_SIZES))
        changes = [{name: random.gauss(0, SPREAD) for name in numbers} for _ in seats]
        players = [DruidBot(rules.kit, odds, _changed(numbers, change)) for change in changes]
        weights = [exp(score / SOFT_WIN_POINTS) for score in _scores(rules, players, random)]
        rate = LEARNING_RATE * (1 - game / games)
        for change, weight in zip(changes, weights, strict=True):
            success = weight / sum(weights) - 1 / len(seats)
            for name in numbers:
                numbers[name] *= exp(rate * success * change[name] / SPREAD)
    return numbers


def _changed(numbers: dict[str, float], change: dict[str, float]) -> Style:
    return replace(HARD, **{name: value * exp(change[name]) for name, value in numbers.items()})


def _scores(rules: DruidRules, players: list[DruidBot], random: Random) -> list[int]:
    chance = Chance(random.randbytes(32))
    state = rules.start([""] * len(players), chance).state
    while turn := rules.turn(state):
        seat = turn[0]
        line = players[seat].choose(rules.view(state, seat), rules.legal(state, seat), random)
        step = rules.act(state, seat, line, chance)
        assert not isinstance(step, Refusal)
        state = step.state
    return [score.total for score in state.scores]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the numbers of the bot 'schwer'.")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--components", help="another components file than the built-in one")
    args = parser.parse_args()
    settings = GAME.settings({"components": args.components}, Path.cwd())
    numbers = tune(DruidRules(settings.components), args.games, Random(args.seed))
    for name, value in numbers.items():
        print(f"{name}: float = {value:.2g}")


if __name__ == "__main__":
    main()
