"""Muting, kicking and banning by name, for operators and moderators alike."""

from dataclasses import dataclass

from tafelrunde.features.moderation.messages import Muted
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.people.sanctions import Sanctions
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store.database import StoreError
from tafelrunde.store.sanctions import Sanction, SanctionKind


@dataclass(eq=False)
class Enforcer:
    _config: LiveConfig
    _roster: Roster
    _sanctions: Sanctions
    _sessions: Sessions
    _eviction: Eviction
    _following: Following

    async def mute(self, key: str, seconds: int | None, reason: str = "") -> Sanction:
        sanction = await self._sanctions.impose("mute", key, seconds, reason)
        self._notify(key, Muted(False, reason, seconds, self._config.current.contact))
        self._following.refresh()
        return sanction

    async def kick(self, key: str, reason: str) -> None:
        """Raises `StoreError` if they are disconnected, but keep their place."""
        await self._evict(key, "Die Spielleitung trennt deine Verbindung", reason)

    async def ban(self, key: str, seconds: int | None, reason: str) -> tuple[Sanction, bool]:
        """Ban a name. The second result is false if its player's place could not be freed."""
        sanction = await self._sanctions.impose("ban", key, seconds, reason)
        self._following.refresh()
        try:
            await self._evict(key, "Die Spielleitung hat dich gesperrt", reason)
        except StoreError:
            return sanction, False
        return sanction, True

    async def lift(self, kind: SanctionKind, target: str) -> None:
        await self._sanctions.lift(kind, target)
        if kind == "mute":
            self._notify(target, Muted(lifted=True))
        self._following.refresh()

    async def _evict(self, key: str, sentence: str, reason: str) -> None:
        for player in self._roster.named(key):
            await self._eviction.evict(player, self._sanctions.explained(sentence, reason))

    def _notify(self, key: str, notice: Muted) -> None:
        if player := self._roster.online.get(key):
            self._sessions.notify(player, notice)
