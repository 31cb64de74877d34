"""Noticing that the database's files are no longer those which the server has open.

SQLite goes on writing to a deleted file without an error, and all of it is gone at the next start.
"""

import os
from pathlib import Path

_HEADER_BYTES = 20
"""The header up to the journal mode. No commit changes it, but a backup's differs."""


class LiveFiles:
    def __init__(self, database: Path) -> None:
        """Remember the database and its log, which SQLite must already have open."""
        self._name = database.name
        self._opened = {path: path.stat() for path in (database, Path(f"{database}-wal"))}
        self._handle = os.open(database, os.O_RDONLY)
        self._header = os.pread(self._handle, _HEADER_BYTES, 0)

    def fault(self) -> str | None:
        """What has happened to the files, or None. Cheap enough to ask before each commit."""
        for path, opened in self._opened.items():
            try:
                if not os.path.samestat(path.stat(), opened):
                    return f"{path.name} has been replaced"
            except FileNotFoundError:
                return f"{path.name} has been deleted or moved"
            except OSError as error:
                return f"{path.name} cannot be reached ({error.strerror})"
        return f"{self._name} has been overwritten" if self.overwritten() else None

    def overwritten(self) -> bool:
        """Whether the open file has been emptied, or a backup has been copied into it."""
        try:
            return os.pread(self._handle, _HEADER_BYTES, 0) != self._header
        except OSError:
            return False  # a fault of the disk, which SQLite reports

    def close(self) -> None:
        """Close the handle. Close SQLite's connections first, since this drops their locks."""
        os.close(self._handle)
