"""The bans and mutes that are in force."""

from tafelrunde.house.services import Services
from tafelrunde.store import sanctions
from tafelrunde.store.sanctions import Kind, Sanction


class Sanctions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._all: dict[tuple[Kind, str], Sanction] = {}

    async def load(self) -> None:
        now = self._services.clock.unix_time()
        stored = await self._services.database.read(sanctions.in_force, now)
        self._all = {(sanction.kind, sanction.target): sanction for sanction in stored}

    def applies(self, kind: Kind, target: str) -> bool:
        sanction = self._all.get((kind, target))
        if sanction is None:
            return False
        return sanction.until is None or sanction.until > self._services.clock.unix_time()

    def in_force(self) -> list[Sanction]:
        return [sanction for key, sanction in self._all.items() if self.applies(*key)]

    async def impose(self, sanction: Sanction) -> None:
        await self._services.database.write(sanctions.impose, sanction)
        self._all[sanction.kind, sanction.target] = sanction

    async def lift(self, kind: Kind, target: str) -> None:
        await self._services.database.write(sanctions.lift, kind, target)
        self._all.pop((kind, target), None)
