"""The chances over a game as a picture: one band for each player, stacked to 100 %."""

from itertools import accumulate, groupby

from tafelrunde.game import SEAT_COLOURS, Picture, Text, Viewer, paint
from tafelrunde.play.analysis.results import Analysis

LEAST_WIDTH = 24
"""The narrowest window that has room for a chart."""

_ROWS = 10
_MOST_COLUMNS = 70
_MARKS = "#.o:+=x~"
_SCALE = {_ROWS - 1: "100 %", _ROWS // 2 - 1: "50 %"}
_MARGIN = len("100 % |")


def chart(analysis: Analysis, viewer: Viewer) -> Text:
    """The chart and its legend. The viewer's band is the lowest, so its height is their chance."""
    seats = sorted((player.seat for player in analysis.players), key=lambda s: s != viewer.seat)
    marks = {seat: _MARKS[place % len(_MARKS)] for place, seat in enumerate(seats)}
    last = len(analysis.chances) - 1
    width = min(_MOST_COLUMNS, viewer.width - 1 - _MARGIN) if viewer.width else _MOST_COLUMNS
    steps = [round(column * last / (width - 1)) for column in range(width)]
    columns = [_column(analysis.chances[step], seats) for step in steps]

    def painted(seat: int, count: int) -> str:
        return paint(SEAT_COLOURS[seat % len(SEAT_COLOURS)], marks[seat] * count)

    rows = []
    for row in reversed(range(_ROWS)):
        runs = groupby(column[row] for column in columns)
        bands = "".join(painted(seat, len(list(run))) for seat, run in runs)
        rows.append(f"{_SCALE.get(row, ''):>5} |{bands}")
    axis = ["-"] * width
    for number, turn in enumerate(analysis.turning_points, 1):
        column = next(column for column, step in enumerate(steps) if step >= turn.step)
        # Turning points that fall into one column stand side by side.
        while axis[column] != "-":
            if column + 1 < width:
                column += 1
            else:
                axis = [*axis[1:], "-"]
        axis[column] = str(number)
    rows.append(f"{'0 %':>5} +{''.join(axis)}")
    rows.append(f"{'':{_MARGIN}}Start{f'Schritt {last}':>{width - 5}}"[-(width + _MARGIN) :])
    legend = [f"{painted(s, 3)} {'du' if s == viewer.seat else viewer.name(s)}" for s in seats]
    return [
        Picture("\n".join(rows)),
        f"Je dicker das Band, desto größer die Siegchance: {', '.join(legend)}",
    ]


def _column(chances: tuple[float, ...], seats: list[int]) -> list[int]:
    """The seat that each row of a column shows, from the bottom."""
    tops = list(zip(seats, accumulate(chances[seat] for seat in seats), strict=True))
    middles = ((row + 0.5) / _ROWS for row in range(_ROWS))
    return [next((seat for seat, top in tops if top >= middle), seats[-1]) for middle in middles]
