"""The computer players of Merlins Erben, and its judge."""

from collections.abc import Mapping

from druiden.bots.bot import DruidBot
from druiden.bots.judge import DruidJudge, Trained
from druiden.bots.odds import Odds
from druiden.bots.styles import EASY, HARD, HASTY, MEDIUM, SHY, Style
from druiden.rules.components import Settings
from druiden.rules.kit import Kit
from druiden.rules.state import View
from tafelrunde.game import Bot, Level, RandomBot

_STYLES: dict[Level, Style] = {"leicht": EASY, "mittel": MEDIUM, "schwer": HARD}


def make_bot(settings: Settings, level: Level) -> Bot[View]:
    if level == "schwer" and not (judge := make_judge(settings)).rough:
        return Trained(judge)
    return RandomBot() if level == "zufall" else _bot(settings, _STYLES[level])


def make_judge(settings: Settings) -> DruidJudge:
    return DruidJudge(settings.components)


def sparring_bots(settings: Settings) -> Mapping[str, Bot[View]]:
    styles = {"faustregel": HARD, "eilig": HASTY, "scheu": SHY}
    return {name: _bot(settings, style) for name, style in styles.items()}


def _bot(settings: Settings, style: Style) -> DruidBot:
    kit = Kit(settings.components)
    return DruidBot(kit, Odds(kit), style)
