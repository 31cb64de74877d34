"""What learning adds to the server."""

from tafelrunde.features.learning import (  # noqa: F401 - registers the commands
    analysing,
    practising,
    queries,
)
from tafelrunde.features.learning.analyses import Analyses
from tafelrunde.features.learning.analyst import Analyst
from tafelrunde.features.learning.exercises import Exercises
from tafelrunde.features.learning.finding import FinishedGames
from tafelrunde.features.learning.puzzles import Puzzles
from tafelrunde.features.learning.trainer import Trainer
from tafelrunde.features.learning.verdicts import Verdicts
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    hooks.stop.append(parts.add(Analyst).close)
    parts.add_all(Analyses, FinishedGames, Verdicts, Trainer, Puzzles, Exercises)
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete)
