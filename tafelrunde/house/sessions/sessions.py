"""All connections, and which one is each player's."""

from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.message import Message


class Sessions:
    def __init__(self) -> None:
        self.all: set[Session] = set()
        self.of: dict[Player, Session] = {}

    def tell(self, player: Player, *lines: str) -> None:
        """A player who is away hears nothing."""
        if session := self.of.get(player):
            session.screen.tell(*lines)

    def send(self, player: Player, *messages: Message) -> None:
        if session := self.of.get(player):
            session.screen.send(*messages)

    def disconnect(self, player: Player, farewell: str) -> None:
        if session := self.of.get(player):
            session.close(farewell)
