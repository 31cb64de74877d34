"""Who may connect: the limits on connections, which hold for all ports together."""

import math
from collections import Counter
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from time import monotonic
from typing import NamedTuple

from tafelrunde.config.schema import Config
from tafelrunde.house.runtime.throttle import Allowances
from tafelrunde.house.sessions.addresses import address_group

SERVER_FULL = "Der Server ist voll. Bitte versuche es gleich noch einmal."
_TOO_MANY = "Von deiner Adresse kommen zu viele Verbindungen."


class Visitor(NamedTuple):
    """Where a connection comes from."""

    address: str
    is_proxy: bool = False
    """A trusted proxy that speaks for itself, as in a health check. It is counted in all only."""


class Admission:
    """Counts connections in all and by address. A door calls `admit`, and `release` at the end."""

    def __init__(self, config: Config, now: Callable[[], float] = monotonic) -> None:
        self.connections = 0
        self._now = now
        self._per_group: Counter[str] = Counter()
        self._connects = Allowances(seconds=60)
        self.reconfigure(config)

    def reconfigure(self, config: Config) -> None:
        self.limits = config.limits
        self._proxies = [ip_network(entry) for entry in config.proxy.trusted]

    def trusts(self, peer: str) -> bool:
        """Whether this peer is a proxy, whose word on a client's address is believed."""
        return any(ip_address(peer) in network for network in self._proxies)

    def admit(self, visitor: Visitor) -> str | None:
        """Count a new connection and give None, or give the reason for refusing it, in ASCII."""
        limits, group = self.limits, address_group(visitor.address)
        if not visitor.is_proxy and 0 < limits.connections_per_address <= self._per_group[group]:
            return f"{_TOO_MANY} Erlaubt sind {limits.connections_per_address}."
        if 0 < limits.connections <= self.connections:
            return SERVER_FULL
        if not visitor.is_proxy:
            most = limits.for_address(limits.rate(limits.connects_per_minute))
            if wait := math.ceil(self._connects.take(group, most, self._now())):
                seconds = "einer Sekunde" if wait == 1 else f"{wait} Sekunden"
                return f"{_TOO_MANY} Versuche es in {seconds} noch einmal."
            self._per_group[group] += 1
        self.connections += 1
        return None

    def release(self, visitor: Visitor) -> None:
        self.connections -= 1
        if not visitor.is_proxy:
            group = address_group(visitor.address)
            self._per_group[group] -= 1
            if not self._per_group[group]:
                del self._per_group[group]
