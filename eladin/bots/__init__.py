"""Eladin's computer players."""

from eladin.bots.simple import Careful, Eager, FrontRunner
from eladin.state import State
from tafelrunde.game import Bot, Level, RandomBot

BOTS: dict[Level, Bot[State]] = {
    "zufall": RandomBot(),
    "leicht": Eager(),
    "mittel": Careful(),
    "schwer": Careful(),
}
SPARRING_BOTS: dict[str, Bot[State]] = {"vorne": FrontRunner()}
