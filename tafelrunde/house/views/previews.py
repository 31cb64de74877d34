"""`Game.Preview`: what a client needs beside a view to draw a game."""

from collections.abc import Sequence
from typing import Any

from tafelrunde.game import Text, Viewer, plain
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.output.hints import worded
from tafelrunde.output.preview_package import GamePreview
from tafelrunde.play.edition import Edition


def of_table(game: RunningGame, seat: int | None, hints: bool) -> GamePreview:
    view, viewer = game.view(seat), Viewer(seat, game.names, hints=hints)
    return preview(game.edition, game.id, game.seq, game.turn, view, viewer, game.offered(seat))


def is_needed(game: RunningGame, seat: int | None) -> bool:
    """Whether a client that has had an earlier preview needs a new one for this state."""
    return game.ending != "failed" and (
        seat in game.turn or game.paused or game.edition.game.drawing is None
    )


def preview(
    edition: Edition,
    game_id: int,
    seq: int,
    turn: Sequence[int],
    view: Any,
    viewer: Viewer,
    legal: Sequence[str],
    told: Text | None = None,
) -> GamePreview:
    """A preview from the viewer's view alone, so it holds no secret. Only a replay has `told`."""
    shown = edition.presenter.preview(view, legal, viewer)
    drawn = edition.game.drawing is not None
    return GamePreview(
        game=edition.game.name,
        id=game_id,
        seq=seq,
        replay=told is not None,
        drawn=drawn,
        names=viewer.names,
        turn=turn,
        question=shown.question,
        choices=shown.choices,
        details=shown.details,
        board=[] if drawn else _rows(edition.presenter.board(view, viewer)),
        narration=[
            row.strip() for row in _rows([worded(line, viewer.hints) for line in told or ()])
        ],
    )


def _rows(text: Text) -> list[str]:
    return [row for line in text for row in plain(line).split("\n")]
