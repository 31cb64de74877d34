"""The moves and the chat that a player has missed at a table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tafelrunde.house.people.player import Player
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import Room
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.views import games
from tafelrunde.output.packages import Channel, ChannelText
from tafelrunde.store import post
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.post import Item


@dataclass(eq=False)
class CatchUp:
    """Keeps missed chat: stored for a parked game, in memory for a live game's short dropouts."""

    _database: Database
    _clock: Clock
    _roster: Roster
    _chat: Chat

    def __post_init__(self) -> None:
        self._chat.unheard.subscribe(self._keep)

    async def fetch(self, player: Player, room: Room) -> list[Item]:
        """The stored chat of the player's game in that room, for `show`."""
        table = room.running
        if not (table and table.game.parking and player.account):
            return []
        with suppress(StoreError):  # it stays for the next visit
            return await self._database.read(post.chat, player.account, table.game.id)
        return []

    def show(
        self, player: Player, room: Room, screens: Iterable[Screen], stored: Sequence[Item] = ()
    ) -> None:
        table, seat = room.running, room.seat_of(player)
        if table is None or seat is None:
            return
        chat = [(item.seq, as_chat(item)) for item in stored]
        if room.live:
            chat += player.unheard
            player.unheard = ()
        chat = [(seq, said) for seq, said in chat if not player.ignores(said.talker)]
        for _, said in chat:
            player.hear(said)
        for screen in screens:
            screen.send(*games.missed(table.game, seat, screen.looks, chat))
        if stored:
            self._database.write_behind(post.delete, [item.id for item in stored])

    def _keep(self, unheard: tuple[RunningGame, ChannelText]) -> None:
        game, said = unheard
        away = [seat.entrant for seat in game.away if seat.entrant.name != said.talker]
        if game.parking:
            kind: post.ItemKind = "emote" if said.channel == "emote" else "say"
            item = Item(
                kind, said.talker, said.text, int(self._clock.unix_time()), game.id, game.seq
            )
            self._database.write_behind(post.keep, [e.account for e in away if e.account], item)
        elif game.ending is None:
            for player in filter(None, map(self._roster.of, away)):
                player.miss(game.seq, said)


def as_chat(item: Item) -> ChannelText:
    channel: Channel = "emote" if item.kind == "emote" else "say"
    return ChannelText(channel, item.sender, item.text, sent=item.sent)
