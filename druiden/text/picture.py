"""The board as one picture: the rings, and the legend beside them.

A field shows one thing: its mark, else who stands there, else its symbol, else its name.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from druiden.rules.board import BIT, NEIGHBOURS, RINGS
from druiden.rules.components import Symbol
from druiden.rules.kit import Kit
from druiden.rules.state import CENTRE, Figure, View
from druiden.text import legend
from druiden.text.layout import BOARD_ROWS, WIDTH
from druiden.text.pieces import framed, sign, tinted
from tafelrunde.game import BOLD, MARKED, Picture, Viewer, paint, plain
from tafelrunde.game.style import RESET

SIGNS: dict[Symbol, str] = {"plant": "P", "ghost": "G", "sun": "S", "moon": "M", "star": "*"}

_MIDDLE_ROW, _MIDDLE_COLUMN = BOARD_ROWS // 2, 26
_STEP = 3
"""The columns to a neighbour two rows up or down. One in the same row is twice as far."""
_CELL = 2 * _STEP - 1
_RINGS_WIDTH = WIDTH - legend.COLUMNS
_PLATZ_WIDTH, _PLATZ_TOKENS = 15, 4

Changes = list[tuple[int, str]]
"""New texts for cells of the template, by their index."""


def _places() -> dict[str, tuple[int, int]]:
    """The row and the middle column of each field. A ring is a hexagon, walked clockwise."""
    places = {}
    for ring, size in RINGS.items():
        side = size // 6
        row, column = _MIDDLE_ROW - 2 * side, _MIDDLE_COLUMN - _STEP * side
        for index in range(size):
            places[f"{ring}{index + 1}"] = row, column
            down, right = ((0, 2), (2, 1), (2, -1), (0, -2), (-2, -1), (-2, 1))[index // side]
            row, column = row + down, column + right * _STEP
    return places


PLACES = _places()


def _lines() -> list[str]:
    """The rings and spokes, without their fields."""
    grid = [[" "] * _RINGS_WIDTH for _ in range(BOARD_ROWS)]
    for field, (row, column) in PLACES.items():
        for other_row, other_column in map(PLACES.__getitem__, NEIGHBOURS[field]):
            if other_row == row and other_column > column:
                grid[row][column:other_column] = "-" * (other_column - column)
            elif other_row > row:
                slant = "\\" if other_column > column else "/"
                grid[row + 1][(column + other_column + 1) // 2] = slant
    return ["".join(row) for row in grid]


def _set_into(cell: str, label: str) -> str:
    """A label in the middle of a cell, with a blank between it and what stays of the line."""
    width = len(plain(label))
    start = (len(cell) - width + 1) // 2
    left, right = cell[:start], cell[start + width :]
    return f"{left and left[:-1] + ' '}{label}{right and ' ' + right[1:]}"


class Rings:
    """Draws the board, by setting marks, figures and the legend into a template of cells."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        spots = {
            field: (row, column - _CELL // 2, _CELL) for field, (row, column) in PLACES.items()
        }
        for index in range(3):
            start = _MIDDLE_COLUMN - _PLATZ_WIDTH // 2
            spots[f"platz {index}"] = _MIDDLE_ROW - 1 + index, start, _PLATZ_WIDTH
        spots |= {f"legend {row}": (row, _RINGS_WIDTH, 0) for row in range(BOARD_ROWS)}
        self._cells: list[str] = []
        self._index: dict[str, int] = {}
        for row, line in enumerate(_lines()):
            self._cut(line, sorted((c, w, name) for name, (r, c, w) in spots.items() if r == row))
        self._bare = self._cells.copy()
        for field in PLACES:
            label = SIGNS[kit.symbols[field]] if field in kit.symbols else field
            self._cells[self._index[field]] = _set_into(self._bare[self._index[field]], label)
        self._legend = [self._index[f"legend {row}"] for row in range(BOARD_ROWS)]
        self._field = lru_cache(maxsize=8192)(self._fill_field)
        self._platz = lru_cache(maxsize=1024)(self._fill_platz)

    def _cut(self, line: str, spots: list[tuple[int, int, str]]) -> None:
        """Add a row to the template: a cell for each spot, and one for what lies before it."""
        end = 0
        for column, width, name in spots:
            self._cells.append(line[end:column])
            self._index[name] = len(self._cells)
            end = column + width
            self._cells.append(line[column:end])
        self._cells.append("\n")

    def draw(
        self, view: View, viewer: Viewer, marks: Mapping[str, str], lit: Sequence[str] = ()
    ) -> Picture:
        """The board with its legend. `marks` gives the text to put in brackets on a field.

        The `lit` fields, those of the last move, are in reverse video.
        """
        by_place: dict[str, list[Figure]] = {field: [] for field in marks}
        for figure in view.figures:
            if figure.at in BIT or figure.at == CENTRE:
                by_place.setdefault(figure.at, []).append(figure)
        changes = self._platz(*by_place.pop(CENTRE, ())).copy()
        for field, figures in by_place.items():
            own = bool(figures) and figures[0].owner == view.seat
            changes += self._field(field, marks.get(field), own, *figures)
        changes += zip(
            self._legend, legend.legend(self._kit, view, viewer, bool(marks)), strict=False
        )
        cells = self._cells.copy()
        for index, text in changes:
            cells[index] = text
        for index in (self._index[field] for field in lit if field in PLACES):
            cells[index] = paint(MARKED, cells[index].replace(RESET, RESET + MARKED))
        rows = "".join(cells).split("\n")[:BOARD_ROWS]
        return Picture("\n".join(map(str.rstrip, rows)))

    def _fill_field(self, field: str, mark: str | None, own: bool, *figures: Figure) -> Changes:
        """The field's cell and, where the label reaches its edge, a blank in place of the line."""
        index = self._index[field]
        cell = _set_into(self._bare[index], self._label(mark, own, figures))
        edges = ((index - 1, plain(cell)[0]), (index + 1, plain(cell)[-1]))
        touching = [at for at, edge in edges if self._bare[at] == "-" and edge not in " -"]
        return [(index, cell), *((at, " ") for at in touching)]

    def _label(self, mark: str | None, own: bool, figures: Sequence[Figure]) -> str:
        """A field's mark and figures, at most `_CELL` wide: two figures get two letters each."""
        short = [tinted(figure.owner, sign(self._kit, figure)[:2]) for figure in figures]
        if mark is None:
            if len(figures) > 1:
                return "+".join(short)
            return tinted(figures[0].owner, framed(sign(self._kit, figures[0]), own))
        if mark in BIT and figures:
            return tinted(figures[0].owner, f"[{sign(self._kit, figures[0])}]")
        if figures or len(mark) > _CELL - 2:
            mark = mark.partition(",")[0]
        return paint(BOLD, f"[{mark}]") + "".join(short)

    def _fill_platz(self, *figures: Figure) -> Changes:
        signs = [tinted(figure.owner, sign(self._kit, figure)) for figure in figures]
        rows = [f"Platz {len(figures)}/{self._kit.numbers.figures_to_end}"]
        rows += [
            " ".join(signs[n : n + _PLATZ_TOKENS]) for n in range(0, len(signs), _PLATZ_TOKENS)
        ]
        blank = " " * _PLATZ_WIDTH
        return [(self._index[f"platz {n}"], _set_into(blank, row)) for n, row in enumerate(rows)]
