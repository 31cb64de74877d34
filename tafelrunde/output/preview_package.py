"""The data from which the web page draws a game. It is sent only to those who ask for it."""

from collections.abc import Sequence
from typing import Any

from tafelrunde.game import Choice
from tafelrunde.output.packages import Package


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
