"""Where each connection stands in the replay that it has opened."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tafelrunde.features.records.winding import Bookmark
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.session import Session


class _Open(NamedTuple):
    bookmark: Bookmark
    own_game: int | None
    """The viewer's own game in their room, when they last looked at the replay."""


@dataclass(eq=False)
class Bookmarks:
    """Coming to a game of one's own closes a replay, which one could mistake for that game."""

    _rooms: Rooms

    def __post_init__(self) -> None:
        self._open: WeakKeyDictionary[Session, _Open] = WeakKeyDictionary()
        self._rooms.changed.subscribe(self._close_outdated)

    def of(self, session: Session) -> Bookmark | None:
        return found.bookmark if (found := self._open.get(session)) else None

    def keep(self, session: Session, bookmark: Bookmark) -> None:
        self._open[session] = _Open(bookmark, _own_game(session))

    def _close_outdated(self, room: Room) -> None:
        for session, (_, own_game) in list(self._open.items()) if room.table else ():
            in_room = session.feed is not None and session.feed.room is room
            if in_room and _own_game(session) not in (None, own_game):
                del self._open[session]


def _own_game(session: Session) -> int | None:
    player, table = session.player, session.feed.room.table if session.feed else None
    if player and table and any(map(player.entered_as, table.game.setup.entrants)):
        return table.game.id
    return None
