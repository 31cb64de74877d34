"""The data folder: its lock, its database's creation and migration, and checked copies of it."""

import fcntl
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tafelrunde.store import drafts, host_key, integrity, opening, rewinds
from tafelrunde.store.integrity import Damaged
from tafelrunde.store.livefiles import LiveFiles
from tafelrunde.store.opening import CannotOpen
from tafelrunde.store.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)

DATABASE_FILE = "tafelrunde.sqlite3"
LOCK_FILE = "lock"
BACKUP_FOLDER = "backups"

# Between two such steps, a copy or a check sees whether the server wants to stop.
_PAGES_AT_ONCE = 4096
_INSTRUCTIONS_AT_ONCE = 100_000
_SMALL_CACHE = "PRAGMA cache_size = 64"
"""Keeps the cache small: a copy or a check reads most pages once, and memory is not returned."""


class DataFolder:
    """A data folder that this process holds alone, with a database of the current format."""

    def __init__(
        self, path: Path, migrations: Sequence[str] = MIGRATIONS, accept_loss: bool = False
    ) -> None:
        """Lock and open the folder. `accept_loss` goes on although commits are known lost."""
        self.path = path
        self.database = path / DATABASE_FILE
        self._reading = threading.Lock()
        self._closing = threading.Event()
        used_before = os.path.lexists(path / LOCK_FILE)
        with ExitStack() as stack:
            stack.callback(os.close, lock_folder(path))
            try:
                with integrity.naming_damage():
                    drafts.sweep(path)
                    if not self.database.exists():
                        self._create(migrations, used_before)
                    version = opening.admit(self.database, len(migrations), accept_loss)
                    self._open(stack)
                    host_key.unpack(self._keeper, path)
                    self._migrate(version, migrations)
            except Damaged as error:
                cause = f"{self.database} is damaged ({error}); restore a backup"
                raise CannotOpen(cause) from error
            except (sqlite3.Error, OSError) as error:
                raise CannotOpen(f"{self.database} cannot be used: {error}") from error
            self._held = stack.pop_all()

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.database, isolation_level=None, check_same_thread=False, cached_statements=256
        )
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS syncs to the platter only with this
        connection.execute("PRAGMA secure_delete = ON")  # or erased names stay in free pages
        return _prepare(connection)

    def backup(self, target: Path, taken: float | None = None) -> None:
        """Write a consistent copy, also while games run. Raises `Damaged` if the copy is.

        It appears whole and checked, or not at all. With the time at which it is `taken`, it is
        marked as a backup; without, it opens like the live database.
        """
        self._copy(target, taken, current_format=True)

    def check(self) -> None:
        """Read the whole live database. Raises `Damaged`."""
        with self._snapshot() as db:
            self._examine(db, current_format=True)

    def size(self) -> int:
        """The bytes of the database with its log."""
        total = 0
        for path in (self.database, Path(f"{self.database}-wal")):
            with suppress(OSError):
                total += path.stat().st_size
        return total

    def close(self) -> None:
        self._closing.set()
        with self._reading:
            self._held.close()

    def _create(self, migrations: Sequence[str], used_before: bool) -> None:
        if opening.has_log(self.database):
            raise Damaged("it is missing, but its -wal file is not")
        backups = self.path / BACKUP_FOLDER
        if any(backups.glob("*.sqlite3")):
            raise CannotOpen(
                f"{self.database} is missing; restore one of the backups in {backups}, "
                "or move them away to begin anew"
            )
        if used_before:
            log.warning(
                "%s is missing from a used folder, so the server starts empty", self.database
            )
        with (
            drafts.drafting(self.database, self.path) as draft,
            closing(sqlite3.connect(draft)) as db,
        ):
            _apply(db, migrations, 0)

    def _open(self, stack: ExitStack) -> None:
        """Open lasting connections, so that the data can be saved even if its files are deleted."""
        with ExitStack() as on_failure:
            self._keeper = on_failure.enter_context(closing(self.connect()))
            self._source = on_failure.enter_context(closing(opening.read_only(self.database)))
            _prepare(self._source).execute(_SMALL_CACHE)
            self.files = LiveFiles(self.database)
            on_failure.pop_all()
        stack.callback(self._close_connections)

    def _close_connections(self) -> None:
        # The last connection copies the log into the database, unless it is read-only. That must
        # not happen to a file that has been overwritten.
        if self.files.overwritten():
            self._keeper.close()
        self._source.close()
        self._keeper.close()
        self.files.close()

    def _migrate(self, version: int, migrations: Sequence[str]) -> None:
        if version < len(migrations):
            backup = self.path / f"before-format-{len(migrations)}.sqlite3"
            self._copy(backup, time.time(), current_format=False)
            log.info("migrating from format %d; the old data is kept in %s", version, backup)
            _apply(self._keeper, migrations, version)

    def _copy(self, target: Path, taken: float | None, current_format: bool) -> None:
        with (
            self._snapshot() as source,
            drafts.drafting(target, self.path) as draft,
            closing(sqlite3.connect(draft, isolation_level=None)) as copy,
        ):
            copy.execute(_SMALL_CACHE)
            source.backup(copy, pages=_PAGES_AT_ONCE, progress=self._stop_if_closing)
            source.rollback()  # an open snapshot makes the log grow
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.execute("PRAGMA temp_store = MEMORY")
            if taken is not None:
                when = time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(taken))
                copy.execute("BEGIN")
                rewinds.mark(copy, f"a backup of {when}")
                host_key.pack(copy, self.path)
                copy.execute("COMMIT")
            self._examine(copy, current_format)

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        """The live data as it stands now, for one thread at a time."""
        with self._reading, integrity.naming_damage():
            self._stop_if_closing()
            if self.files.overwritten():
                raise Damaged("it has been overwritten")
            self._source.execute("BEGIN")
            try:
                self._source.execute("SELECT count(*) FROM sqlite_master").fetchall()
                yield self._source
            finally:
                self._source.rollback()

    def _examine(self, db: sqlite3.Connection, current_format: bool) -> None:
        db.execute("PRAGMA shrink_memory")  # so that each page comes from the file
        db.set_progress_handler(self._closing.is_set, _INSTRUCTIONS_AT_ONCE)
        integrity.check_structure(db, with_indexes=True)
        if current_format:
            integrity.check_games(db)

    def _stop_if_closing(self, *_progress: int) -> None:
        if self._closing.is_set():
            raise sqlite3.OperationalError("interrupted")


def _prepare(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Prepare a connection so that it still works once the server is out of file descriptors."""
    connection.execute("PRAGMA temp_store = MEMORY")
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # opens the log files
    return connection


def _apply(db: sqlite3.Connection, migrations: Sequence[str], version: int) -> None:
    db.executescript(
        f"BEGIN; {';'.join(migrations[version:])};"
        f"PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {len(migrations)}; COMMIT"
    )


def lock_folder(folder: Path) -> int:
    """Make the folder if need be, and lock it until the descriptor that this gives is closed."""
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
