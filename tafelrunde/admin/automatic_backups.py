"""Automatic backups in the data folder, of which the latest few are kept."""

import asyncio
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tafelrunde.admin.backups import BackupWriter
from tafelrunde.admin.protocol import Failure
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.store.folder import BACKUP_FOLDER, DataFolder

log = logging.getLogger(__name__)

SECONDS_AFTER_START = 300
"""The first backup waits this long, so the operator can see a bad start before it displaces one."""
RETRY_SECONDS = 900
SPARE_BYTES = 100 * 2**20
"""What a backup must leave free, so that it does not itself stop play."""

_NAME = "tafelrunde-%Y%m%dT%H%M%SZ.sqlite3"


@dataclass(eq=False)
class AutomaticBackups:
    _data: DataFolder
    _backups: BackupWriter
    _config: LiveConfig
    _clock: Clock

    def __post_init__(self) -> None:
        self._folder = self._data.path / BACKUP_FOLDER
        self._started_at = self._clock.now()
        self._failed_at = 0.0
        self._failure: str | None = None
        now = self._clock.unix_time()
        self.newest = max((t for t in self._kept().values() if t <= now), default=None)
        """The Unix time of the latest automatic backup. One from the future does not count."""

    @property
    def failure(self) -> str | None:
        """Why the latest try has failed, unless automatic backups are off by now."""
        return self._failure if self._interval else None

    @property
    def due(self) -> bool:
        interval, now = self._interval, self._clock.now()
        if not interval or now < self._started_at + min(interval, SECONDS_AFTER_START):
            return False
        if self._failure and now < self._failed_at + min(interval, RETRY_SECONDS):
            return False
        return self.newest is None or not 0 <= self._clock.unix_time() - self.newest < interval

    async def back_up(self) -> None:
        """Write a backup, and delete the oldest once it has passed its check."""
        now = self._clock.unix_time()
        target = self._folder / datetime.fromtimestamp(now, UTC).strftime(_NAME)
        try:
            self._prepare_folder()
            size = await self._backups.write(target, replace=True)
            self.newest = now
            log.info("wrote the backup %s (%d bytes)", target, size)
            with self._backups.reserve.lent():
                surplus = self._surplus(target)
            for old in surplus:
                await asyncio.to_thread(old.unlink, missing_ok=True)
            self._failure = None
        except (Failure, OSError) as error:
            self._failure = f"the automatic backup has failed: {error}"
            self._failed_at = self._clock.now()
            log.error("%s", self._failure)

    @property
    def _interval(self) -> float:
        """The seconds between automatic backups, or 0 if there are to be none."""
        wanted = self._config.current.backups
        return wanted.every_hours * 3600 if wanted.keep else 0

    def _prepare_folder(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        needed = SPARE_BYTES + self._data.size()
        if (free := shutil.disk_usage(self._folder).free) < needed:
            raise Failure(f"it needs {needed >> 20} MiB, and the disk has {free >> 20} MiB free")

    def _surplus(self, latest: Path) -> list[Path]:
        keep = self._config.current.backups.keep  # a reload may have made it 0 meanwhile
        older = sorted(self._kept().keys() - {latest}, reverse=True)
        return older[keep - 1 :] if keep else []

    def _kept(self) -> dict[Path, float]:
        """Each automatic backup with its time. Other files in the folder are the operator's."""
        kept = {}
        for path in self._folder.glob("*.sqlite3"):
            with suppress(ValueError):
                kept[path] = datetime.strptime(path.name, _NAME).replace(tzinfo=UTC).timestamp()
        return kept
