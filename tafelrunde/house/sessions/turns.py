"""Running a player's commands one after another, from whichever connection they come."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.session import Session, Work


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Player, asyncio.Lock] = WeakValueDictionary()
        """A player has one only while a command of theirs is under way."""

    def run(self, session: Session, player: Player, command: Callable[[], Work]) -> Work:
        """Run the command now, or once the player's earlier ones are done."""
        if lock := self._locks.get(player):
            return _in_turn(lock, lambda: None if session.closed else command())
        if (rest := command()) is None:
            return None
        return _in_turn(self._locks.setdefault(player, asyncio.Lock()), lambda: rest)


async def _in_turn(lock: asyncio.Lock, command: Callable[[], Work]) -> None:
    async with lock:
        if rest := command():
            await rest
