"""The command line of `tafelrunde check-game`."""

import argparse
import sys
import textwrap
import traceback
from collections.abc import Callable
from pathlib import Path

from tafelrunde.contract import presenter, rules
from tafelrunde.contract.trial import Broken, Trial
from tafelrunde.game.textfile import BadFile
from tafelrunde.play.edition import UnknownGame, current_edition
from tafelrunde.play.selfplay import Foul
from tafelrunde.play.simulate import add_settings_argument

CHECKS = (*rules.CHECKS, *presenter.CHECKS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="MODULE", help="the game's module, which may lie in this folder"
    )
    add_settings_argument(parser)


def run(args: argparse.Namespace) -> int:
    """Print a line for each check. The status is 1 if one fails, and 2 without a game."""
    sys.path.append(str(Path.cwd()))
    try:
        trial = Trial(current_edition(args.game, dict(args.setting), Path.cwd()))
    except Exception as error:
        cause = str(error) if isinstance(error, UnknownGame | BadFile) else traceback.format_exc()
        print(f"Cannot check: {cause.rstrip()}", file=sys.stderr)
        return 2
    failed = 0
    for check in CHECKS:
        fault = _fault(check, trial)
        print(f"{'FAILED' if fault else 'ok':<8}{check.__doc__}", flush=True)
        if fault:
            failed += 1
            print(textwrap.indent(fault, " " * 8))
    print(f"{trial.game.title}: {len(CHECKS) - failed} of {len(CHECKS)} checks pass.")
    return 1 if failed else 0


def _fault(check: Callable[[Trial], None], trial: Trial) -> str | None:
    try:
        check(trial)
    except (Broken, Foul) as error:
        return f"Expected: {error}"
    except Exception:
        return traceback.format_exc(limit=-3).rstrip()
    return None
