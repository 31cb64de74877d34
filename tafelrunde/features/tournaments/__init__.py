"""Tournaments and series: who is in them, who meets whom, and running their rounds."""

from tafelrunde.admin.registry import register
from tafelrunde.admin.syntax import AdminCommand, Flag, Positional

register(
    AdminCommand(
        "tournaments",
        [Positional("NUMBER", optional=True)],
        "features.tournaments.admin.tournaments",
        "List the tournaments that are not over.",
        "--abort ends the one with that NUMBER without a winner. Its running games go on.",
        flags=[Flag("--abort")],
    ),
)
