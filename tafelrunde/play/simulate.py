"""`tafelrunde simulate`: bots against bots, without a server (see docs/games.md)."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
from tqdm import tqdm

from tafelrunde.game import closest, counted, fold, listing, number
from tafelrunde.game.textfile import BadFile
from tafelrunde.play.edition import Edition, UnknownGame, current_edition
from tafelrunde.play.selfplay import Foul, Simulation, bots_of
from tafelrunde.play.summary import Measure, Share, Summary, SummaryBuilder

_INTERRUPTED = 130


class BadLineUp(Exception):
    """The named bots cannot play this game. The message says why."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="the game's module, as a room in config.yaml names it")
    add("--bots", metavar="A,B,...", required=True, help="one for each player: schwer,zufall")
    add("--games", metavar="N", type=_positive, default=1000, help="how many (default: 1000)")
    add("--seed", metavar="S", type=int, default=1, help="fixes every game (default: 1)")
    add("--jobs", metavar="N", type=_positive, help="processes (default: one for each core)")
    add("--json", action="store_true", help="print the figures as one line of JSON")
    add_settings_argument(parser)


def add_settings_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--setting",
        metavar="KEY=VALUE",
        type=_setting,
        action="append",
        default=[],
        help="one of a room's settings; may be repeated",
    )


def run(args: argparse.Namespace) -> int:
    try:
        edition = current_edition(args.game, dict(args.setting), Path.cwd())
        simulation = Simulation(edition, _line_up(args.bots, edition), args.seed)
        builder = _play(simulation, args.games, args.jobs or _cores())
    except (UnknownGame, BadFile, BadLineUp, Foul) as error:
        print(f"Cannot simulate: {error}", file=sys.stderr)
        return 1 if isinstance(error, Foul) else 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return _INTERRUPTED
    summary = builder.summary()
    report = msgspec.json.encode(summary).decode() if args.json else "\n".join(_table(summary))
    print(report, flush=True)
    # Times differ from run to run, so they stay off standard output.
    times = [f"{bot} {1000 * s:.3f} ms" for bot, s in builder.seconds_per_decision().items()]
    if times:
        print(f"CPU time for a decision: {', '.join(times)}", file=sys.stderr)
    return 0


def _play(simulation: Simulation, games: int, jobs: int) -> SummaryBuilder:
    builder = SummaryBuilder(simulation)
    tqdm.monitor_interval = 0  # Its thread must not be running when the workers fork.
    played_games = simulation.play_all(games, jobs)
    with tqdm(played_games, total=games, unit="game", leave=False, disable=None) as progress:
        for played in progress:
            builder.add(played)
    return builder


def _line_up(text: str, edition: Edition) -> tuple[str, ...]:
    names = tuple(fold(text).replace(",", " ").split())
    game, known = edition.game, list(bots_of(edition))
    for name in names:
        if name not in known:
            near = closest(name, known)
            advice = f"did you mean {near!r}?" if near else f"there are {listing(known, 'and')}"
            raise BadLineUp(f"{game.title} has no bot {name!r}; {advice}")
    if not game.min_players <= len(names) <= game.max_players:
        raise BadLineUp(
            f"{game.title} is for {game.min_players} to {game.max_players} players,"
            f" and --bots names {len(names)}"
        )
    return names


def _table(summary: Summary) -> Iterator[str]:
    yield f"{summary.game}: {counted(summary.games, 'game', 'games')}, seed {summary.seed}"
    width = max(map(len, ("Seat, from the first player", *summary.bots, *summary.measures)))
    yield f"\n{'Bot':{width}} {'Share':>8}  {'95 % interval':16} {'Wins':>7}"
    for bot, share, wins in zip(summary.bots, summary.shares, summary.wins, strict=True):
        yield f"{bot:{width}} {_percent(share):26} {wins:7}"
    yield f"\n{'Seat, from the first player':{width}} {'Share':>8}  95 % interval"
    for place, share in enumerate(summary.seat_shares, 1):
        yield f"{place:<{width}} {_percent(share)}"
    yield f"\n{'Measure':{width}} {'Mean':>8}  {'95 % interval':16} {'Median':>7}"
    for name, measure in summary.measures.items():
        yield f"{name:{width}} {_mean(measure)}"


def _percent(share: Share) -> str:
    return f"{100 * share.share:6.1f} %  {100 * share.low:.1f} to {100 * share.high:.1f}"


def _mean(measure: Measure) -> str:
    if measure.least >= 0 and measure.most <= 1:
        return _percent(Share(measure.mean, measure.low, measure.high))
    interval = f"{measure.low:.2f} to {measure.high:.2f}"
    return f"{measure.mean:8.2f}  {interval:16} {measure.median:7g}"


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _positive(text: str) -> int:
    if not (count := number(text)):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return count


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {text!r}")
    return key, value
