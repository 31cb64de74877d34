"""The command line. Each subcommand imports only what it needs, to start quickly."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from tafelrunde import __version__

_SUBCOMMANDS = {
    "serve": ("tafelrunde.serve", "run the server (the default)"),
    "admin": ("tafelrunde.console.main", "control a running server"),
    "restore": ("tafelrunde.restore", "go back to a backup, while no server runs"),
    "simulate": ("tafelrunde.play.simulate", "let bots play without a server"),
    "verify": ("tafelrunde.play.verify", "check the record of a game"),
    "analyse": ("tafelrunde.play.analysis.command", "tell luck from skill in the record of a game"),
    "check-game": ("tafelrunde.contract.command", "test a game against the server's contract"),
    "privacy-notice": ("tafelrunde.features.texts.template", "print a privacy notice to fill in"),
    "schema": ("tafelrunde.schema", "print the JSON Schema of the messages for scripts"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    # A judge's matrices are small. numpy's threads would only take cores from the server.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    parser = argparse.ArgumentParser(
        prog="tafelrunde",
        description="A telnet board-game server.",
        epilog="With no subcommand it serves: tafelrunde [--config FILE] [--host HOST] [--port N] "
        "[--web-port N] [--ssh-port N] [--data-dir DIR]",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="SUBCOMMAND")
    for name, (module_name, summary) in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = importlib.import_module(module_name)
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    parsed = parser.parse_args(words)
    status: int = parsed.run(parsed)
    return status
