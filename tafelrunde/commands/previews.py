"""`vorschau`: what a client needs to draw the room's table, or one step of a finished game."""

from collections.abc import Sequence
from typing import Any

from tafelrunde.commands.registry import Call, command
from tafelrunde.features.records import replays
from tafelrunde.game import Text, Viewer, number, plain
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Work
from tafelrunde.output.preview_package import GamePreview
from tafelrunde.play.edition import Edition
from tafelrunde.store.database import Database


@command(
    "vorschau",
    "[<nr> <schritt>]",
    "Sonstiges",
    "Schickt einem Programm die Daten, aus denen es das Brett zeichnet.",
)
def send_preview(call: Call, *, database: Database) -> Work:
    if not call.session.screen.wants_data:
        raise Refused(
            Code.BAD_ARGUMENT, "Die Vorschau ist für Programme; dir zeigt 'stand' das Brett."
        )
    match call.words:
        case []:
            _of_table(call)
            return None
        case [first, wish] if (game_id := number(first)) is not None and (
            wish == "ende" or number(wish) is not None
        ):
            return _of_replay(call, database, game_id, wish)
    raise call.misused("Diese Angabe passt nicht")


def _of_table(call: Call) -> None:
    table = call.room.table
    if table is None or table.game.ending == "failed":
        raise Refused(Code.NO_GAME, "Hier läuft kein Spiel.")
    game = table.game
    seat = game.seat_of(call.player.identity)
    view, viewer = game.view(seat), Viewer(seat, game.names)
    preview = _preview(game.edition, game.id, game.seq, game.turn, view, viewer, game.legal(seat))
    call.session.screen.send(preview.message())


async def _of_replay(call: Call, database: Database, game_id: int, wish: str) -> None:
    summary, record = await replays.load(database, game_id)
    shown = await replays.open_step(call, summary, record, replays.step_of(record, wish))
    data, edition = shown.data, shown.match.edition
    turn = edition.rules.turn(shown.match.state) if data.step < data.steps else ()
    viewer = Viewer(shown.viewer.seat, shown.viewer.names)
    preview = _preview(edition, game_id, data.step + 1, turn, data.view, viewer, (), shown.told)
    call.session.screen.send(data.message(), preview.message())


def _preview(
    edition: Edition,
    game_id: int,
    seq: int,
    turn: Sequence[int],
    view: Any,
    viewer: Viewer,
    legal: Sequence[str],
    told: Text | None = None,
) -> GamePreview:
    """Made from the viewer's view alone, so it can hold no secret. Only a replay has `told`."""
    preview = edition.presenter.preview(view, legal, viewer)
    drawn = edition.game.drawing is not None
    return GamePreview(
        game=edition.game.name,
        id=game_id,
        seq=seq,
        replay=told is not None,
        drawn=drawn,
        names=viewer.names,
        turn=turn,
        question=preview.question,
        choices=preview.choices,
        details=preview.details,
        board=[] if drawn else _rows(edition.presenter.board(view, viewer)),
        narration=[row.strip() for row in _rows(told or ())],
    )


def _rows(text: Text) -> list[str]:
    return [row for line in text for row in plain(line).split("\n")]
