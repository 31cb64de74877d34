"""What clients receive about sanctions and reports."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tafelrunde.game import BOLD, paint
from tafelrunde.house.runtime.config import contact_line
from tafelrunde.output.hints import hinted
from tafelrunde.output.notice import Notice
from tafelrunde.output.packages import ExportPart, Package
from tafelrunde.output.times import span


class Muted(Notice, frozen=True, tag="muted"):
    """You have been muted, for `seconds` unless that is null, or that has been `lifted`."""

    lifted: bool = False
    reason: str = ""
    seconds: int | None = None
    contact: str | None = None

    def sentence(self, reader: str) -> str:
        if self.lifted:
            return "Du darfst wieder reden."
        parts = ["Die Spielleitung hat dich stummgeschaltet. Spielen kannst du weiter."]
        parts += [f"Dauer: {span(self.seconds)}."] if self.seconds else []
        parts += [f"Grund: {self.reason.rstrip('.')}."] if self.reason else []
        return " ".join(parts) + contact_line(self.contact)


class Appointed(Notice, frozen=True, tag="appointed"):
    """You have become a `moderator`, or are one no more."""

    moderator: bool

    def sentence(self, reader: str) -> str:
        if self.moderator:
            return hinted(
                "Du gehörst jetzt zur Aufsicht.", "; 'aufsicht' zeigt, was du tun kannst."
            )
        return "Du gehörst nicht mehr zur Aufsicht."


class ReportFiled(Notice, frozen=True, tag="report_filed"):
    """For moderators: someone has been reported."""

    id: int
    reporter: str
    reported: str

    def sentence(self, reader: str) -> str:
        news = f"{paint(BOLD, f'Meldung {self.id}:')} {self.reporter} meldet {self.reported}."
        return hinted(news, "; 'aufsicht' zeigt sie.")


class ReportClosed(Notice, frozen=True, tag="report_closed"):
    """A report that you have filed has been dealt with."""

    reported: str

    def sentence(self, reader: str) -> str:
        return f"Deine Meldung über {self.reported} ist erledigt. Danke dafür!"


class QuotedLine(Struct, frozen=True):
    channel: str
    text: str


class ListedReport(Struct, frozen=True):
    id: int
    filed: int
    reporter: str
    reported: str
    reason: str
    lines: Sequence[QuotedLine]


class ListedSanction(Struct, frozen=True):
    kind: str
    """`ban` or `mute`."""
    name: str
    until: int | None
    reason: str


class ServerReports(Package, frozen=True):
    """For moderators: the oldest of the `open` reports about others, and sanctions on names."""

    package = "Server.Reports"

    open: int
    reports: Sequence[ListedReport]
    sanctions: Sequence[ListedSanction]


class ModerationExport(ExportPart, frozen=True):
    sanctions: Sequence[Any]
    reports: Sequence[Any]
    """The open reports that you have filed."""
