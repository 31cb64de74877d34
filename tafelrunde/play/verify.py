"""`tafelrunde verify`: checking a record against its seed and its rules (see docs/dice.md)."""

import argparse
import re
import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, TextIO

import msgspec

from tafelrunde.game import AnyGame, counted
from tafelrunde.game.chance import SEED_BYTES, commitment
from tafelrunde.game.style import printable
from tafelrunde.game.textfile import BadFile
from tafelrunde.play.builtin import builtin_games
from tafelrunde.play.edition import UnknownGame, load_game
from tafelrunde.play.match import Match
from tafelrunde.play.record import REMOVALS, RESEED, SERVER_LINES, Record, RecordedSeed, checksum
from tafelrunde.play.recordfile import read_record
from tafelrunde.play.replay import Mismatch, name_action, replay

_MAX_LINE = 400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record", metavar="RECORD.json", type=Path, help="what 'partie <nr> export' gave"
    )
    parser.add_argument(
        "--game",
        metavar="MODULE",
        action="append",
        default=[],
        help="allow a record of this game too; its module will be imported",
    )


def run(args: argparse.Namespace) -> int:
    """Check a record file. Gives 0 if it holds, 1 at a difference, 2 if it cannot be checked."""
    try:
        record = verified_record(args.record, args.game)
    except BadFile as error:
        say(str(error), sys.stderr)
        return 2
    except UnknownGame as error:
        say(f"{args.record}: {error}", sys.stderr)
        return 2
    except Mismatch as error:
        say(f"{args.record}: NOT verified: {error}", sys.stderr)
        return 1
    for line in _summary(record):
        say(line, sys.stdout)
    return 0


def verified_record(path: Path, allowed: Sequence[str]) -> Record:
    """The record in a file, of a game that is built in or allowed, once `verify` has passed it."""
    record = read_record(path)
    if record.game not in (*builtin_games(), *allowed):
        raise UnknownGame(
            f"the record is of the game {record.game[:60]!r}, which is not built in. Importing"
            " a module runs its code, so allow it with --game only if you know it"
        )
    verify(record)
    return record


def verify(record: Record) -> None:
    """Import `record.game`, and play the record again. Raises `Mismatch` or `UnknownGame`."""
    _check_seed(record)
    _check_players(record, load_game(record.game))
    try:
        match = _check_actions(record)
        if checksum(record.actions) != record.checksum:
            raise Mismatch("the checksum is not that of the actions, so one of them was changed")
        _check_ending(record, match)
    except (Mismatch, UnknownGame):
        raise
    except msgspec.ValidationError as error:
        raise Mismatch(f"the settings are not valid for this game: {error}") from error
    except Exception as error:
        # Rules count on what a server hands them, and a record may hold anything.
        raise Mismatch(f"the rules cannot play this record ({error!r})") from error


def _check_seed(record: Record) -> None:
    for each in (RecordedSeed(record.commitment, record.seed), *record.reseeds):
        if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", each.seed):
            raise Mismatch(f"the seed is not {2 * SEED_BYTES} hexadecimal digits")
        actual = commitment(bytes.fromhex(each.seed))
        if actual != each.commitment.lower():
            raise Mismatch(
                f"the seed does not match the commitment: its hash is {actual},"
                f" the commitment is {each.commitment}"
            )
    if len(record.reseeds) != sum(action.line == RESEED for action in record.actions):
        raise Mismatch(f"there is not one new seed for each {RESEED!r}")
    if any("\n" in word for word in record.words):
        raise Mismatch("one of the words holds a line break, which no player can type")


def _check_players(record: Record, game: AnyGame) -> None:
    if not game.min_players <= len(record.players) <= game.max_players:
        raise Mismatch(
            f"the game is for {game.min_players} to {game.max_players} players,"
            f" and the record has {len(record.players)}"
        )
    free = set(range(game.max_players))
    for player in record.players:
        if player.seat not in free:
            raise Mismatch(f"seat {player.seat} does not exist or is taken twice")
        if game.roles and player.role not in game.roles:
            raise Mismatch(f"the game has no role {player.role!r}")
        free.remove(player.seat)


