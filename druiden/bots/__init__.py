"""The computer players of Merlins Erben."""

from collections.abc import Mapping

from druiden.rules.components import Settings
from druiden.rules.state import View
from tafelrunde.game import Bot, Level, RandomBot


def make_bot(settings: Settings, level: Level) -> Bot[View]:
    return RandomBot()


def sparring_bots(settings: Settings) -> Mapping[str, Bot[View]]:
    return {}
