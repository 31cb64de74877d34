"""Everything that a player can type. Importing a module registers its commands."""

from tafelrunde.commands import (
    account,
    entrance,
    help_pages,
    moderation,
    pager,
    people,
    places,
    playing,
    quick_start,
    settings,
    signing_up,
)
from tafelrunde.commands.records import leaderboard, past_games, replays, statistics

__all__ = [
    "account",
    "entrance",
    "help_pages",
    "leaderboard",
    "moderation",
    "pager",
    "past_games",
    "people",
    "places",
    "playing",
    "quick_start",
    "replays",
    "settings",
    "signing_up",
    "statistics",
]
