"""The bans and mutes that are in force."""

from tafelrunde.house.people.names import name_key
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.store import sanctions
from tafelrunde.store.database import Database
from tafelrunde.store.sanctions import Kind, Sanction


class Sanctions:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._all: dict[tuple[Kind, str], Sanction] = {}

    async def load(self) -> None:
        now = self._clock.unix_time()
        stored = await self._database.read(sanctions.in_force, now)
        self._all = {(sanction.kind, sanction.target): sanction for sanction in stored}

    def applies(self, kind: Kind, target: str) -> bool:
        sanction = self._all.get((kind, target))
        if sanction is None:
            return False
        return sanction.until is None or sanction.until > self._clock.unix_time()

    def check_name(self, name: str) -> None:
        if self.applies("ban", name_key(name)):
            raise Refused(Code.BANNED, "Dieser Name ist gesperrt.")

    def in_force(self) -> list[Sanction]:
        return [sanction for key, sanction in self._all.items() if self.applies(*key)]

    async def impose(self, kind: Kind, target: str, seconds: float | None = None) -> Sanction:
        """Without `seconds` it lasts until it is lifted."""
        sanction = Sanction(kind, target, seconds and self._clock.unix_time() + seconds)
        await self._database.write(sanctions.impose, sanction)
        self._all[kind, target] = sanction
        return sanction

    async def lift(self, kind: Kind, target: str) -> None:
        await self._database.write(sanctions.lift, kind, target)
        self._all.pop((kind, target), None)
