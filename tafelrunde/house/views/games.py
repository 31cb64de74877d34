"""A game as it stands, and what has happened in it, for one seat or for a spectator."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import msgspec

from tafelrunde.game import Event, Text, Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.views import narration
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.message import Message, Speech
from tafelrunde.output.packages import GAME_EVENT, ChannelText, GameState
from tafelrunde.output.times import moment

_MOST_MISSED_EVENTS = 24
_MOST_MISSED_OVER_DAYS = 200


def event_data(game_id: int, seq: int, event: Event) -> dict[str, Any]:
    return {"id": game_id, "seq": seq, **msgspec.to_builtins(event)}


def viewer_of(game: RunningGame, player: Player, looks: Looks, explained: set[str]) -> Viewer:
    seat = game.seat_of(player.identity)
    return looks.viewer(seat, game.names, None if seat is None else explained)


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
        game.offered(seat),
        game.view(seat),
        game.commitment,
        game.clock,
        game.paused,
        game.result,
        game.parking is not None and game.ending is None,
        game.setup.tournament,
    )


def with_seat(packages: bytes, seat: int, legal: Sequence[str]) -> bytes:
    """Make a spectator's rendered `Game.State` that of a seat, which has the same view."""
    packages = packages.replace(b',"you":null,"players":', b',"you":%d,"players":' % seat, 1)
    if legal:
        lines = msgspec.json.encode(legal)
        return packages.replace(b',"legal":[],"view":', b',"legal":%b,"view":' % lines, 1)
    return packages


def question_for(game: RunningGame, viewer: Viewer) -> Text:
    """What the viewer is asked now, unless `automatik` will answer it."""
    if viewer.seat not in game.waiting:
        return ()
    return game.edition.presenter.ask(game.view(viewer.seat), viewer)


def board_and_question(game: RunningGame, viewer: Viewer) -> Text:
    """The board and the viewer's question, less any board that the question brings itself."""
    if viewer.pinned:
        return question_for(game, viewer)
    board = game.edition.presenter.board(game.view(viewer.seat), viewer)
    return (*board, *(line for line in question_for(game, viewer) if not line or line not in board))


def position(game: RunningGame, room_id: str, viewer: Viewer) -> list[Message]:
    """The board, the open question, and the state for scripts."""
    return [
        Message((*board_and_question(game, viewer), *narration.at_rest(game, viewer))),
        state_of(game, room_id, viewer.seat).message(),
    ]


def status(game: RunningGame, room_id: str, player: Player) -> Message:
    """What a parked game waits for, and the state for scripts, without the board."""
    seat = game.seat_of(player.identity)
    return state_of(game, room_id, seat).message(*narration.at_rest(game, Viewer(seat, game.names)))


def history(game: RunningGame, seat: int | None, since: int, most: int) -> list[tuple[int, Event]]:
    """The latest events after a `seq`, as far as the seat may know them."""
    return [(s, e) for s, e in game.recent if s > since and e.visible_to(seat)][-most:]


def retold(game: RunningGame, viewer: Viewer, events: list[tuple[int, Event]]) -> list[str]:
    """Narrate past events, indented so that no trigger takes them for what is happening now."""
    return [f"  {line}" for _, e in events for line in narration.narrate(game.edition, e, viewer)]


def missed(
    game: RunningGame, seat: int, looks: Looks, chat: Sequence[tuple[int, ChannelText]]
) -> list[Message]:
    """What happened and was said while a seat's player was away, in its order."""
    most = _MOST_MISSED_OVER_DAYS if game.parking else _MOST_MISSED_EVENTS
    events = history(game, seat, game.caught_up.get(seat, 0), most)
    viewer = Viewer(seat, game.names, graphics=False, hints=looks.profile.hints)
    told, data = [], []
    entries: list[tuple[int, Event | ChannelText]] = [*events, *chat]
    for seq, entry in sorted(entries, key=itemgetter(0)):
        if isinstance(entry, Event):
            told += retold(game, viewer, [(seq, entry)])
            data.append(Message((), GAME_EVENT, event_data(game.id, seq, entry)))
        else:
            told += [Speech(f"  {narration.spoken(entry)}")] * looks.profile.chat_text
            data.append(entry.message())
    if not (told or chat):
        return []
    text = () if looks.profile.mode == "json" else ("Das ist zuletzt geschehen:", *told)
    return [Message(text), *data]


def seat_notes(game: RunningGame, seat: Seat, timezone: str) -> list[str]:
    notes = ["ist dran"] * (seat.number in game.turn and not game.paused)
    notes += ["von einem Bot vertreten"] * (seat.stand_in is not None)
    if game.clock.vacations and (until := game.clock.vacations[seat.number]):
        notes.append(f"im Urlaub bis {moment(until, timezone)}")
    return notes
