"""The bans and mutes that are in force. They take effect at once, even if nothing can be saved."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.store import sanctions
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.sanctions import Sanction, SanctionKind


@dataclass(eq=False)
class Sanctions:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _tasks: Tasks
    _outage: Outage

    def __post_init__(self) -> None:
        self._all: dict[tuple[SanctionKind, str], Sanction] = {}
        self._prefixes: set[tuple[int, int]] = set()
        """The IP version and prefix length of each banned network."""
        self.unsaved: set[tuple[SanctionKind, str]] = set()
        """What was imposed or lifted during an outage, and is saved when that ends."""
        self._outage.ended.subscribe(lambda _: self._tasks.spawn(self._save_unsaved()))

    async def load(self) -> None:
        for sanction in await self._database.read(sanctions.in_force, self._clock.unix_time()):
            self._put(sanction)

    def find(self, kind: SanctionKind, target: str) -> Sanction | None:
        sanction = self._all.get((kind, target))
        if sanction and sanction.until is not None and sanction.until <= self._clock.unix_time():
            del self._all[kind, target]
            return None
        return sanction

    def address_ban(self, address_group: str) -> Sanction | None:
        """The ban on this address, or on a network that holds it."""
        targets = [address_group]
        if self._prefixes and (own := _network(address_group)):
            targets += [
                str(own.supernet(new_prefix=length))
                for version, length in self._prefixes
                if version == own.version and length < own.prefixlen
            ]
        return next(filter(None, (self.find("ban_address", target) for target in targets)), None)

    def check_address(self, address_group: str) -> None:
        if ban := self.address_ban(address_group):
            raise Refused(Code.BANNED, self.explained("Deine Adresse ist gesperrt", ban.reason))

    def check_name(self, name: str) -> None:
        if ban := self.find("ban", name_key(name)):
            raise Refused(Code.BANNED, self.explained("Dieser Name ist gesperrt", ban.reason))

    def explained(self, sentence: str, reason: str) -> str:
        """A sentence about a sanction, with its reason and with whom to turn to."""
        contact = self._config.contact_line
        if not reason:
            return f"{sentence}.{contact}"
        return f"{sentence}: {reason}" + (f"\n{contact.lstrip()}" if contact else "")

    def in_force(self) -> list[Sanction]:
        return [sanction for key in list(self._all) if (sanction := self.find(*key))]

    async def impose(
        self, kind: SanctionKind, target: str, seconds: float | None = None, reason: str = ""
    ) -> Sanction:
        """Impose a ban or a mute. Without `seconds` it lasts until it is lifted."""
        sanction = Sanction(kind, target, seconds and self._clock.unix_time() + seconds, reason)
        self._put(sanction)
        await self._save(kind, target)
        return sanction

    async def lift(self, kind: SanctionKind, target: str) -> None:
        self._all.pop((kind, target), None)
        await self._save(kind, target)

    def _put(self, sanction: Sanction) -> None:
        self._all[sanction.kind, sanction.target] = sanction
        if sanction.kind == "ban_address" and (network := _network(sanction.target)):
            self._prefixes.add((network.version, network.prefixlen))

    async def _save(self, kind: SanctionKind, target: str) -> None:
        self.unsaved.add((kind, target))
        with suppress(StoreError):
            if sanction := self._all.get((kind, target)):
                await self._database.write(sanctions.impose, sanction)
            else:
                await self._database.write(sanctions.lift, kind, target)
            self.unsaved.discard((kind, target))

    async def _save_unsaved(self) -> None:
        for key in list(self.unsaved):
            await self._save(*key)


def _network(text: str) -> IPv4Network | IPv6Network | None:
    try:
        return ip_network(text)
    except ValueError:  # a transport may give any text as a peer's address
        return None