def _check_actions(record: Record) -> Match:
    matches = replay(record)
    match = next(matches)
    _check_draws("the set-up", record.setup_chance, match.drawn)
    seated = {player.seat for player in record.players}
    for index, action in enumerate(record.actions):
        name = name_action(record, index)
        if not match.edition.rules.turn(match.state):
            raise Mismatch(f"{name}: the game is already over")
        if action.seat not in seated:
            raise Mismatch(f"{name}: nobody is in that seat")
        if action.line in REMOVALS:
            seated.remove(action.seat)
        stood_in = action.seat in match.absent and action.line not in SERVER_LINES
        if stood_in != (action.by == "stand_in"):
            raise Mismatch(f"{name}: it was {'' if stood_in else 'not '}a stand-in's move")
        match = next(matches)
        _check_draws(name, action.chance, match.drawn)
    return match


def _check_draws(step: str, recorded: Sequence[int], derived: Sequence[int]) -> None:
    pairs = zip_longest(recorded, derived, fillvalue="nothing")
    for number, (claimed, actual) in enumerate(pairs, 1):
        if claimed != actual:
            raise Mismatch(
                f"{step}, draw {number}: the record has {claimed}, the seed gives {actual}"
            )


def _check_ending(record: Record, match: Match) -> None:
    rules = match.edition.rules
    result = None
    if record.ending == "finished":
        result = rules.result(match.state)
        if result is None:
            raise Mismatch("the ending is 'finished', but the game is not over")
    elif record.ending == "abandoned":
        gone = {action.seat for action in record.actions if action.line in REMOVALS}
        gone |= match.absent.keys()
        if any(not player.bot and player.seat not in gone for player in record.players):
            raise Mismatch("the ending is 'abandoned', but not only bots are left")
        result = rules.abandoned(match.state)
    elif record.ending != "failed" and not rules.turn(match.state):
        raise Mismatch(f"the ending is '{record.ending}', but the game was played to its end")
    elif record.ending == "timeout":
        result = match.timed_out(record.slow, [p.seat for p in record.players if not p.bot])
    result = result and match.counted(result)
    _check_same("result", record.result, msgspec.json.decode(msgspec.json.encode(result)))


def _check_same(name: str, recorded: Any, derived: Any) -> None:
    if isinstance(recorded, dict) and isinstance(derived, dict):
        for key in derived | recorded:
            _check_same(f"{name}.{key}", recorded.get(key), derived.get(key))
    elif recorded != derived:
        claimed, actual = (msgspec.json.encode(value).decode() for value in (recorded, derived))
        raise Mismatch(f"{name}: the record has {claimed}, the rules give {actual}")


def _summary(record: Record) -> list[str]:
    names = {player.seat: player.name for player in record.players}
    winners = [names[seat] for seat in record.result["winners"]] if record.result else []
    draws = len(record.setup_chance) + sum(len(action.chance) for action in record.actions)
    return [
        f"Verified: game {record.id} of {load_game(record.game).title},"
        f" {counted(len(record.actions), 'action', 'actions')}, {counted(draws, 'draw', 'draws')}.",
        f"Players: {', '.join(names.values())}",
        f"Ending: {record.ending}; won by {', '.join(winners) or 'nobody'}",
        f"Commitment: {record.commitment}",
        *(f"Commitment after a restore: {each.commitment}" for each in record.reseeds),
        *([f"Words: {word}" for word in record.words] or ["Nobody added words."]),
        "Check that this is the commitment you saw at sign-up, and that your words are there.",
    ]


def say(line: str, stream: TextIO) -> None:
    """Print text from a record so that it cannot steer the terminal."""
    shown = printable(line[:_MAX_LINE])
    encoding = stream.encoding or "utf-8"
    shown = shown.encode(encoding, "backslashreplace").decode(encoding)
    print(shown + ("..." if len(line) > _MAX_LINE else ""), file=stream)
