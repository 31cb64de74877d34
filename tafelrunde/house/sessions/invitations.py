"""Invitations to rooms, from the moment they are made until they are followed or declined."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from tafelrunde.house.notices import Declined
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.offers import withdraw_offer
from tafelrunde.house.sessions.session import Session
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.alert import Alert
from tafelrunde.output.lobby_packages import ListedInvitation, RoomInvitations
from tafelrunde.store import post
from tafelrunde.store.database import Database
from tafelrunde.store.erasure import IsTheirs
from tafelrunde.store.post import Item
from tafelrunde.store.unfinished import Entrant


class Invitation(Struct, frozen=True):
    host: Entrant
    invitee: Entrant
    sent: float
    to_absent: bool
    """Whether the invitee was away. Only such an invitation is stored, and outlives its room."""


@dataclass(eq=False)
class Invitations:
    """Keeps them until they are answered. One that a restart forgets still lets its holder in."""

    _database: Database
    _clock: Clock
    _roster: Roster
    _directory: Directory
    _rooms: Rooms
    _sessions: Sessions
    _following: Following
    _alerts: Alerts

    def __post_init__(self) -> None:
        self._waiting: dict[GameRoom, dict[str, Invitation]] = {}
        """For each room, those that are not yet answered, by the invitee's identity."""
        self.orphaned: Publisher[tuple[GameRoom, Sequence[Invitation]]] = Publisher()
        """A room that has closed, with its invitations to the absent."""
        self._followed = self._following.add(self._list)
        self._rooms.changed.subscribe(self._review)
        self._rooms.closed.subscribe(self._close)

    async def load(self) -> None:
        for name, item in await self._database.read(post.invitations):
            room = self._rooms.get(item.text)
            host, invitee = (
                await self._directory.find(item.sender),
                await self._directory.find(name),
            )
            if isinstance(room, GameRoom) and host and invitee:
                self._keep(room, Invitation(host.entrant(), invitee.entrant(), item.sent, True))

    async def add(self, room: GameRoom, host: Player, invitee: Player) -> None:
        now, is_absent = self._clock.unix_time(), not self._sessions.of(invitee)
        if is_absent and invitee.account:
            item = Item("invitation", host.name, room.id, int(now))
            await self._database.write(post.keep, [invitee.account], item)
        self._keep(room, Invitation(host.entrant(), invitee.entrant(), now, is_absent))

    def decline(self, room: Room, player: Player) -> None:
        waiting = self._waiting.get(room, {}) if isinstance(room, GameRoom) else {}
        if (invitation := waiting.pop(player.identity, None)) is None:
            raise Refused(Code.STALE, "Aus diesem Raum wartet keine Einladung auf dich.")
        self._followed.changed([player.identity])
        sessions = self._sessions.of(player)
        if any(session.offer and session.offer.subject is room for session in sessions):
            withdraw_offer(sessions)
        if (inviter := self._roster.here(invitation.host)) and not inviter.ignores(player.name):
            self._sessions.notify(inviter, Declined(player.name, "invitation"))

    async def erase(self, is_theirs: IsTheirs) -> None:
        for room, waiting in self._waiting.items():
            self._followed.changed(waiting)
            self._waiting[room] = {i: e for i, e in waiting.items() if not is_theirs(e.host.name)}

    async def alerts(self, player: Player) -> list[Alert]:
        return [
            Alert(
                kind="challenge",
                topic=f"room {room.id}",
                mark="invited",
                title="Du bist eingeladen",
                text=f"{invitation.host.name} lädt dich zu {room.edition.game.title} ein",
                link=f"#/raum/{room.id}",
                age=self._clock.unix_time() - invitation.sent,
                seconds_left=DAY,
            )
            for room, invitation in self._for(player)
        ]

    def _for(self, player: Player) -> list[tuple[GameRoom, Invitation]]:
        return [
            (room, invitation)
            for room, waiting in self._waiting.items()
            if (invitation := waiting.get(player.identity))
            and not player.ignores(invitation.host.name)
        ]

    def _keep(self, room: GameRoom, invitation: Invitation) -> None:
        self._waiting.setdefault(room, {})[invitation.invitee.identity or ""] = invitation
        self._alerts.changed([invitation.invitee.identity])
        self._review(room)

    def _review(self, room: Room) -> None:
        """Forget those who have come in, or who are no longer invited."""
        if isinstance(room, GameRoom) and (waiting := self._waiting.get(room)):
            self._followed.changed(waiting)
            invited = room.opened.invited if room.opened else ()
            here = {player.identity for player in room.present}
            self._waiting[room] = {
                i: e for i, e in waiting.items() if i in invited and i not in here
            }

    def _close(self, room: GameRoom) -> None:
        waiting = self._waiting.pop(room, {})
        self._followed.changed(waiting)
        if orphans := [invitation for invitation in waiting.values() if invitation.to_absent]:
            self.orphaned.publish((room, orphans))

    async def _list(self, session: Session, player: Player) -> RoomInvitations:
        return RoomInvitations(
            [
                ListedInvitation(invitation.host.name, room.id, room.name, room.edition.game.name)
                for room, invitation in self._for(player)
            ]
        )
