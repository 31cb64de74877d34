"""Everything that a player can type. Importing a module registers its commands."""

from tafelrunde.commands import (
    entrance,
    help_pages,
    pager,
    people,
    places,
    playing,
    settings,
    signing_up,
)
from tafelrunde.commands.records import leaderboard, past_games, replays, statistics

__all__ = [
    "entrance",
    "help_pages",
    "leaderboard",
    "pager",
    "past_games",
    "people",
    "places",
    "playing",
    "replays",
    "settings",
    "signing_up",
    "statistics",
]
