"""Players. A player is not a connection: connections come and go, and the seat stays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tafelrunde.house.people.names import name_key
from tafelrunde.house.runtime.throttle import Allowance
from tafelrunde.store.accounts import Settings
from tafelrunde.store.rounds import Entrant

if TYPE_CHECKING:
    from tafelrunde.house.places.room import Room
    from tafelrunde.house.sessions.session import Session
    from tafelrunde.house.tables.table import Table

_MOST_NOTES = 1000


class Player:
    def __init__(self, name: str, account: int | None, guest_code_hash: str | None) -> None:
        self.name = name
        self.key = name_key(name)
        self.account = account
        self.guest_code_hash = guest_code_hash
        self.guest_code: str | None = None
        self.settings = Settings()
        self.session: Session | None = None
        self.room: Room | None = None
        """Stays while the player is away but signed up or seated there."""
        self.grace_until = 0.0
        """No clock runs against a player who has not yet returned after a restart."""
        self.reply_to: str | None = None
        self.reply_identity: str | None = None
        """Whose name that was. A guest's name is free for anyone once they have gone."""
        self.explained: set[str] = set()
        self.chats = Allowance(60)
        self.tips = Allowance(60)

    @property
    def identity(self) -> str:
        """Tells this player from an earlier or later one of the same name."""
        if self.account is None:
            return f"guest {self.guest_code_hash}"
        return f"account {self.account}"

    @property
    def budget_key(self) -> str:
        """Whose limit a deed counts against. Guests are made at will, so it is their address."""
        if self.account is None and self.session is not None:
            return self.session.address_group
        return self.identity

    @property
    def table(self) -> Table | None:
        return self.room.table if self.room else None

    @property
    def playing(self) -> bool:
        table = self.table
        return table is not None and table.seat_of(self) is not None

    def entrant(self, role: str) -> Entrant:
        return Entrant(self.name, role, self.account, self.guest_code_hash)

    def entered_as(self, entrant: Entrant) -> bool:
        return (self.account, self.guest_code_hash) == (entrant.account, entrant.guest_code_hash)

    def tell(self, *lines: str) -> None:
        if self.session is not None:
            self.session.screen.tell(*lines)


class Roster:
    """Everyone who is connected, or away while a table holds a place for them."""

    def __init__(self) -> None:
        self.known: dict[str, Player] = {}
        self.online: dict[str, Player] = {}
        self.notes: dict[str, str] = {}
        """For the latest players whose game went on without them."""
        self._addressees: dict[str, str] = {}
        """The identity that each note is for. All four go by name key."""

    def of(self, entrant: Entrant) -> Player | None:
        """The player behind an entrant. None for a bot, and for one who has gone."""
        player = self.known.get(name_key(entrant.name))
        return player if player and player.entered_as(entrant) else None

    def unseated(self, player: Player, note: str) -> None:
        """A player's game is over for them. One who is away reads the note on their return."""
        if player.session is None:
            self.leave_note(player, note)
        self.forget_if_gone(player)

    def leave_note(self, player: Player, note: str) -> None:
        self.notes[player.key], self._addressees[player.key] = note, player.identity
        if len(self._addressees) > _MOST_NOTES:
            self.drop_note(next(iter(self._addressees)))

    def take_note(self, player: Player) -> str | None:
        """The note for this very player, and never one for an earlier holder of the name."""
        mine = self._addressees.get(player.key, player.identity) == player.identity
        return self.drop_note(player.key) if mine else None

    def drop_note(self, key: str) -> str | None:
        self._addressees.pop(key, None)
        return self.notes.pop(key, None)

    def forget_if_gone(self, player: Player) -> None:
        table = player.table
        gone = player.session is None and not (table and table.holds(player))
        if gone and self.known.get(player.key) is player:
            del self.known[player.key]
            player.room = None
