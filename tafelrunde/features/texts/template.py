"""`tafelrunde privacy-notice`, which prints a German privacy notice for an operator to fill in."""

import argparse
import sys
from pathlib import Path

TEMPLATE = Path(__file__).with_name("datenschutz.txt")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It is a start, and no legal advice. Fill in or remove all that is in [[ ]]."


def run(args: argparse.Namespace) -> int:
    sys.stdout.buffer.write(TEMPLATE.read_bytes())
    return 0
