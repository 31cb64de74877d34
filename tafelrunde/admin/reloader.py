"""Taking in a changed config while the server runs: all of it, or nothing."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter

from msgspec.structs import replace

from tafelrunde.admin.protocol import Failure
from tafelrunde.config.schema import Config
from tafelrunde.game.textfile import BadFile
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.limits import make_room_for
from tafelrunde.net.reserve import Reserve
from tafelrunde.net.sockets import CannotListen
from tafelrunde.play.edition import Edition

log = logging.getLogger(__name__)

LoadedConfig = tuple[Config, Mapping[str, Edition]]

_RESTART_KEYS = (
    "listen.host",
    "listen.port",
    "tls.port",
    "tls.certificate",
    "tls.key",
    "data_dir",
    "limits.concurrent_hashes",
    "metrics.host",
    "metrics.port",
    "web.host",
    "web.port",
    "ssh.port",
)
_DESCRIPTORS_FOR_READING = 2


@dataclass(eq=False)
class Reloader:
    _read: Callable[[], LoadedConfig]
    _config: LiveConfig
    _apply: Callable[[Config, Mapping[str, Edition]], None]
    _gateway: Gateway
    _hooks: Hooks

    def __post_init__(self) -> None:
        self._lock = asyncio.Lock()
        self.reserve = Reserve(_DESCRIPTORS_FOR_READING)

    async def reload(self) -> list[str]:
        """Apply the config and return the changed keys that need a restart, or raise `Failure`."""
        async with self._lock:
            try:
                wanted, editions = await self._read_config()
                with self.reserve.lent():
                    prepared = [prepare(wanted) for prepare in self._hooks.prepare_reload]
                    # Before anything is applied, since it may refuse the certificate.
                    self._gateway.reconfigure(wanted)
            except (BadFile, CannotListen, OSError) as error:
                raise Failure(f"nothing has changed: {error}") from error
            config = _without_restart(wanted, self._config.current)
            for apply in prepared:
                apply()
            self._apply(config, editions)
        make_room_for(config.limits.connections)
        held = [key for key in _RESTART_KEYS if attrgetter(key)(wanted) != attrgetter(key)(config)]
        if held:
            log.warning("these keys keep their old value until a restart: %s", ", ".join(held))
        return held

    async def _read_config(self) -> LoadedConfig:
        try:
            return await asyncio.to_thread(self._read)
        except (BadFile, OSError):
            # Descriptors may have run out. On the loop, no new connection can take the spare ones.
            with self.reserve.lent():
                return self._read()


def _without_restart(wanted: Config, current: Config) -> Config:
    """The wanted config, with the current values of the keys that need a restart."""
    # Ports open and close only at a start, so TLS cannot be switched on or off.
    tls = replace(wanted.tls, port=current.tls.port)
    if not (wanted.tls.key and current.tls.key):
        tls = current.tls
    limits = replace(wanted.limits, concurrent_hashes=current.limits.concurrent_hashes)
    return replace(
        wanted,
        listen=current.listen,
        tls=tls,
        data_dir=current.data_dir,
        limits=limits,
        metrics=current.metrics,
        ssh=current.ssh,
        web=replace(wanted.web, host=current.web.host, port=current.web.port),
    )
