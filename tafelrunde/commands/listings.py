"""Showing lists: as a table or as sentences, and as data beside the text."""

from collections.abc import Sequence

from tafelrunde.commands.pager import show_long
from tafelrunde.commands.registry import Call
from tafelrunde.game import BOLD, Picture, Text, paint, plain
from tafelrunde.output.charsets import transliterate
from tafelrunde.output.packages import Package

Rows = Sequence[Sequence[str]]


def show_list(call: Call, text: Text, *packages: Package) -> None:
    """Show a text, paged if it is long, and send its packages at once."""
    if call.session.screen.wants_data:
        call.send(*(package.message() for package in packages))
    show_long(call.session, text)


def tabulate(rows: Rows, alignments: str, bold: int | None = None) -> Picture:
    """Lay rows out in columns, each aligned by its '<' or '>'. `bold` is a row's index."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows):
        cells = zip(row, alignments, widths, strict=True)
        line = "".join(f"  {cell:{align}{width}}" for cell, align, width in cells).rstrip()
        lines.append(paint(BOLD, line) if index == bold else line)
    return Picture("\n".join(lines))


def table_or(call: Call, picture: Picture, sentences: Text) -> Text:
    """The table, or the sentences with `grafik aus` or in a narrow window: tables never wrap."""
    screen = call.session.screen
    rows = transliterate(plain(picture), screen.profile.charset).split("\n")
    fits = max(map(len, rows)) < screen.profile.width
    return (picture,) if screen.looks.graphics and fits else sentences
