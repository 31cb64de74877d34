"""Show how both judges meet their targets, on seeds that played no part in training."""

import argparse
import statistics
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from tafelrunde.game import LEVELS
from tafelrunde.play.edition import Edition, current_edition
from tafelrunde.play.selfplay import Simulation
from tafelrunde.play.summary import SummaryBuilder
from training.druiden import playouts as druiden_playouts
from training.eladin import playouts as eladin_playouts
from training.playouts import Fork
from training.targets.equals import Equals
from training.targets.games import play
from training.targets.levels import Levels, line_up

MISTAKES = 200
MOST_DECISION_SECONDS = 0.005


class Plan(NamedTuple):
    """A game's targets, with None for a figure that is only reported, and the sizes of samples."""

    gap: float
    variance_left: float | None
    brier: float | None
    confirmed: float
    seconds: float
    strength: float | None
    gains: Callable[[list[Fork], int, int], list[float]]
    equal_games: int
    luck_games: int
    mixed_games: int
    pairs: int
    match_games: int


PLANS = {
    "eladin": Plan(0.03, 0.05, None, 0.7, 1, None, eladin_playouts.gains, 1000, 300, 96, 80, 500),
    "druiden": Plan(0.05, None, 0.12, 0.5, 3, 0.5, druiden_playouts.gains, 400, 80, 48, 6, 600),
}


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = "report it"
    met: bool | None = None


def _between_equals(edition: Edition, plan: Plan, players: int, seed: int) -> Iterator[Row]:
    equals = Equals(edition)
    for number in range(plan.equal_games):
        game = play(edition, ["schwer"] * players, seed, number)
        equals.add(game)
        if players == 2 and number < plan.luck_games:
            equals.add_luck(game)
    fifths = equals.fifths()
    yield Row(
        f"said/won by fifth, {plan.equal_games} games",
        ", ".join(f"{100 * f.said:.1f}/{100 * f.won:.1f} ±{100 * f.error:.1f}" for f in fifths),
        f"within {100 * plan.gap:.0f} points",
        all(abs(fifth.said - fifth.won) <= plan.gap for fifth in fifths) if fifths else None,
    )
    if players == 2:
        measure = f"variance left without luck, {plan.luck_games} games"
        yield _at_most(measure, equals.variance_left(), plan.variance_left)
    if players == 4:
        yield _at_most("Brier score in the last quarter", equals.brier(), plan.brier)


def _between_levels(edition: Edition, plan: Plan, players: int, seed: int) -> Iterator[Row]:
    levels = Levels()
    for number in range(plan.mixed_games):
        levels.add(play(edition, line_up(players, number), seed, number))
    luck, lost = list(map(levels.luck, LEVELS)), list(map(levels.lost, LEVELS))
    yield Row(
        f"mean luck by level, {plan.mixed_games} games",
        ", ".join(f"{mean:+.2f} ±{width:.2f}" for mean, width in luck),
        "0 within the 99.9 % interval",
        all(abs(mean) <= width for mean, width in luck),
    )
    ordered = all(worse > better for worse, better in pairwise(lost))
    yield Row("lost by level", ", ".join(f"{each:.3f}" for each in lost), "in order", ordered)
    forks = Random(seed).sample(levels.forks, min(MISTAKES, len(levels.forks)))
    gains = plan.gains(forks, plan.pairs, seed)
    claimed = statistics.fmean(fork.cost for fork in forks)
    share = statistics.fmean(gains) / claimed
    spread = statistics.stdev(gain - share * f.cost for gain, f in zip(gains, forks, strict=True))
    yield Row(
        f"cost confirmed, {len(forks)} mistakes x {plan.pairs} pairs",
        f"{share:.0%} ±{100 * spread / claimed / len(forks) ** 0.5:.0f} of {claimed:.3f}",
        f"{plan.confirmed:.0%} or more",
        share >= plan.confirmed,
    )
    if players == 4:
        measure = f"CPU seconds for a game (most: {max(levels.seconds):.2f})"
        yield _at_most(measure, statistics.fmean(levels.seconds), plan.seconds)


def _as_a_player(edition: Edition, plan: Plan, seed: int) -> Iterator[Row]:
    simulation = Simulation(edition, ("schwer", "mittel", "mittel", "mittel"), seed)
    builder = SummaryBuilder(simulation)
    for game in simulation.play_all(plan.match_games, jobs=1):
        builder.add(game)
    won = builder.summary().shares[0]
    measure = f"schwer against three mittel, {plan.match_games} games"
    row = Row(measure, f"{won.share:.1%} ({won.low:.1%} to {won.high:.1%})")
    if plan.strength is not None:
        row = row._replace(target=f"{plan.strength:.0%} or more", met=won.share >= plan.strength)
    yield row
    seconds = builder.seconds_per_decision()["schwer"]
    yield _at_most("CPU ms for a decision", 1000 * seconds, 1000 * MOST_DECISION_SECONDS)


def _at_most(measure: str, figure: float, most: float | None) -> Row:
    if most is None:
        return Row(measure, f"{figure:.3f}")
    return Row(measure, f"{figure:.3f}", f"{most:g} or less", figure <= most)


def rows(module: str, plan: Plan, seed: int) -> Iterator[tuple[int, Row]]:
    """Each measure of a game, with its number of players."""
    edition = current_edition(module, {}, Path())
    for players in range(edition.game.min_players, edition.game.max_players + 1):
        for measures in (_between_equals, _between_levels):
            yield from ((players, row) for row in measures(edition, plan, players, seed))
    yield from ((4, row) for row in _as_a_player(edition, plan, seed))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.targets", description=__doc__)
    parser.add_argument("--game", choices=PLANS, help="measure only this one")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    print("| Game | Players | Measure | Figure | Target | Met |\n|---|---|---|---|---|---|")
    missed = False
    for module in [options.game] if options.game else PLANS:
        for players, (*texts, met) in rows(module, PLANS[module], options.seed):
            verdict = {True: "yes", False: "NO", None: ""}[met]
            print(f"| {module} | {players} | {' | '.join(texts)} | {verdict} |", flush=True)
            missed |= met is False
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
