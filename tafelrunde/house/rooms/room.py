"""A room: the people in it, the game that it shows, and what it publishes to them."""

from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct

from tafelrunde.game import Event, Text
from tafelrunde.house.notices import Arrived, Departed
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.privacy import may_see
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.tables.table import Table
from tafelrunde.output.notice import Notice
from tafelrunde.play.edition import Edition
from tafelrunde.store.rooms import OpenedRoom
from tafelrunde.store.unfinished import Entrant, GameSetup, TableOptions

CROWD = 30
"""In a room with more people, comings and goings are not announced."""


class Announcement(Struct, frozen=True):
    """A notice for everyone in the room, such as that someone has come or gone."""

    notice: Notice
    about: Player | None = None
    """This player does not get it, nor do those who ignore them."""


class SignUpChanged(Struct, frozen=True):
    setup: GameSetup
    """The sign-up as it now stands. It has no entrants if the last one has withdrawn."""
    events: Sequence[Event]
    opens: bool = False
    """Whether this change opens the sign-up."""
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
    """The game here is over or has moved out, so the next one can start."""


RoomUpdate = Announcement | SignUpChanged | TablePlaced | TableFreed


class Room:
    def __init__(self, number: int, id_: str, name: str, description: str) -> None:
        self.number = number
        self.id = id_
        self.name = name
        self.description = description
        self.present: dict[Player, None] = {}
        """The players who are here, in the order in which they came."""
        self.updates: Publisher[RoomUpdate] = Publisher()
        self.opened: OpenedRoom | None = None
        """What is stored of the room, if a player has opened it."""
        self.table: Table | None = None
        """The game that is shown here. A finished one stays until the next starts."""
        self.next_game: GameSetup | None = None
        self.being_saved: tuple[Entrant, ...] = ()
        """Who will be signed up if the write that is under way succeeds."""
        self.audience: tuple[str, ...] | None = None
        """For the annex of a game from a private room, the identities that may come in."""

    @property
    def running(self) -> Table | None:
        return None if self.table is None or self.table.over else self.table

    @property
    def live(self) -> Table | None:
        """The running game, unless it is parked. Only such a game binds the room and its people."""
        table = self.running
        return table if table and table.game.parking is None else None

    @property
    def invited(self) -> tuple[str, ...] | None:
        """The identities that may come in without a seat, or None if anyone may."""
        if opened := self.opened:
            return (opened.opener, *opened.invited) if opened.private else None
        return self.audience

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Who is signed up for the next game."""
        return self.next_game.entrants if self.next_game else ()

    def seat_of(self, player: Player) -> int | None:
        table = self.running
        return table.game.seat_of(player.identity) if table else None

    def signed_up(self, player: Player) -> bool:
        return any(map(player.entered_as, self.entrants))

    def binds(self, player: Player) -> bool:
        """Whether the player sits in a live game here."""
        return self.live is not None and self.seat_of(player) is not None

    def holds(self, player: Player) -> bool:
        """Whether the player has a live seat or a sign-up here."""
        return self.binds(player) or self.signed_up(player)

    def admits(self, player: Player) -> bool:
        return may_see(player.identity, self.invited) or self.seat_of(player) is not None

    def is_listed_for(self, player: Player) -> bool:
        """Whether lists name the room to this player. A private annex's id is its game's number."""
        return self.opened is not None or self.admits(player)

    def add(self, player: Player, notice: Arrived) -> None:
        self._announce(player, notice)
        self.present[player] = None

    def remove(self, player: Player, notice: Departed | None) -> None:
        del self.present[player]
        if notice:
            self._announce(player, notice)

    def notify(self, notice: Notice, about: Player | None = None) -> None:
        self.updates.publish(Announcement(notice, about))

    def _announce(self, player: Player, notice: Notice) -> None:
        if len(self.present) <= CROWD:
            self.notify(notice, player)


class Hall(Room):
    def __init__(self, description: str) -> None:
        super().__init__(1, "halle", "Halle", description)
        self.boards: list[Callable[[Player], Text]] = []
        """Each gives the lines that a feature has pinned up for this reader."""
        self.news: list[Callable[[Player], Text]] = []
        """The same, for lines that only the hall's description has, and `wer` has not."""

    def pinned(self, reader: Player) -> Text:
        return [line for board in self.boards for line in board(reader)]


class GameRoom(Room):
    """A room with a table, which is every room but the hall."""

    def __init__(self, number: int, id_: str, name: str, edition: Edition) -> None:
        super().__init__(number, id_, name, edition.game.room_description)
        self.edition = edition
        """The edition of the next game. A running game keeps its own."""
        self.temporary = False
        """Whether it closes when it is empty and unused."""
        self.pending_changes = 0
        """Changes to its sign-up that wait or are being saved. They keep it from closing."""

    @property
    def in_use(self) -> bool:
        return bool(self.present or self.live or self.next_game)

    @property
    def options(self) -> TableOptions:
        """The options of the next game."""
        if self.next_game:
            return self.next_game.options
        return self.opened.options if self.opened else TableOptions()

    @property
    def host(self) -> Entrant | None:
        """The chosen host or the opener while they are here, and otherwise whoever came first."""
        here = [entrant for entrant in self.entrants if entrant.level is None]
        chosen = self.next_game.host if self.next_game else None
        if opened := self.opened:
            chosen = opened.host or opened.opener
            here += (player.entrant() for player in self.present)
            here += (s.entrant for s in self.live.game.people.values()) if self.live else ()
        return next((e for e in here if e.identity == chosen), next(iter(here), None))

    @property
    def starter(self) -> Entrant | None:
        """Who alone may start the next game. None if any of its players may."""
        host = self.host if self.opened and self.opened.host_starts else None
        return host if host and any(e.identity == host.identity for e in self.entrants) else None

    @property
    def shown(self) -> Table | None:
        """The game to look at. A finished one gives way to the next sign-up."""
        table = self.table
        cleared = table and table.over and (self.next_game or table.game.ending == "failed")
        return None if cleared else table

    @property
    def played_edition(self) -> Edition:
        table = self.running
        return table.game.edition if table else self.edition
