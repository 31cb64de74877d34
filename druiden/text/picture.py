"""The rings as a picture: a template of cells, into which marks and figures are set.

Each field has a label, and below it a slot for its figures. Keys fill the corners.
"""

from collections.abc import Sequence
from functools import lru_cache

from druiden.rules.board import FIELDS, NEIGHBOURS, RINGS
from druiden.rules.components import Symbol
from druiden.rules.kit import Kit
from druiden.rules.state import CENTRE, OUTSIDE, WAITING, Figure, View
from druiden.text import grammar
from druiden.text.layout import columns
from tafelrunde.game import BOLD, SEAT_COLOURS, Picture, Viewer, counted, paint

SIGNS: dict[Symbol, str] = {"plant": "P", "ghost": "G", "sun": "S", "moon": "M", "star": "*"}

_ROWS, _COLUMNS = 18, 79
_MIDDLE_ROW, _MIDDLE_COLUMN = 8, 36
_CELL = 7
_PLATZ_WIDTH, _PLATZ_TOKENS = 15, 4
_GHOST_COLUMN = 61
_GHOST_ROWS = (0, 1, 2, 3, 14, 15, 16, 17)
_KEY = {12: "* Stern", 13: "M Mond", 14: "S Sonne", 15: "G Geist", 16: "P Pflanze"}
_MARKS_SPOT = 12, 70, 0
_PLAYER_WIDTHS = (16, 16, 12, 12, 8)
"""What the top left corner leaves for each player's druid and name."""
_HALF = 39

Place = tuple[int, int]


