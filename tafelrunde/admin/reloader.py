"""Taking in a changed config while the server runs: all of it, or nothing."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from operator import attrgetter

from msgspec.structs import replace

from tafelrunde.admin.protocol import Failure
from tafelrunde.config.schema import Config
from tafelrunde.game.yamlfile import BadFile
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.net.gateway import CannotListen, Gateway
from tafelrunde.net.limits import make_room_for
from tafelrunde.play.edition import Edition

log = logging.getLogger(__name__)

Setup = tuple[Config, Mapping[str, Edition]]

_RESTART_KEYS = (
    "listen.host",
    "listen.port",
    "tls.port",
    "tls.certificate",
    "tls.key",
    "data_dir",
    "limits.concurrent_hashes",
)


class Reloader:
    def __init__(
        self,
        read: Callable[[], Setup],
        config: LiveConfig,
        apply: Callable[[Config, Mapping[str, Edition]], None],
        gateway: Gateway,
    ) -> None:
        self._read = read
        self._config = config
        self._apply = apply
        self._gateway = gateway
        self._lock = asyncio.Lock()

    async def reload(self) -> list[str]:
        """Gives the changed keys that need a restart. Raises `Failure`."""
        async with self._lock:
            try:
                wanted, editions = await asyncio.to_thread(self._read)
                self._gateway.reconfigure(wanted)  # first, since it may refuse the certificate
            except (BadFile, CannotListen) as error:
                raise Failure(f"nothing has changed: {error}") from error
            config = _without_restart(wanted, self._config.current)
            self._apply(config, editions)
        make_room_for(config.limits.connections)
        held = [key for key in _RESTART_KEYS if attrgetter(key)(wanted) != attrgetter(key)(config)]
        if held:
            log.warning("these keys keep their old value until a restart: %s", ", ".join(held))
        return held


def _without_restart(wanted: Config, current: Config) -> Config:
    """Ports open and close only at a start, so TLS cannot be switched on or off."""
    tls = replace(wanted.tls, port=current.tls.port)
    if not (wanted.tls.key and current.tls.key):
        tls = current.tls
    limits = replace(wanted.limits, concurrent_hashes=current.limits.concurrent_hashes)
    return replace(wanted, listen=current.listen, tls=tls, data_dir=current.data_dir, limits=limits)
