"""The computer players of Merlins Erben."""

from collections.abc import Mapping

from druiden.bots.bot import DruidBot
from druiden.bots.odds import Odds
from druiden.bots.styles import EASY, HARD, HASTY, MEDIUM, SHY, Style
from druiden.rules.components import Settings
from druiden.rules.kit import Kit
from druiden.rules.state import View
from tafelrunde.game import Bot, Level, RandomBot

_STYLES: dict[Level, Style] = {"leicht": EASY, "mittel": MEDIUM, "schwer": HARD}


def make_bot(settings: Settings, level: Level) -> Bot[View]:
    return RandomBot() if level == "zufall" else _bot(settings, _STYLES[level])


def sparring_bots(settings: Settings) -> Mapping[str, Bot[View]]:
    return {"eilig": _bot(settings, HASTY), "scheu": _bot(settings, SHY)}


def _bot(settings: Settings, style: Style) -> DruidBot:
    kit = Kit(settings.components)
    return DruidBot(kit, Odds(kit), style)
