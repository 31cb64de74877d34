"""Checking the database and writing backups of it, one at a time and off the loop."""

import asyncio
import logging
import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from tafelrunde.admin.protocol import Failure
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.threads import in_background
from tafelrunde.net.adminaddress import SOCKET_FILE
from tafelrunde.net.reserve import Reserve
from tafelrunde.store.drafts import NOTE_FILE
from tafelrunde.store.folder import DATABASE_FILE, LOCK_FILE, DataFolder
from tafelrunde.store.host_key import HOST_KEY_FILE
from tafelrunde.store.integrity import Damaged

log = logging.getLogger(__name__)

_DATABASE_FILES = (DATABASE_FILE + end for end in ("", "-wal", "-shm", "-journal"))
_LIVE_FILES = frozenset((LOCK_FILE, SOCKET_FILE, NOTE_FILE, HOST_KEY_FILE, *_DATABASE_FILES))
_DESCRIPTORS_FOR_A_COPY = 4


@dataclass(eq=False)
class BackupWriter:
    _folder: DataFolder
    _clock: Clock

    def __post_init__(self) -> None:
        self._lock = asyncio.Lock()
        self.reserve = Reserve(_DESCRIPTORS_FOR_A_COPY)
        self.damage: str | None = None
        """The damage that the latest check or backup has found."""
        self.written_at: float | None = None
        """The Unix time of the latest backup since the start."""

    async def write(self, file: Path, replace: bool) -> int:
        """Write a checked backup and return its size, or raise `Failure`."""
        async with self._lock:
            now = self._clock.unix_time()
            try:
                with self.reserve.lent():
                    size = await in_background(_write_backup, self._folder, file, replace, now)
            except Damaged as damage:
                raise Failure(f"nothing was written, since {self._found(damage)}") from damage
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                raise Failure(f"the server cannot write {file}: {cause}") from error
            self.damage, self.written_at = None, now
            return size

    async def check(self) -> None:
        """Read the whole database, and raise `Failure` unless it is sound."""
        async with self._lock:
            if fault := self._folder.files.fault():
                raise Failure(fault)
            try:
                await in_background(self._folder.check)
            except Damaged as damage:
                raise Failure(self._found(damage)) from damage
            except sqlite3.Error as error:
                raise Failure(f"the database cannot be read: {error}") from error
            self.damage = None

    def _found(self, damage: Damaged) -> str:
        self.damage = f"the database is damaged ({damage}); restore a backup"
        log.error("%s", self.damage)
        return self.damage


def _write_backup(folder: DataFolder, named: Path, replace: bool, now: float) -> int:
    target = Path(os.path.realpath(named))
    live = target.name.lower() in _LIVE_FILES and _same_file(target.parent, folder.path)
    if live or _same_file(target, folder.database):
        raise Failure(f"{named} belongs to the running server; choose another name")
    if target.is_dir():
        raise Failure(f"{named} is a folder; name a file in it")
    if target.exists() and not target.is_file():
        raise Failure(f"{named} is not a regular file")
    if target.exists() and not replace:
        raise Failure(f"{named} exists; add --force to replace it")
    folder.backup(target, taken=now)
    return target.stat().st_size


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
