"""Who is logged in and who is in one's own room, as connections follow it."""

from dataclasses import dataclass
from itertools import islice

from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.lobby_packages import ListedPerson, RoomPeople

MOST_LISTED = 40


@dataclass(eq=False)
class Presence:
    _roster: Roster
    _rooms: Rooms
    _locations: Locations
    _following: Following

    def __post_init__(self) -> None:
        self._people: list[ListedPerson] | None = None
        """The first of those who are logged in, cached for all followers."""
        self._followed = self._following.add(self._list)
        self._following.all_changed.subscribe(lambda _: self._changed(self._rooms.hall))
        self._rooms.changed.subscribe(self._changed)  # as at each login, logout, start and end

    def package(self, room: Room) -> RoomPeople:
        if self._people is None:
            self._people = list(
                map(self._listed, islice(self._roster.online.values(), MOST_LISTED))
            )
        here = [player.name for player in islice(room.present, MOST_LISTED)]
        return RoomPeople(len(self._roster.online), self._people, len(room.present), here)

    def _listed(self, player: Player) -> ListedPerson:
        room = self._locations.of(player)
        playing = room is not None and room.seat_of(player) is not None
        return ListedPerson(
            player.name, player.account is None, playing, player.moderator, player.script
        )

    def _changed(self, room: Room) -> None:
        self._people = None
        self._followed.changed()

    async def _list(self, session: Session, player: Player) -> RoomPeople | None:
        return self.package(session.feed.room) if session.feed else None
