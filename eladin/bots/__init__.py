"""Eladin's computer players."""

from eladin.bots.simple import Careful, Eager, FrontRunner
from eladin.bots.trained import Trained
from eladin.state import State
from tafelrunde.game import Bot, Level, RandomBot

BOTS: dict[Level, Bot[State]] = {
    "zufall": RandomBot(),
    "leicht": Eager(),
    "mittel": Careful(),
    "schwer": Trained(),
}
SPARRING_BOTS: dict[str, Bot[State]] = {"vorne": FrontRunner()}
