"""`tafelrunde analyse`: the analysis of a record, without a server (see docs/analysis.md)."""

import argparse
import shutil
import sys
import textwrap

import msgspec

from tafelrunde.game import Picture, Viewer, fold, listing, plain
from tafelrunde.game.style import printable
from tafelrunde.game.textfile import BadFile
from tafelrunde.play.analysis.game import analyse
from tafelrunde.play.analysis.position import NoJudge
from tafelrunde.play.analysis.report import report
from tafelrunde.play.analysis.results import Analysis
from tafelrunde.play.edition import UnknownGame
from tafelrunde.play.record import Record
from tafelrunde.play.replay import Mismatch
from tafelrunde.play.verify import add_arguments as add_record_arguments
from tafelrunde.play.verify import say, verified_record


class NoSuchPlayer(Exception):
    """`--player` names nobody in the record. The message says who is there."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record_arguments(parser)
    add = parser.add_argument
    add("--json", action="store_true", help="print the figures as one line of JSON")
    add(
        "--player",
        metavar="NAME",
        help="write for this player (default: the only one that is no bot)",
    )
    add("--no-graphics", action="store_true", help="words in place of the chart")


def run(args: argparse.Namespace) -> int:
    """Analyse a record file. Gives 0, 1 if it does not verify, or 2 if it cannot be analysed."""
    try:
        record = verified_record(args.record, args.game)
        seat = _seat(record, args.player)
        analysis = analyse(record)
    except BadFile as error:
        say(str(error), sys.stderr)
        return 2
    except (UnknownGame, NoJudge, NoSuchPlayer) as error:
        say(f"{args.record}: {error}", sys.stderr)
        return 2
    except Mismatch as error:
        say(f"{args.record}: NOT verified, and so not analysed: {error}", sys.stderr)
        return 1
    if args.json:
        text = msgspec.json.encode(analysis).decode()
    else:
        text = _text(record, analysis, seat, graphics=not args.no_graphics)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))
    return 0


def _seat(record: Record, wanted: str | None) -> int | None:
    if wanted is None:
        people = [player.seat for player in record.players if not player.bot]
        return people[0] if len(people) == 1 else None
    for player in record.players:
        if fold(player.name) == fold(wanted):
            return player.seat
    names = listing([player.name for player in record.players], "and")
    raise NoSuchPlayer(f"nobody in this game is called {wanted!r}; the players are {names}")


def _text(record: Record, analysis: Analysis, seat: int | None, graphics: bool) -> str:
    # A record may hold any name, and must not steer the terminal.
    by_seat = {player.seat: printable(player.name) for player in record.players}
    names = tuple(map(by_seat.get, range(len(analysis.chances[0]))))
    width = shutil.get_terminal_size().columns
    lines = []
    for line in report(analysis, Viewer(seat, names, graphics, width=width, hints=False)):
        shown = line if sys.stdout.isatty() else plain(line)
        fits = isinstance(line, Picture) or len(plain(line)) < width
        lines.append(shown if fits else textwrap.fill(plain(line), max(1, width - 1)))
    return "\n".join(lines)
