"""What the commands about past games have in common: tables, dates, and text beside data."""

from collections.abc import Sequence

from tafelrunde.commands.pager import show_long
from tafelrunde.game import BOLD, Picture, Text, paint
from tafelrunde.house.session import Session
from tafelrunde.output.packages import Package


def report(session: Session, text: Text, packages: Sequence[Package]) -> None:
    """The data comes at once, even if the text takes several pages."""
    if session.screen.wants_data:
        session.screen.send(*(package.message() for package in packages))
    if not session.screen.json:
        show_long(session, text)


def table(rows: Sequence[Sequence[str]], alignments: str, bold: int | None = None) -> Picture:
    """Columns, each aligned by its '<' or '>'. `bold` is the index of a row to stress."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows):
        cells = zip(row, alignments, widths, strict=True)
        line = "".join(f"  {cell:{align}{width}}" for cell, align, width in cells).rstrip()
        lines.append(paint(BOLD, line) if index == bold else line)
    return Picture("\n".join(lines))


def draws_tables(session: Session, columns: int) -> bool:
    """A table is never wrapped, so a narrow window gets sentences, as does `grafik aus`."""
    return session.screen.looks.graphics and session.screen.profile.width >= columns
