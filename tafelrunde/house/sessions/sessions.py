"""All connections, and which of them are each player's."""

from collections.abc import Iterable, Sequence

from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.message import Message
from tafelrunde.output.notice import Notice

MOST_CONNECTIONS = 5
"""How many connections an account or a guest may have at once."""


class Sessions:
    """Sends to all connections of a player. What is sent while they are away is lost."""

    def __init__(self) -> None:
        self.all: set[Session] = set()
        self._by_player: dict[Player, list[Session]] = {}
        self.turning_away: Publisher[Session] = Publisher()
        """Connections that are about to leave their room, to end, or to go out of view."""

    def of(self, player: Player) -> Sequence[Session]:
        """The player's connections, the oldest first."""
        return self._by_player.get(player, ())

    def screens(self, players: Iterable[Player]) -> list[Screen]:
        return [session.screen for player in players for session in self.of(player)]

    def attach(self, session: Session, player: Player) -> None:
        """Make a connection one of the player's. Beyond their limit, that closes their oldest."""
        siblings = self._by_player.setdefault(player, [])
        siblings.append(session)
        session.player, session.siblings = player, siblings
        if len(siblings) > MOST_CONNECTIONS:
            siblings[0].close(
                f"Mehr als {MOST_CONNECTIONS} Verbindungen zugleich gehen nicht; "
                "diese ist deine älteste und wird getrennt."
            )

    def detach(self, session: Session, player: Player) -> None:
        self.turning_away.publish(session)
        self._by_player[player].remove(session)
        if not self._by_player[player]:
            del self._by_player[player]
        session.player, session.siblings = None, ()

    def send(self, player: Player, *messages: Message) -> None:
        for session in self.of(player):
            session.screen.send(*messages)

    def notify(self, player: Player, notice: Notice) -> None:
        for session in self.of(player):
            session.screen.notify(notice, player.name)

    def disconnect(self, player: Player, farewell: str, keep: Session | None = None) -> None:
        for session in list(self.of(player)):
            if session is not keep:
                session.close(farewell)
