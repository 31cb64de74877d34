"""What clients receive of the operator's texts."""

from tafelrunde.features.texts.files import TextKind
from tafelrunde.game import BOLD, paint
from tafelrunde.output.hints import hint
from tafelrunde.output.notice import Notice
from tafelrunde.output.packages import Package

_LINES_AT_LOGIN = 10


class ServerText(Package, frozen=True):
    """One of the operator's texts. It is plain text, and its line ends matter."""

    package = "Server.Text"

    kind: TextKind
    text: str


class News(Notice, frozen=True, tag="news"):
    """The operator has news that you have not yet been shown."""

    text: str

    def sentence(self, reader: str) -> str:
        lines = self.text.split("\n")
        rest = hint("Den Rest zeigt 'neuigkeiten'.", "...")
        shown = lines if len(lines) <= _LINES_AT_LOGIN else [*lines[:_LINES_AT_LOGIN], rest]
        return "\n".join([paint(BOLD, "Neuigkeiten:"), *shown])
