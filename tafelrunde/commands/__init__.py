"""Everything that a player can type. Importing a module registers its commands."""

from tafelrunde.commands import (
    aliases,
    emotes,
    entrance,
    help_pages,
    hosting,
    looking,
    offers,
    pager,
    people,
    places,
    playing,
    settings,
    signing_up,
)
from tafelrunde.commands.records import leaderboard, past_games, replays, statistics

__all__ = [
    "aliases",
    "emotes",
    "entrance",
    "help_pages",
    "hosting",
    "leaderboard",
    "looking",
    "offers",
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
