"""A game as it stands, and what has happened in it, for one seat or for a spectator."""

from typing import Any

import msgspec

from tafelrunde.game import Event, Text, Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.views import narration
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.message import Message
from tafelrunde.output.packages import GAME_EVENT, GameState

_MOST_MISSED_EVENTS = 24


def event_data(game_id: int, seq: int, event: Event) -> dict[str, Any]:
    return {"id": game_id, "seq": seq, **msgspec.to_builtins(event)}


def viewer_of(game: RunningGame, player: Player, looks: Looks) -> Viewer:
    seat = game.seat_of(player.identity)
    explained = None if seat is None else player.explained
    return looks.viewer(seat, game.names, explained)


def state_of(game: RunningGame, room_id: str, seat: int | None) -> GameState:
    return GameState(
        game.edition.game.name,
        room_id,
        game.id,
        game.seq,
        "running" if game.ending is None else "over",
        seat,
        game.players,
        game.turn,
        game.legal(seat),
        game.view(seat),
        game.commitment,
        game.result,
    )


def question_for(game: RunningGame, viewer: Viewer) -> Text:
    """What the viewer is asked now, unless `automatik` will answer it."""
    if viewer.seat not in game.waiting:
        return ()
    return game.edition.presenter.ask(game.view(viewer.seat), viewer)


def board_and_question(game: RunningGame, viewer: Viewer) -> Text:
    """A question may bring the board itself, and once is enough."""
    board = game.edition.presenter.board(game.view(viewer.seat), viewer)
    return (*board, *(line for line in question_for(game, viewer) if not line or line not in board))


def position(game: RunningGame, room_id: str, viewer: Viewer) -> list[Message]:
    """The board, the open question, and the state for scripts."""
    return [
        Message(board_and_question(game, viewer)),
        state_of(game, room_id, viewer.seat).message(),
    ]


def history(game: RunningGame, seat: int | None, since: int, most: int) -> list[tuple[int, Event]]:
    """The latest events after a `seq`, as far as the seat may know them."""
    return [(s, e) for s, e in game.recent if s > since and e.visible_to(seat)][-most:]


def retold(game: RunningGame, viewer: Viewer, events: list[tuple[int, Event]]) -> list[str]:
    """Indented, so that no trigger takes a line for what is happening now."""
    return [f"  {line}" for _, e in events for line in narration.narrate(game.edition, e, viewer)]


def missed(game: RunningGame, seat: int, looks: Looks) -> list[Message]:
    """What happened while a seat's player was away."""
    events = history(game, seat, game.caught_up.get(seat, 0), _MOST_MISSED_EVENTS)
    told = retold(game, Viewer(seat, game.names, graphics=False), events)
    if not told:
        return []
    return [
        Message(() if looks.profile.mode == "json" else ("Das ist zuletzt geschehen:", *told)),
        *(Message((), GAME_EVENT, event_data(game.id, seq, event)) for seq, event in events),
    ]
