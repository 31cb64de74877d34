"""Telling a room what happens at its table: each seat its own view, spectators a shared one."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from tafelrunde.game import Event, Text, Viewer
from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.screen import Looks, Screen
from tafelrunde.house.tables import narration
from tafelrunde.house.tables.sitting import Sitting
from tafelrunde.output.message import Message, Profile
from tafelrunde.output.packages import GAME_EVENT, GameState
from tafelrunde.output.render import render_data, render_recurring

if TYPE_CHECKING:
    from tafelrunde.house.places.room import Room

_MOST_MISSED_EVENTS = 24


def event_data(game_id: int, seq: int, event: Event) -> msgspec.Raw:
    # An event is an object that has at least its type, and never an id or seq of its own.
    return msgspec.Raw(b'{"id":%d,"seq":%d,%b' % (game_id, seq, msgspec.json.encode(event)[1:]))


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
        self._rendered_events: dict[Profile, list[tuple[Event, bytes]]] = {}
        self.with_board = False
        self.with_state = True
        self.leaver: tuple[Player, int] | None = None
        """Who has just lost their seat, and is still told of it as "du"."""

    def deliver(self) -> None:
        sitting = self._sitting
        over = sitting.ending is not None
        shared: dict[Looks, bytes] = {}
        for player, screen in self._room.present.items():
            seat, looks = sitting.seats.get(player), screen.looks
            if seat is not None:
                waited_for = seat in sitting.turn and sitting.waits_for(seat)
                own = self._render(looks, seat, player.explained, waited_for)
                screen.write(own, over or waited_for)
            elif self.leaver and player is self.leaver[0]:
                screen.write(self._render(replace(looks, dice="aus"), self.leaver[1]))
            else:
                if (data := shared.get(looks)) is None:
                    data = shared[looks] = self._render(looks, None)
                screen.write(data, over)

    def _render(
        self,
        looks: Looks,
        seat: int | None,
        explained: set[str] | None = None,
        waited_for: bool = False,
    ) -> bytes:
        profile = looks.profile
        if profile.mode == "json":
            return self._data(seat, profile)
        viewer = Viewer(seat, self._sitting.names, looks.graphics, looks.dice, explained)
        text = render_recurring(self._text(viewer, waited_for), profile)
        return text + self._data(seat, profile) if profile.gmcp else text

    def _data(self, seat: int | None, profile: Profile) -> bytes:
        sitting, data = self._sitting, b""
        events = self._rendered_events.get(profile)
        if events is None:
            events = self._rendered_events[profile] = [
                (e, render_data(GAME_EVENT, event_data(sitting.id, sitting.seq, e), profile))
                for e in self._events
            ]
        for event, rendered in events:
            if event.visible_to(seat):
                data += rendered
        if self.with_state:
            state = state_of(self._room, sitting, seat if seat in sitting.humans else None)
            data += render_data(state.package, state, profile)
        return data

    def _text(self, viewer: Viewer, waited_for: bool) -> Text:
        sitting, seat = self._sitting, viewer.seat
        edition = sitting.edition
        lines: list[str] = []
        for event in self._events:
            if event.visible_to(seat):
                lines += narration.narrate(edition, event, viewer)
        question: Text = ()
        if waited_for and seat in self._asked:
            question = edition.presenter.ask(sitting.view(seat), viewer)
        if self.with_board:
            question = _once(edition.presenter.board(sitting.view(seat), viewer), question)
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
