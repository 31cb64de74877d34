"""The position in the form that suits the viewer: a picture with its legend, or sentences."""

from collections.abc import Sequence

from eladin.events import Moved
from eladin.state import State
from eladin.text import legend
from eladin.text.picture import BOARD_WIDTH, draw_board
from eladin.text.spoken import tell_board, tell_standings
from tafelrunde.game import Event, Text, Viewer

_TOO_NARROW = (
    f"Das Brett braucht {BOARD_WIDTH + 1} Spalten. Dein Fenster ist schmaler, darum liest du die "
    "Stellung in Sätzen."
)


def sees_picture(viewer: Viewer) -> bool:
    return viewer.graphics and (viewer.width is None or viewer.width > BOARD_WIDTH)


def board(view: State, viewer: Viewer) -> Text:
    """The whole position, for `stand`."""
    if not viewer.graphics:
        return tell_board(view, viewer)
    if not sees_picture(viewer):
        return (_TOO_NARROW, *tell_board(view, viewer))
    if legend.fits_beside(viewer):
        return glance(view, viewer)
    return (*glance(view, viewer), *legend.footer(view, viewer))


def pinned_board(view: State, viewer: Viewer, recent: Sequence[Event]) -> Text:
    moves = (event for event in reversed(recent) if isinstance(event, Moved))
    return glance(view, viewer, next(moves, None)) if sees_picture(viewer) else ()


def glance(view: State, viewer: Viewer, last: Moved | None = None) -> Text:
    """The position in few rows, for those who have not asked for it."""
    if not sees_picture(viewer):
        return tell_standings(view, viewer)
    if legend.fits_beside(viewer):
        return (draw_board(view, viewer, legend.beside(view, viewer), last),)
    return (draw_board(view, viewer, last=last), *legend.below(view, viewer))
