"""Everything that a player can type. Importing a module registers its commands."""

from tafelrunde.commands import (
    account,
    aliases,
    emotes,
    entrance,
    help_pages,
    hosting,
    looking,
    moderation,
    offers,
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
    "aliases",
    "emotes",
    "entrance",
    "help_pages",
    "hosting",
    "leaderboard",
    "looking",
    "moderation",
    "offers",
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
