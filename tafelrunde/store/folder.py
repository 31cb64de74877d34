"""Opening the data folder: its lock, the checks before use, migrations and backups."""

import fcntl
import logging
import os
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from tafelrunde.store.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)

DATABASE_FILE = "tafelrunde.sqlite3"
LOCK_FILE = "lock"


class CannotOpen(Exception):
    """The message says why the data folder cannot be used."""


class DataFolder:
    """A data folder that this process holds alone, with a database of the current format."""

    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = path
        self.database = path / DATABASE_FILE
        self._lock = _lock(path)
        try:
            self._prepare(migrations)
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.Error | OSError):
                raise CannotOpen(f"{self.database} cannot be used: {error}") from error
            raise

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.database, isolation_level=None, check_same_thread=False, cached_statements=256
        )
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS syncs to the platter only with this
        connection.execute("PRAGMA temp_store = MEMORY")  # needs no spare file descriptor
        # The first read opens the log files, which a server out of descriptors could not do.
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        return connection

    def backup(self, target: Path) -> None:
        """Write a consistent copy, also while games run. It appears whole or not at all."""
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
        os.close(handle)
        try:
            with closing(self._read_only()) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            Path(draft).replace(target)
            _sync_folder(target.parent)
        finally:
            Path(draft).unlink(missing_ok=True)

    def close(self) -> None:
        os.close(self._lock)

    def _read_only(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.database.resolve().as_uri()}?mode=ro", uri=True)

    def _prepare(self, migrations: Sequence[str]) -> None:
        version = self._checked_version(len(migrations))
        if version == len(migrations):
            return
        if version:
            backup = self.path / f"before-format-{len(migrations)}.sqlite3"
            self.backup(backup)
            log.info("migrating from format %d; the old data is kept in %s", version, backup)
        else:
            self.database.touch(mode=0o600)
            _sync_folder(self.path)
        with closing(self.connect()) as connection:
            connection.executescript(
                f"BEGIN; {';'.join(migrations[version:])};"
                f"PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {len(migrations)}; COMMIT"
            )

    def _checked_version(self, newest: int) -> int:
        """The database's format, 0 for none. Only reads, so that a refused file stays as it is."""
        if not self.database.exists() or not self.database.stat().st_size:
            journal = self.database.with_name(f"{DATABASE_FILE}-wal")
            if journal.exists() and journal.stat().st_size:
                raise self._damaged(f"it is missing or empty, but {journal.name} is not")
            return 0
        with closing(self._read_only()) as connection:
            try:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            except sqlite3.OperationalError:
                raise
            except sqlite3.DatabaseError as error:
                raise self._damaged(str(error)) from error
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])
        if tables and (owner != APPLICATION_ID or version < 1):
            raise CannotOpen(f"{self.database} is not a Tafelrunde database")
        if version > newest:
            raise CannotOpen(
                f"{self.database} has format {version}, from a newer Tafelrunde; "
                f"this one reads up to format {newest}"
            )
        return version

    def _damaged(self, cause: str) -> CannotOpen:
        return CannotOpen(f"{self.database} is damaged ({cause}); restore a backup")


def _lock(folder: Path) -> int:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle = os.open(folder / LOCK_FILE, os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise CannotOpen(f"the data folder {folder} cannot be used: {cause}") from error
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(handle)
        raise CannotOpen(f"the data folder {folder} is in use by another server") from error
    return handle


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
