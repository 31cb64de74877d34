"""Tournaments and series: who is in them, who meets whom, and running their rounds."""

from tafelrunde.admin.registry import AdminCommand, register

register(
    AdminCommand(
        "tournaments [NUMBER] [--abort]",
        "features.tournaments.admin.tournaments",
        "List the tournaments that are not over.",
        "--abort ends the one with that NUMBER without a winner. Its running games go on.",
    ),
)
