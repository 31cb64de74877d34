"""The list of rooms, and the options of one's own room, as connections follow them."""

from dataclasses import dataclass

from tafelrunde.game import AnyGame
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.views import options
from tafelrunde.house.views.rooms import listed, room_list
from tafelrunde.output.lobby_packages import GameOptions, ListedRoom, RoomList

MOST_LISTED = 20
"""How many rooms are listed beside those of the config."""
CONSIDERED = 200


def rooms_to_list(rooms: Rooms, game: AnyGame | None = None) -> tuple[list[Room], bool]:
    """The rooms that `raeume` shows, and whether they are only a selection."""

    def wanted(room: GameRoom) -> bool:
        return game in (None, room.edition.game)

    opened = sorted(filter(wanted, rooms.newest(CONSIDERED)), key=_joinable_first)
    shown = [rooms.hall, *filter(wanted, rooms.configured), *opened[:MOST_LISTED]]
    return shown, len(opened) > MOST_LISTED or len(rooms) > CONSIDERED


def _joinable_first(room: Room) -> tuple[bool, bool]:
    return room.invited is not None, bool(room.running)


@dataclass(eq=False)
class RoomLists:
    _rooms: Rooms
    _following: Following
    _sessions: Sessions
    _movement: Movement

    def __post_init__(self) -> None:
        self._list = self._following.add(self._room_list)
        self._options = self._following.add(self._table_options)
        self._listed: list[tuple[Room, ListedRoom]] = []
        """The entries, cached for all followers. They name the players of private rooms too."""
        self._rooms.changed.subscribe(self._changed)
        self._movement.moved.subscribe(self._moved)

    def _moved(self, player: Player) -> None:
        """Have the options come again, also for a room that the player has been in before."""
        for screen in self._sessions.screens([player]):
            if screen.followed:
                screen.followed.pop(GameOptions.package, None)

    def _changed(self, room: Room) -> None:
        self._listed = []
        self._list.changed()
        if isinstance(room, GameRoom):
            self._options.changed(player.identity for player in room.present)

    async def _room_list(self, session: Session, player: Player) -> RoomList:
        if not self._listed:
            self._listed = [(room, listed(room)) for room in rooms_to_list(self._rooms)[0]]
        return room_list(self._listed, player)

    async def _table_options(self, session: Session, player: Player) -> GameOptions | None:
        if session.feed and isinstance(room := session.feed.room, GameRoom):
            return options.package(room, options.meant(room, player))
        return None
