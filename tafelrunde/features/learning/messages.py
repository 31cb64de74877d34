"""What clients receive about analyses, exercises and puzzles. The unit is one win."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from tafelrunde.game import counted
from tafelrunde.output.hints import hinted
from tafelrunde.output.notice import Notice
from tafelrunde.output.packages import ExportPart, Package
from tafelrunde.output.preview_package import GamePreview
from tafelrunde.play.analysis.results import Mistake, PlayerAnalysis
from tafelrunde.play.analysis.sentences import Section

ExerciseKind = Literal["mistake", "puzzle"]


class GameAnalysis(Package, frozen=True):
    """What was luck and what was skill in a finished game."""

    package = "Game.Analysis"
    id: int
    game: str
    you: int | None
    names: Sequence[str | None]
    chances: Sequence[Sequence[float]]
    """For each step, the chance to win by seat."""
    players: Sequence[PlayerAnalysis]
    mistakes: Sequence[Mistake]
    turning_points: Sequence[int]
    """Their steps."""
    sections: Sequence[Section]
    """The German for you, without the chart."""
    rough: bool


class GamePuzzle(Package, frozen=True):
    """A position to solve with `loese`. The answer to that has the fields from `right` on too."""

    package = "Game.Puzzle"
    game: str
    kind: ExerciseKind
    title: str
    you: int
    view: Any
    legal: Sequence[str]
    preview: GamePreview
    streak: int | None
    """For the daily puzzle and an account: on how many days in a row it was solved."""
    right: bool | UnsetType = UNSET
    better: str | UnsetType = UNSET
    cost: float | UnsetType = UNSET
    explanation: str | UnsetType = UNSET


class AnalysisWaits(Notice, frozen=True, tag="analysis_waits"):
    """So many other games are analysed before the one that you have asked for."""

    id: int
    ahead: int

    def sentence(self, reader: str) -> str:
        if not self.ahead:
            return "Die Analyse wird berechnet."
        return f"{counted(self.ahead, 'Partie wird', 'Partien werden')} noch vor deiner analysiert."


class AnalysisEnded(Notice, frozen=True, tag="analysis_ended"):
    """An analysis for which no command waits is `ready`, or has failed."""

    id: int
    ready: bool

    def sentence(self, reader: str) -> str:
        if not self.ready:
            return f"Die Analyse der Partie {self.id} ist gescheitert."
        return hinted(
            f"Die Analyse der Partie {self.id} ist fertig.", f"; tippe 'analyse {self.id}'."
        )


class Corrected(Notice, frozen=True, tag="corrected"):
    """The trainer knows a better move than the one that you have just made."""

    id: int
    played: str
    better: str
    cost: float
    text: str

    def sentence(self, reader: str) -> str:
        return f"Trainer: {self.text}"


class AnalysedGame(Struct, frozen=True):
    id: int
    luck: float
    lost: float
    choices: int
    unsolved: Sequence[int]


class Streak(Struct, frozen=True):
    game: str
    day: str
    streak: int
    best: int


class LearningExport(ExportPart, frozen=True):
    analysed: Sequence[AnalysedGame]
    puzzles: Sequence[Streak]
