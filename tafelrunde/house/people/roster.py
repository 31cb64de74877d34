"""The players in memory: those who are connected, and those who are away but have a place."""

from msgspec.structs import replace

from tafelrunde.house.people.player import Player
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import Entrant

_MOST_NOTES = 1000


class Roster:
    def __init__(self) -> None:
        self.online: dict[str, Player] = {}
        """The connected players, by name key."""
        self._known: dict[str, tuple[Player, ...]] = {}
        """All players, by name key. A name has several holders only if it was taken anew
        while a game of its first holder could not be loaded."""
        self._notes: dict[str, tuple[str, str]] = {}
        """By name key, the identity that a note is for, and the note."""

    def is_online(self, player: Player) -> bool:
        return self.online.get(player.key) is player

    def is_away(self, entrant: Entrant) -> bool:
        """Whether the entrant is a person who has no connection."""
        return entrant.level is None and self.here(entrant) is None

    def named(self, name: str) -> tuple[Player, ...]:
        return self._known.get(name_key(name), ())

    def holder(self, name: str, account: int) -> Player | None:
        return next((player for player in self.named(name) if player.account == account), None)

    def of(self, entrant: Entrant) -> Player | None:
        """The player behind an entrant. None for a bot, and for one who has gone."""
        return next((p for p in self.named(entrant.name) if p.entered_as(entrant)), None)

    def as_now(self, entrant: Entrant) -> Entrant:
        """The entrant with the account that they may have made since they signed up as a guest."""
        player = self.of(entrant) if entrant.account is None else None
        return replace(entrant, account=player.account) if player else entrant

    def here(self, entrant: Entrant) -> Player | None:
        """The player behind an entrant, if they are connected."""
        player = self.of(entrant)
        return player if player and self.is_online(player) else None

    def add(self, player: Player) -> None:
        namesakes = self._known.get(player.key, ())
        if player not in namesakes:
            self._known[player.key] = (*namesakes, player)

    def forget(self, player: Player) -> None:
        if namesakes := tuple(p for p in self._known.pop(player.key, ()) if p is not player):
            self._known[player.key] = namesakes

    def leave_note(self, player: Player, note: str) -> None:
        """Keep a line for a player's next login. Only the latest players' notes are kept."""
        self._notes[player.key] = player.identity, note
        if len(self._notes) > _MOST_NOTES:
            del self._notes[next(iter(self._notes))]

    def take_note(self, player: Player) -> str | None:
        """Remove and return this player's note, but never one for an earlier namesake."""
        addressee, note = self._notes.get(player.key, (None, None))
        if addressee != player.identity:
            return None
        del self._notes[player.key]
        return note

    def drop_note(self, name: str) -> None:
        self._notes.pop(name_key(name), None)

    def erase(self, key: str) -> None:
        """Take a name out of what the others remember."""
        self.drop_note(key)
        talkers = {said.talker for known in self._known.values() for p in known for said in p.heard}
        spellings = {name for name in talkers if name_key(name) == key}
        for namesakes in self._known.values():
            for player in namesakes:
                if key in player.settings.ignored:
                    player.settings = player.settings.heeding(key)
                if player.reply_to and player.reply_to[0] == key:
                    player.reply_to = None
                player.heard = [said for said in player.heard if said.talker not in spellings]
                player.tells = [
                    t
                    for t in player.tells
                    if key not in map(name_key, (t.talker, t.listener or ""))
                ]
                player.unheard = [u for u in player.unheard if name_key(u[1].talker) != key]
