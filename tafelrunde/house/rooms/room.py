"""A room: the people in it, the game that it shows, and what it publishes to them."""

from collections.abc import Hashable, Sequence

from msgspec import Struct

from tafelrunde.game import Event
from tafelrunde.house.people.player import Player
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.tables.table import Table
from tafelrunde.play.edition import Edition
from tafelrunde.store.rooms import OpenedRoom
from tafelrunde.store.rounds import Entrant, Round

CROWD = 30
"""In a room with more people, comings and goings are not announced."""


class Notice(Struct, frozen=True):
    """A line for everyone in the room, such as that someone has come or gone."""

    line: str
    about: Player | None = None
    """This player does not get it, nor do those who ignore them."""


class SignUpChanged(Struct, frozen=True):
    round: Round
    """Without entrants if the last one has just withdrawn."""
    events: Sequence[Event]
    opens: bool = False
    """Whether it is the round's first change."""
    by: Player | None = None
    """Who has made the change, if a player has."""
    starts: bool = False
    """Whether the game follows at once, so that nobody need be told what to type."""
    renderings: dict[Hashable, bytes] = {}
    """Subscribers keep here what they make of this update, for others who see the same."""


class TablePlaced(Struct, frozen=True):
    """A game is about to start here."""

    table: Table


class TableFreed(Struct, frozen=True):
    """The game here is over, so the next round can start."""


RoomUpdate = Notice | SignUpChanged | TablePlaced | TableFreed


class Room:
    def __init__(self, number: int, id_: str, name: str, description: str) -> None:
        self.number = number
        self.id = id_
        self.name = name
        self.description = description
        self.present: dict[Player, None] = {}
        """In the order in which they came."""
        self.updates: Publisher[RoomUpdate] = Publisher()
        self.opened: OpenedRoom | None = None
        """Set for a room that a player has opened."""
        self.table: Table | None = None
        """The game that is shown here. A finished one stays until the next starts."""
        self.next_round: Round | None = None
        self.being_saved: tuple[Entrant, ...] = ()
        """Who will be signed up if the write that is under way succeeds."""

    @property
    def running(self) -> Table | None:
        return None if self.table is None or self.table.over else self.table

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Who is signed up for the next round."""
        return self.next_round.entrants if self.next_round else ()

    def seat_of(self, player: Player) -> int | None:
        table = self.running
        return table.game.seat_of(player.identity) if table else None

    def signed_up(self, player: Player) -> bool:
        return any(map(player.entered_as, self.entrants))

    def holds(self, player: Player) -> bool:
        return self.seat_of(player) is not None or self.signed_up(player)

    def admits(self, player: Player) -> bool:
        opened = self.opened
        if opened is None or not opened.private or self.seat_of(player) is not None:
            return True
        return player.identity == opened.opener or player.identity in opened.invited

    def add(self, player: Player, news: str) -> None:
        self._announce(player, news)
        self.present[player] = None

    def remove(self, player: Player, news: str | None) -> None:
        del self.present[player]
        if news:
            self._announce(player, news)

    def tell(self, line: str, about: Player | None = None) -> None:
        self.updates.publish(Notice(line, about))

    def _announce(self, player: Player, news: str) -> None:
        if len(self.present) <= CROWD:
            self.tell(f"{player.name} {news}", player)


class GameRoom(Room):
    """Every room but the hall."""

    def __init__(self, number: int, id_: str, name: str, edition: Edition) -> None:
        super().__init__(number, id_, name, edition.game.room_description)
        self.edition = edition
        """What the next round is played with. A running game keeps its own."""
        self.temporary = False
        """Whether it closes when it is empty and unused."""
        self.pending_changes = 0
        """Changes to its sign-up that wait or are being saved. They keep it from closing."""

    @property
    def in_use(self) -> bool:
        return bool(self.present or self.running or self.next_round)

    @property
    def shown(self) -> Table | None:
        """The game to look at. A finished one gives way to the next sign-up."""
        table = self.table
        cleared = table and table.over and (self.next_round or table.game.ending == "failed")
        return None if cleared else table

    @property
    def played_edition(self) -> Edition:
        table = self.running
        return table.game.edition if table else self.edition
