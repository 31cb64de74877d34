"""Runs Tafelrunde from a checkout, exactly as the installed `tafelrunde` command does."""

import sys

from tafelrunde.cli import main

if __name__ == "__main__":
    sys.exit(main())
