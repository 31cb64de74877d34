"""A room: the people in it, and its table."""

from __future__ import annotations

from collections.abc import Callable

from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.clock import Alarm
from tafelrunde.house.services import Services
from tafelrunde.house.sessions.screen import Screen, broadcast
from tafelrunde.house.tables.table import Table
from tafelrunde.output.message import Message
from tafelrunde.play.edition import Edition
from tafelrunde.store.rooms import OpenedRoom

CROWD = 30
"""In a room with more people, comings and goings are not announced."""


class Room:
    def __init__(
        self, services: Services, number: int, id_: str, name: str, edition: Edition | None
    ) -> None:
        self._services = services
        self.number = number
        self.id = id_
        self.name = name
        self.description = edition.game.room_description if edition else ""
        self.present: dict[Player, Screen] = {}
        self.table = Table(self, edition, services) if edition else None
        self.opened: OpenedRoom | None = None
        """Set for a room that a player has opened."""
        self.close: Callable[[Room], None] | None = None
        """Set for a room that closes when it is empty and idle."""
        self._empty_since: float | None = None
        self._alarm = Alarm(services.clock, self.close_when_idle)

    @property
    def idle(self) -> bool:
        table = self.table
        return not self.present and not (table and (table.in_use or table.lock.locked()))

    def admits(self, player: Player) -> bool:
        opened = self.opened
        if opened is None or not opened.private:
            return True
        return player.identity == opened.opener or player.identity in opened.invited

    def add(self, player: Player, screen: Screen, news: str) -> None:
        self._announce(f"{player.name} {news}")
        self.present[player] = screen
        player.room = self
        self._empty_since = None

    def remove(self, player: Player, news: str) -> None:
        if self.present.pop(player, None):
            self._announce(f"{player.name} {news}")

    def tell(self, line: str) -> None:
        broadcast(self.present.values(), Message((line,)))

    def close_when_idle(self, extra_seconds: float = 0) -> None:
        """Call when the room may have become empty and idle."""
        if self.close is None or self.present or (self.table and self.table.in_use):
            self._empty_since = None
            return
        now = self._services.clock.now()
        if self._empty_since is None:
            self._empty_since = now + extra_seconds
        due = self._empty_since + self._services.config.idle.room_seconds
        if now >= due and self.idle:
            self.close(self)
        else:
            self._alarm.ring_by(due if now < due else now + 1)

    def shut(self) -> None:
        self.close = None
        self._alarm.cancel()

    def _announce(self, line: str) -> None:
        if 0 < len(self.present) <= CROWD:
            self.tell(line)
