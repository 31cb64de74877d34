"""Giving players all that is stored about their account."""

import asyncio
from dataclasses import dataclass
from typing import Any

from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.store import personal
from tafelrunde.store.database import Database


@dataclass(eq=False)
class Exports:
    _database: Database
    _hooks: Hooks

    def __post_init__(self) -> None:
        self._lock = asyncio.Lock()
        """An export reads whole tables, so they run one at a time."""

    async def of(self, player: Player) -> dict[str, Any]:
        async with self._lock:
            data = await self._database.scan(personal.export, player.key, *self._hooks.export)
        if data is None:
            raise Refused(Code.ACCOUNT_NEEDED, "Dein Konto gibt es nicht mehr.")
        return data
