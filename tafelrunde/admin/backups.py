"""Writing a backup to a place that an operator names."""

import asyncio
import os
import sqlite3
from pathlib import Path

from tafelrunde.admin.protocol import Failure
from tafelrunde.net.adminaddress import SOCKET_FILE
from tafelrunde.store.folder import DATABASE_FILE, LOCK_FILE, DataFolder

_LIVE_FILES = frozenset(
    (LOCK_FILE, SOCKET_FILE, *(DATABASE_FILE + end for end in ("", "-wal", "-shm", "-journal")))
)


class Backups:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._lock = asyncio.Lock()

    async def write(self, file: Path, replace: bool) -> int:
        """One at a time. Gives the size of the copy."""
        async with self._lock:
            try:
                return await asyncio.to_thread(_write_backup, self._folder, file, replace)
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                raise Failure(f"the server cannot write {file}: {cause}") from error


def _write_backup(folder: DataFolder, named: Path, replace: bool) -> int:
    target = Path(os.path.realpath(named))
    live = target.name.lower() in _LIVE_FILES and target.parent.samefile(folder.path)
    if live or (target.exists() and target.samefile(folder.database)):
        raise Failure(f"{named} belongs to the running server; choose another name")
    if target.is_dir():
        raise Failure(f"{named} is a folder; name a file in it")
    if target.exists() and not target.is_file():
        raise Failure(f"{named} is not a regular file")
    if target.exists() and not replace:
        raise Failure(f"{named} exists; add --force to replace it")
    folder.backup(target)
    return target.stat().st_size
