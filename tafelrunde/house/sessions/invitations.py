"""Invitations to rooms, from the moment they are made until they are followed or declined."""

from dataclasses import dataclass

from tafelrunde.house.notices import Declined
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.offers import withdraw_offer
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.lobby_packages import ListedInvitation, RoomInvitations
from tafelrunde.store.erasure import IsTheirs
from tafelrunde.store.unfinished import Entrant


@dataclass(eq=False)
class Invitations:
    """Keeps them in memory. One that a restart forgets still lets its holder in."""

    _roster: Roster
    _rooms: Rooms
    _sessions: Sessions
    _following: Following

    def __post_init__(self) -> None:
        self._waiting: dict[Room, dict[str, Entrant]] = {}
        """For each room, the identities of those who have yet to answer, and who invited them."""
        self._followed = self._following.add(self._list)
        self._rooms.changed.subscribe(self._review)
        self._rooms.closed.subscribe(self._close)

    def add(self, room: Room, host: Player, invitee: Player) -> None:
        self._waiting.setdefault(room, {})[invitee.identity] = host.entrant()
        self._review(room)

    def decline(self, room: Room, player: Player) -> None:
        host = self._waiting.get(room, {}).pop(player.identity, None)
        if host is None:
            raise Refused(Code.STALE, "Aus diesem Raum wartet keine Einladung auf dich.")
        self._followed.changed([player.identity])
        sessions = self._sessions.of(player)
        if any(session.offer and session.offer.subject is room for session in sessions):
            withdraw_offer(sessions)
        if (inviter := self._roster.here(host)) and not inviter.ignores(player.name):
            self._sessions.notify(inviter, Declined(player.name, "invitation"))

    async def erase(self, is_theirs: IsTheirs) -> None:
        for room, waiting in self._waiting.items():
            self._followed.changed(waiting)
            self._waiting[room] = {
                i: host for i, host in waiting.items() if not is_theirs(host.name)
            }

    def _review(self, room: Room) -> None:
        """Forget those who have come in, or who are no longer invited."""
        if waiting := self._waiting.get(room):
            self._followed.changed(waiting)
            invited = room.opened.invited if room.opened else ()
            here = {player.identity for player in room.present}
            self._waiting[room] = {
                i: host for i, host in waiting.items() if i in invited and i not in here
            }

    def _close(self, room: Room) -> None:
        self._followed.changed(self._waiting.pop(room, ()))

    async def _list(self, session: Session, player: Player) -> RoomInvitations:
        return RoomInvitations(
            [
                ListedInvitation(host.name, room.id, room.name, room.edition.game.name)
                for room, waiting in self._waiting.items()
                if (host := waiting.get(player.identity))
                and isinstance(room, GameRoom)
                and not player.ignores(host.name)
            ]
        )
