"""The computer players of Merlins Erben."""

from collections.abc import Mapping

from druiden.bots.odds import Odds
from druiden.bots.player import Player
from druiden.bots.styles import EASY, HARD, HASTY, MEDIUM, SHY, Style
from druiden.rules.components import Settings
from druiden.rules.kit import Kit
from druiden.rules.state import View
from tafelrunde.game import Bot, Level, RandomBot

_STYLES: dict[Level, Style] = {"leicht": EASY, "mittel": MEDIUM, "schwer": HARD}


def make_bot(settings: Settings, level: Level) -> Bot[View]:
    return RandomBot() if level == "zufall" else _player(settings, _STYLES[level])


def sparring_bots(settings: Settings) -> Mapping[str, Bot[View]]:
    return {"eilig": _player(settings, HASTY), "scheu": _player(settings, SHY)}


def _player(settings: Settings, style: Style) -> Player:
    kit = Kit(settings.components)
    return Player(kit, Odds(kit), style)
