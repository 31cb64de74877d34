"""The board as a picture, turned so that the viewer's house is top left."""

from collections.abc import Sequence
from functools import cache

from eladin.events import Moved
from eladin.state import State
from eladin.text.places import seats_from
from eladin.track import GOAL, HOUSE, PIECES, QUARTER, SEATS
from tafelrunde.game import MARKED, SEAT_COLOURS, Picture, Viewer, paint

EMPTY_BOARD = (
    "   -----  o o o  -----",
    "  |     | o = o |     |",
    "  |     | o = o |     |",
    "   -----  o = o  -----",
    "  * o o o o = o o o o o",
    "  o = = = =   = = = = o",
    "  o o o o o = o o o o o",
    "   -----  o = o  -----",
    "  |     | o = o |     |",
    "  |     | o = o |     |",
    "   -----  o o o  -----",
)
BOARD_WIDTH = max(map(len, EMPTY_BOARD))
LEGEND_INDENT = 25

# The board is a square grid of points (x, y), drawn with a blank between neighbours.
Point = tuple[int, int]
_SIDE = len(EMPTY_BOARD)
_FIRST_QUARTER = ((0, 4), (1, 4), (2, 4), (3, 4), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (5, 0))
_FIRST_GOAL = ((1, 5), (2, 5), (3, 5), (4, 5))
_HOUSE_CORNERS = ((1, 1), (8, 1), (8, 8), (1, 8))

# A drawing is a list of cells: for each row its margin, its points and its legend.
_ROW_CELLS = _SIDE + 2


def _cell(point: Point, quarter_turns: int = 0) -> int:
    x, y = point
    for _ in range(quarter_turns):
        x, y = _SIDE - 1 - y, x
    return y * _ROW_CELLS + 1 + x


def _path(quarter: int) -> list[int]:
    """By position, the cells of the player who sits that many quarters on from the viewer."""
    track = [_cell(_FIRST_QUARTER[at % QUARTER], quarter + at // QUARTER) for at in range(GOAL)]
    return track + [_cell(point, quarter) for point in _FIRST_GOAL]


_PATHS = [_path(quarter) for quarter in range(SEATS)]
_HOUSES = [[_cell((x + dx, y + dy)) for dy in (0, 1) for dx in (0, 1)] for x, y in _HOUSE_CORNERS]


def draw_board(
    view: State, viewer: Viewer, legend: Sequence[str] = (), last: Moved | None = None
) -> Picture:
    """The board with its pieces, and the lines of `legend` to its right, one in each row.

    The `last` move has an arrow at its piece, and a dot where that stood.
    """
    seats = seats_from(viewer)
    cells = list(_background(tuple([None if view.pieces[s] is None else s for s in seats])))
    if last and last.origin != HOUSE:
        cells[_PATHS[seats.index(last.seat)][last.origin]] = f" {paint(MARKED, '.')}"
    for seat, path, house in zip(seats, _PATHS, _HOUSES, strict=True):
        team, race = view.pieces[seat], view.races[seat]
        if team is None or race is None:
            continue
        own = seat == viewer.seat
        for mark, position, slot in zip(_marks(seat, race, own), team, house, strict=True):
            cells[slot if position == HOUSE else path[position]] = mark
        if last and last.seat == seat:
            cells[path[last.target]] = f">{MARKED}{cells[path[last.target]][1:]}"
    for row, line in enumerate(legend):
        if line:
            cells[(row + 1) * _ROW_CELLS - 1] = _legend_cell(row, line)
    return Picture("".join(cells)[:-1])


@cache
def _background(seats: tuple[int | None, ...]) -> tuple[str, ...]:
    """The cells of the empty board, with each goal in the colour of the seat that owns it."""
    cells = []
    for row in EMPTY_BOARD:
        cells += [row[0], *(row[2 * x + 1 : 2 * x + 3] for x in range(_SIDE)), "\n"]
    for seat, path in zip(seats, _PATHS, strict=True):
        if seat is not None:
            for cell in path[GOAL:]:
                cells[cell] = " " + paint(SEAT_COLOURS[seat], "=")
    return tuple(cells)


@cache
def _marks(seat: int, race: str, own: bool) -> tuple[str, ...]:
    return tuple(" " + paint(SEAT_COLOURS[seat], str(piece) if own else race) for piece in PIECES)


def _legend_cell(row: int, line: str) -> str:
    return f"{' ' * (LEGEND_INDENT - len(EMPTY_BOARD[row]))}{line}\n"
