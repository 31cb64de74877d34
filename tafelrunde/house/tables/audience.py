"""Telling a room what happens at its table: each seat its own view, spectators a shared one."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import msgspec

from tafelrunde.game import Event, Text, Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.screen import Looks, Screen
from tafelrunde.house.tables import narration
from tafelrunde.house.tables.sitting import Sitting
from tafelrunde.output.message import Message
from tafelrunde.output.packages import GAME_EVENT, GameState
from tafelrunde.output.render import render

if TYPE_CHECKING:
    from tafelrunde.house.places.room import Room

_MOST_MISSED_EVENTS = 24


def event_data(game_id: int, seq: int, event: Event) -> msgspec.Raw:
    fields = {"id": game_id, "seq": seq, **msgspec.to_builtins(event)}
    return msgspec.Raw(msgspec.json.encode(fields))


def viewer_of(sitting: Sitting, player: Player, screen: Screen) -> Viewer:
    seat = sitting.seats.get(player)
    explained = None if seat is None else player.explained
    return Viewer(seat, sitting.names, screen.looks.graphics, screen.looks.dice, explained)


def state_of(room: Room, sitting: Sitting, seat: int | None) -> GameState:
    return GameState(
        sitting.edition.game.name,
        room.id,
        sitting.id,
        sitting.seq,
        "running" if sitting.ending is None else "over",
        seat,
        sitting.players,
        sitting.turn,
        sitting.legal(seat),
        sitting.view(seat),
        sitting.commitment,
        sitting.result,
    )


def question_for(sitting: Sitting, viewer: Viewer) -> Text:
    """What the viewer is asked now, unless `automatik` will answer it."""
    if viewer.seat is None or not sitting.waits_for(viewer.seat):
        return ()
    return sitting.edition.presenter.ask(sitting.view(viewer.seat), viewer)


def position(room: Room, sitting: Sitting, player: Player, screen: Screen) -> list[Message]:
    """The board, the open question, and the state for scripts."""
    viewer = viewer_of(sitting, player, screen)
    board = sitting.edition.presenter.board(sitting.view(viewer.seat), viewer)
    question = question_for(sitting, viewer)
    return [Message(_once(board, question)), state_of(room, sitting, viewer.seat).message()]


def _once(board: Text, question: Text) -> Text:
    """A question may bring the board itself, and once is enough."""
    return (*board, *(line for line in question if not line or line not in board))


def history(sitting: Sitting, viewer: Viewer, since: int, most: int) -> list[tuple[int, Event]]:
    """The latest events after a `seq`, as far as the viewer may know them."""
    seen = [(s, e) for s, e in sitting.recent if s > since and e.visible_to(viewer.seat)]
    return seen[-most:]


def missed(sitting: Sitting, seat: int, screen: Screen) -> list[Message]:
    """What happened while a seat's player was away."""
    viewer = Viewer(seat, sitting.names, graphics=False)
    events = history(sitting, viewer, sitting.caught_up.get(seat, 0), _MOST_MISSED_EVENTS)
    told = [line for _, e in events for line in narration.narrate(sitting.edition, e, viewer)]
    if not told:
        return []
    return [
        Message(() if screen.json else ("Das ist zuletzt geschehen:", *(f"  {t}" for t in told))),
        *(Message((), GAME_EVENT, event_data(sitting.id, seq, event)) for seq, event in events),
    ]


class Bulletin:
    """One step of a game, on its way to everyone in the room."""

    def __init__(
        self, room: Room, sitting: Sitting, events: Sequence[Event], asked: Collection[int] = ()
    ) -> None:
        self._room = room
        self._sitting = sitting
        self._events = events
        self._asked = asked
        self._data: list[msgspec.Raw] = []
        self.with_board = False
        self.with_state = True
        self.leaver: tuple[Player, int] | None = None
        """Who has just lost their seat, and is still told of it as "du"."""

    def deliver(self) -> None:
        sitting = self._sitting
        over = sitting.ending is not None
        shared: dict[Looks, bytes] = {}
        for player, screen in self._room.present.items():
            seat = sitting.seats.get(player)
            if seat is not None:
                viewer = viewer_of(sitting, player, screen)
                screen.write(self._render(viewer, screen), over or sitting.waits_for(seat))
            elif self.leaver and player is self.leaver[0]:
                viewer = Viewer(self.leaver[1], sitting.names, screen.looks.graphics, "aus")
                screen.write(self._render(viewer, screen))
            else:
                data = shared.get(screen.looks)
                if data is None:
                    viewer = viewer_of(sitting, player, screen)
                    data = shared[screen.looks] = self._render(viewer, screen)
                screen.write(data, over)

    def _render(self, viewer: Viewer, screen: Screen) -> bytes:
        messages = [] if screen.json else [Message(self._text(viewer))]
        if screen.wants_data:
            sitting = self._sitting
            if not self._data:
                self._data = [event_data(sitting.id, sitting.seq, e) for e in self._events]
            for event, data in zip(self._events, self._data, strict=True):
                if event.visible_to(viewer.seat):
                    messages.append(Message((), GAME_EVENT, data))
            if self.with_state:
                seat = viewer.seat if viewer.seat in sitting.humans else None
                messages.append(state_of(self._room, sitting, seat).message())
        return render(messages, screen.profile)

    def _text(self, viewer: Viewer) -> Text:
        sitting, seat = self._sitting, viewer.seat
        lines: list[str] = []
        for event in self._events:
            if event.visible_to(seat):
                lines += narration.narrate(sitting.edition, event, viewer)
        question = question_for(sitting, viewer) if seat in self._asked else ()
        if self.with_board:
            board = sitting.edition.presenter.board(sitting.view(seat), viewer)
            question = _once(board, question)
        lines += question
        if sitting.ending is not None:
            lines += self._afterword(viewer)
        return lines

    def _afterword(self, viewer: Viewer) -> Text:
        sitting = self._sitting
        lines = [*narration.points(sitting.result, viewer)] if sitting.result else []
        if viewer.graphics:  # a screen reader would spell out all 64 digits; the record has them
            lines.append(f"Würfelsaat: {sitting.round.seed.hex()}")
        again = "mitspielen" if viewer.seat not in sitting.humans else "revanche"
        lines.append(f"Weiter geht es mit '{again}', 'bestenliste' oder 'partie {sitting.id}'.")
        return lines
