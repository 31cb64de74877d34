"""What clients receive about sanctions and reports."""

from collections.abc import Sequence
from typing import Any

from tafelrunde.output.notice import Notice
from tafelrunde.output.packages import ExportPart


class Muted(Notice, frozen=True, tag="muted"):
    """An operator has muted you, or has `lifted` that."""

    lifted: bool = False

    def sentence(self, reader: str) -> str:
        if self.lifted:
            return "Du darfst wieder reden."
        return "Die Spielleitung hat dich stummgeschaltet. Spielen kannst du weiter."


class ModerationExport(ExportPart, frozen=True):
    sanctions: Sequence[Any]
    reports: Sequence[Any]
    """The open reports that you have filed."""
