"""What stands at the top of a terminal with `ansicht fest`: board, hand, players and clocks."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from tafelrunde.game import Picture, Text, Viewer, plain
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.output.charsets import transliterate
from tafelrunde.output.message import DEFAULT_WIDTH, Message, Profile
from tafelrunde.output.pane import move_to
from tafelrunde.output.render import render
from tafelrunde.output.times import span

ROWS_BELOW = 12
"""What must be left for a question with its answers, some narration and the prompt."""
_NARROWEST_HAND = 28
_WIDEST_HAND = 60
_GAP = 2
_ANY_WIDTH = 500


def board_rows(game: RunningGame, viewer: Viewer, profile: Profile) -> list[bytes]:
    """The board, with the viewer's hand beside it if there is room. Empty if it is too wide."""
    presenter, view = game.edition.presenter, game.view(viewer.seat)
    recent = [event for _, event in game.recent if event.visible_to(viewer.seat)]
    rows = _rows(presenter.pinned_board(view, viewer, recent), profile)
    width = _width(rows, profile)
    if width >= profile.width:
        return []
    # Not right beside it, since a board's width changes with its legend.
    column = max(width, DEFAULT_WIDTH - 1) + _GAP + 1
    room = min(profile.width - column, _WIDEST_HAND)
    if room >= _NARROWEST_HAND and viewer.seat is not None:
        hand = _rows(presenter.hand(view, viewer), replace(profile, width=room))
        if len(hand) > len(rows):
            hand[len(rows) - 1 :] = [b"..."]
        for index, line in enumerate(hand[: len(rows)]):
            rows[index] += move_to(index + 1, column) + line
    return rows


def needed_window(game: RunningGame, viewer: Viewer, profile: Profile) -> tuple[int, int]:
    """The columns and rows in which the game's board can be pinned."""
    viewer, profile = replace(viewer, width=DEFAULT_WIDTH), replace(profile, width=_ANY_WIDTH)
    rows = _rows(game.edition.presenter.pinned_board(game.view(viewer.seat), viewer, ()), profile)
    return max(DEFAULT_WIDTH, _width(rows, profile) + 1), len(rows) + 1 + ROWS_BELOW


def players_row(game: RunningGame, viewer: Viewer, profile: Profile, now: float) -> bytes:
    """The line below the board: the players, and the clocks of those who are to act."""
    deadlines, width = game.clock.deadlines, profile.width - 1
    entries, urgent = [], []
    for seat in game.seats:
        entries.append(viewer.name(seat))
        if seat in game.turn and not game.paused:
            left = f" {_time_left(deadline - now)}" if (deadline := deadlines[seat]) else ""
            entries[-1] = f"[{entries[-1]}{left}]"
            urgent.append(entries[-1])
    state = ["Pause"] * game.paused
    for shown in (entries + state, urgent + state, urgent[:1], []):
        line = transliterate(" -- ".join(["", *shown, ""]).strip(), profile.charset)
        if (spare := width - len(plain(line))) >= 0:
            break
    return _rows([Picture(line + "-" * spare)], profile)[0]


def _time_left(seconds: float) -> str:
    if seconds >= 3600:
        return span(seconds // 3600 * 3600)
    return "{}:{:02}".format(*divmod(max(0, math.floor(seconds)), 60))


def _rows(text: Text, profile: Profile) -> list[bytes]:
    return render([Message(text)], profile).split(b"\r\n")[:-1]


def _width(rows: Sequence[bytes], profile: Profile) -> int:
    return max((len(plain(row.decode(profile.charset))) for row in rows), default=0)