def _places() -> dict[str, Place]:
    """The row and the middle column of each field. A ring is a hexagon, walked clockwise."""
    places = {}
    for ring, size in RINGS.items():
        side = size // 6
        row, column = _MIDDLE_ROW - 2 * side, _MIDDLE_COLUMN - 4 * side
        for index in range(size):
            places[f"{ring}{index + 1}"] = row, column
            down, right = ((0, 8), (2, 4), (2, -4), (0, -8), (-2, -4), (-2, 4))[index // side]
            row, column = row + down, column + right
    return places


def _lines(places: dict[str, Place]) -> list[str]:
    """The rings and spokes, and the fixed part of the key."""
    grid = [[" "] * _COLUMNS for _ in range(_ROWS)]
    for field, (row, column) in places.items():
        for other_row, other_column in map(places.__getitem__, NEIGHBOURS[field]):
            if other_row == row and other_column > column:
                grid[row][column:other_column] = "-" * (other_column - column)
            elif other_row > row:
                grid[row + 1][(column + other_column) // 2] = "\\" if other_column > column else "/"
    for row, key in _KEY.items():
        grid[row][: len(key)] = key
    return ["".join(row) for row in grid]


def _centred(text: str, cell: str) -> tuple[str, str]:
    """What stays of a cell to the left and right of a text."""
    start = (len(cell) - len(text) + 1) // 2
    return cell[:start], cell[start + len(text) :]


def _tint(seat: int | None, text: str) -> str:
    return text if seat is None else paint(BOLD + SEAT_COLOURS[seat % len(SEAT_COLOURS)], text)


@lru_cache(maxsize=1024)
def _owners(names: tuple[str | None, ...], present: tuple[bool, ...], own: int | None) -> list[str]:
    """Whose each digit is. The reader comes last, since "du" fits the narrowest row."""
    seats = sorted((seat for seat, here in enumerate(present) if here), key=lambda s: s == own)
    entries = []
    for seat, width in zip(seats, _PLAYER_WIDTHS, strict=False):
        text = f"D{seat + 1} {'du' if seat == own else names[seat]}"
        while columns(text) > width:
            text = f"{text[:-2]}."
        entries.append(_tint(seat, text) + " " * (width - len(text)))
    return entries


class Rings:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        places = _places()
        spots = {field: (row, column - 3, _CELL) for field, (row, column) in places.items()}
        spots |= {f"under {f}": (row + 1, column - 3, _CELL) for f, (row, column) in places.items()}
        for index in range(3):
            spots[f"platz {index}"] = _MIDDLE_ROW - 1 + index, _MIDDLE_COLUMN - 7, _PLATZ_WIDTH
        spots |= {f"ghost {i}": (row, _GHOST_COLUMN, 0) for i, row in enumerate(_GHOST_ROWS)}
        spots |= {f"player {row}": (row, 0, width) for row, width in enumerate(_PLAYER_WIDTHS)}
        spots["marks"] = _MARKS_SPOT
        self._cells: list[str] = []
        self._index: dict[str, int] = {}
        for row, line in enumerate(_lines(places)):
            self._cut(line, sorted((c, w, name) for name, (r, c, w) in spots.items() if r == row))
        self._marked = {field: self._label(field) for field in FIELDS}
        self._under = {field: self._index[f"under {field}"] for field in FIELDS}
        self._filled = lru_cache(maxsize=2048)(self._fill)
        self._tokens: dict[tuple[str, int | None], tuple[str, str]] = {}

    def _cut(self, line: str, spots: list[tuple[int, int, str]]) -> None:
        """Add a row to the template, with a cell of its own for each spot."""
        end = 0
        for column, width, name in spots:
            self._cells.append(line[end:column])
            self._index[name] = len(self._cells)
            end = column + width
            self._cells.append(line[column:end])
        self._cells.append("\n")

    def _label(self, field: str) -> str:
        """Write a field's label into the template, and give the same with its mark."""
        symbol = self._kit.symbols.get(field)
        text = f"{field} {SIGNS[symbol]}" if symbol else field
        cell = self._cells[self._index[field]]
        self._cells[self._index[field]] = text.join(_centred(text, cell))
        return paint(BOLD, f"[{text}]").join(_centred(f"[{text}]", cell))

    def _token(self, figure: Figure) -> tuple[str, str]:
        """'D2' or 'Lu2', plain and in its owner's colour."""
        key = figure.id, figure.owner
        if key not in self._tokens:
            text = figure.id.upper()
            if figure.kind == "ghost":
                owner = "" if figure.owner is None else figure.owner + 1
                text = f"{self._kit.ghosts[figure.id].token}{owner}"
            self._tokens[key] = text, _tint(figure.owner, text)
        return self._tokens[key]

    def sign(self, figure: Figure) -> str:
        """A figure as the picture writes it, without colour."""
        return self._token(figure)[0]

    def _set(self, cells: list[str], index: int, figures: list[Figure], joint: str) -> None:
        cells[index] = self._filled(cells[index], joint, *figures)

    def _fill(self, cell: str, joint: str, *figures: Figure) -> str:
        plain, painted = zip(*map(self._token, figures), strict=True)
        return joint.join(painted).join(_centred(joint.join(plain), cell))

    def draw(self, view: View, viewer: Viewer, marks: Sequence[str]) -> Picture:
        """The rings alone, in 17 or 18 rows."""
        cells, index = self._cells.copy(), self._index
        for field in marks:
            cells[index[field]] = self._marked[field]
        if marks:
            cells[index["marks"]] = "[ ] Ziel"
        by_place: dict[str, list[Figure]] = {}
        ghosts = 0
        for figure in view.figures:
            if figure.at == OUTSIDE:
                continue
            by_place.setdefault(figure.at, []).append(figure)
            if figure.kind == "ghost":
                name = self._kit.ghosts[figure.id].name
                cells[index[f"ghost {ghosts}"]] = f"{self._token(figure)[1]} {name}"
                ghosts += 1
        present = tuple([size is not None for size in view.hand_sizes])
        for row, entry in enumerate(_owners(viewer.names, present, view.seat)):
            cells[index[f"player {row}"]] = entry
        self._draw_platz(cells, by_place.pop(CENTRE, []))
        by_place.pop(WAITING, None)
        for field, figures in by_place.items():
            self._set(cells, self._under[field], figures, "+")
        return Picture("\n".join(map(str.rstrip, "".join(cells).split("\n"))).rstrip())

    def _draw_platz(self, cells: list[str], figures: list[Figure]) -> None:
        title = f"Platz {len(figures)}/{self._kit.numbers.figures_to_end}"
        cells[self._index["platz 0"]] = title.center(_PLATZ_WIDTH)
        for row, start in enumerate(range(0, len(figures), _PLATZ_TOKENS), 1):
            self._set(
                cells, self._index[f"platz {row}"], figures[start : start + _PLATZ_TOKENS], " "
            )

    def board(self, view: View, viewer: Viewer, marks: Sequence[str]) -> tuple[Picture, Picture]:
        """The state of the game and the players, then the rings: at most 22 rows.

        The rings stand apart, so that the server can tell when a question brings them again, and
        last, so that they stay in sight above it.
        """
        seats = [seat for seat, size in enumerate(view.hand_sizes) if size is not None]
        entries = [_player(view, viewer, seat) for seat in seats]
        rows = ["".join(entries[start : start + 2]).rstrip() for start in range(0, len(seats), 2)]
        return Picture("\n".join((self._status(view), *rows))), self.draw(view, viewer, marks)

    def _status(self, view: View) -> str:
        decks = view.decks
        row = f"Runde {view.turn.round}/{self._kit.numbers.last_round}"
        row += f"   Stapel: P {decks.pflanze}, S {decks.sonne}, M {decks.mond}"
        if view.cult:
            return f"{row}   Der {grammar.CULT_NAME[view.cult]} hat gesiegt."
        if view.votes:
            return f"{row}   Stimmen: {grammar.standing(view.votes)}"
        shown = [(grammar.move(die.move), die.circle) for die in view.dice if not die.used]
        dice = " ".join(f"({text})" if circle else text for text, circle in shown)
        return f"{row}   Wurf: {dice}" if dice else row


def _player(view: View, viewer: Viewer, seat: int) -> str:
    """Half a row: an arrow for who is to act, the druid, the name, and cards or points."""
    arrow = ">" if view.question and seat in view.question.seats else " "
    name = f"D{seat + 1} {viewer.names[seat]}"
    state = counted(view.hand_sizes[seat] or 0, "Karte", "Karten")
    if any(figure.owner == seat and figure.at == WAITING for figure in view.figures):
        state = "wartet"
    for score in view.scores:
        if score.seat == seat:
            state = grammar.points(score.total)
    rest = f"{'':{21 - len(name)}}{state}"
    return f"{arrow} {_tint(seat, name)}{rest:{_HALF - 2 - len(name)}}"
