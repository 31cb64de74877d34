"""The data from which the web page draws a game. It is sent only to those who ask for it."""

from collections.abc import Sequence
from typing import Any

from tafelrunde.game import Choice
from tafelrunde.output.packages import GameState, Package


class GamePreview(Package, frozen=True):
    """What each legal line would do, and all else that a drawing needs beside the view."""

    package = "Game.Preview"
    game: str
    id: int
    seq: int
    replay: bool
    drawn: bool
    names: Sequence[str | None]
    turn: Sequence[int]
    question: str
    choices: Sequence[Choice]
    details: Any
    board: Sequence[str]
    narration: Sequence[str]
    events: Sequence[Any] = ()
    """The latest events that you may know, if you have asked with `vorschau`."""


class GameBoard(Package, frozen=True):
    """One of your running games as it stands, wherever you are."""

    package = "Game.Board"

    state: GameState
    preview: GamePreview


class GameTip(Package, frozen=True):
    """The line that the strongest bot would play in your seat, and why."""

    package = "Game.Tip"

    id: int
    seq: int
    line: str
    label: str
    reason: str
