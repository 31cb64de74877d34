"""The picture's legend: beside it, or below it in a narrow window."""

from functools import cache, lru_cache

from eladin.races import RACES
from eladin.state import State
from eladin.text.picture import EMPTY_BOARD, LEGEND_INDENT
from eladin.text.places import distances, runners, seats_from
from eladin.track import Team, in_goal
from tafelrunde.game import SEAT_COLOURS, Viewer, fold, listing, paint

_KEY = "* Startfeld, = Ziel, Lauf im Uhrzeigersinn"
_LABEL_WIDTH = len("1-4 Dunkelelfen  0 im Ziel  ")


def fits_beside(viewer: Viewer) -> bool:
    return viewer.width is None or _width_beside(viewer.names) < viewer.width


@lru_cache(maxsize=1024)
def _width_beside(names: tuple[str | None, ...]) -> int:
    # Folded, because an ASCII terminal gets two letters for an umlaut.
    longest_name = max(len(fold(name or "")) for name in names)
    return LEGEND_INDENT + max(len(_KEY), _LABEL_WIDTH + longest_name)


def beside(view: State, viewer: Viewer) -> list[str]:
    """The legend beside the picture, row by row: two for each player, the rest at the bottom."""
    lines = []
    for seat, race, team in _players(view, viewer):
        label = _label(seat, race, seat == viewer.seat, in_goal(team))
        running = runners(team)
        lines += [label + viewer.name(seat), running and f"    {running}"]
    rest = [*_status(view, viewer), _KEY]
    return lines + [""] * (len(EMPTY_BOARD) - len(lines) - len(rest)) + rest


def below(view: State, viewer: Viewer) -> list[str]:
    """The legend below the picture: a short line for each player, so that a question fits too."""
    lines = []
    for seat, race, team in _players(view, viewer):
        mark = paint(SEAT_COLOURS[seat], "1-4" if seat == viewer.seat else f"{race:<3}")
        steps = ", ".join(distances(team))
        running = f"; noch {steps}" if steps else ""
        lines.append(f"{mark} {viewer.name(seat)}: {in_goal(team)} im Ziel{running}")
    return lines


def footer(view: State, viewer: Viewer) -> list[str]:
    """The rest of the legend below the picture: the races, the signs and whose turn it is."""
    races = listing([f"{RACES[race]} ({race})" for _, race, _ in _players(view, viewer)])
    return [f"Es spielen {races}.", _KEY, "noch: Felder bis ins Ziel", *_status(view, viewer)]


def _players(view: State, viewer: Viewer) -> list[tuple[int, str, Team]]:
    return [
        (seat, race, view.team(seat)) for seat in seats_from(viewer) if (race := view.races[seat])
    ]


@cache
def _label(seat: int, race: str, own: bool, arrived: int) -> str:
    # The name comes last, so that its length moves no column.
    mark = "1-4" if own else race
    return paint(SEAT_COLOURS[seat], f"{mark:<4}{RACES[race]:<12}") + f" {arrived} im Ziel  "


def _status(view: State, viewer: Viewer) -> list[str]:
    lines = []
    if view.turn is not None:
        lines.append(f"Am Zug: {viewer.name(view.turn)}")
    if view.winner is not None:
        lines.append(f"Gewonnen hat {viewer.name(view.winner)}.")
    if view.last_roller is not None:
        lines.append(f"Letzter Wurf: {view.last_roll} ({viewer.name(view.last_roller)})")
    return lines
