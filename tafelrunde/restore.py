"""`tafelrunde restore`: going back to a backup, while no server runs."""

import argparse
import sys
from pathlib import Path

from tafelrunde.config.loader import load_config
from tafelrunde.game.textfile import BadFile
from tafelrunde.store.opening import CannotOpen
from tafelrunde.store.restoring import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("backup", metavar="BACKUP", type=Path, help="the file of a backup")
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="default: ./config.yaml, if there"
    )
    parser.add_argument("--data-dir", metavar="DIR", help="the data folder to restore it into")


def run(args: argparse.Namespace) -> int:
    try:
        folder = Path(load_config(args.config, data_dir=args.data_dir).data_dir)
        aside = restore(args.backup, folder)
    except (BadFile, CannotOpen) as error:
        print(f"tafelrunde: {error}", file=sys.stderr)
        return 1
    print(f"{args.backup} is sound, and is now the database in {folder}.")
    if aside:
        print(f"The old files are in {aside}.")
    print("Start the server. Its games get new seeds, and live ones wait in a pause.")
    return 0
