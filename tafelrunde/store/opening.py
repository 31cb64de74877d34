"""The checks before a database is used. A refused file stays as it is."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from tafelrunde.store import integrity, rewinds, wal
from tafelrunde.store.schema import APPLICATION_ID

log = logging.getLogger(__name__)

_JOURNAL_MODE = slice(18, 20)
_ROLLBACK_MODE = b"\1\1"
"""The journal mode in a backup's header. It changes when a server first opens the file."""


class CannotOpen(Exception):
    """The data folder cannot be used, and the message says why."""


def read_only(database: Path) -> sqlite3.Connection:
    address = f"{database.resolve().as_uri()}?mode=ro"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def admit(database: Path, newest: int, accept_loss: bool) -> int:
    """Check a database before use, and return its format. Raises `CannotOpen` or `Damaged`."""
    with database.open("rb") as file:
        header = file.read(_JOURNAL_MODE.stop)
    if len(header) < _JOURNAL_MODE.stop:
        raise integrity.Damaged("it is empty")  # SQLite would take it for a new database
    served_from = header[_JOURNAL_MODE] != _ROLLBACK_MODE
    if not served_from and has_log(database):
        raise CannotOpen(
            f"{database} is a backup, but the -wal file beside it is another database's; "
            "move the -wal and -shm files away"
        )
    if served_from and (loss := wal.loss(database)):
        if not accept_loss:
            raise CannotOpen(
                f"{database} has lost saved actions: {loss}. Restore a backup, or copy the "
                "folder and start with --accept-loss to go on with what is left"
            )
        log.error("saved actions are lost, and the start goes on without them: %s", loss)
        _drop_damaged_log(database)
    if Path(f"{database}-journal").exists():
        with closing(sqlite3.connect(database)) as db:  # undoes a start that was killed
            db.execute("PRAGMA user_version")
    version = checked_version(database, newest)
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        rewinds.notice(db, served_from)
    return version


def has_log(database: Path) -> bool:
    path = Path(f"{database}-wal")
    return path.exists() and path.stat().st_size > 0


def _drop_damaged_log(database: Path) -> None:
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        # In this mode SQLite leaves the -shm file alone, which shows the loss until the mark does.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN")
        rewinds.mark(db, "a damaged write-ahead log")
        rewinds.notice(db, served_from=False)
        db.execute("COMMIT")
    Path(f"{database}-shm").unlink(missing_ok=True)


def checked_version(database: Path, newest: int) -> int:
    with closing(read_only(database)) as db:
        integrity.check_structure(db, with_indexes=False)
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if not tables:
        raise integrity.Damaged("it is empty")
    if owner != APPLICATION_ID or version < 1:
        raise CannotOpen(f"{database} is not a Tafelrunde database")
    if version > newest:
        raise CannotOpen(
            f"{database} has format {version}, from a newer Tafelrunde; "
            f"this one reads up to format {newest}"
        )
    return version
