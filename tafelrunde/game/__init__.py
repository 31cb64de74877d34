"""The contract between the server and a game, and the only part of the server a game imports."""

from tafelrunde.game.bot import LEVELS, Bot, Level, RandomBot
from tafelrunde.game.chance import Chance
from tafelrunde.game.dice import PIPS, Face, draw_dice
from tafelrunde.game.game import AnyGame, Game
from tafelrunde.game.judge import Chances, Judge, Rating, every_way
from tafelrunde.game.presenter import YOUR_TURN, Confirm, DiceMode, Presenter, Verb, Viewer
from tafelrunde.game.preview import Choice, Preview
from tafelrunde.game.rules import Event, Refusal, Result, Rules, Step
from tafelrunde.game.style import ALERT, BOLD, MARKED, SEAT_COLOURS, Picture, Text, paint, plain
from tafelrunde.game.words import closest, counted, fold, listing, number

__all__ = [
    "ALERT",
    "BOLD",
    "LEVELS",
    "MARKED",
    "PIPS",
    "SEAT_COLOURS",
    "YOUR_TURN",
    "AnyGame",
    "Bot",
    "Chance",
    "Chances",
    "Choice",
    "Confirm",
    "DiceMode",
    "Event",
    "Face",
    "Game",
    "Judge",
    "Level",
    "Picture",
    "Presenter",
    "Preview",
    "RandomBot",
    "Rating",
    "Refusal",
    "Result",
    "Rules",
    "Step",
    "Text",
    "Verb",
    "Viewer",
    "closest",
    "counted",
    "draw_dice",
    "every_way",
    "fold",
    "listing",
    "number",
    "paint",
    "plain",
]
