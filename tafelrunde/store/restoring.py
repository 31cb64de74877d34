"""Putting a backup in the place of a data folder's database."""

import os
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tafelrunde.store import drafts, host_key, integrity, opening, rewinds
from tafelrunde.store.folder import DATABASE_FILE, lock_folder
from tafelrunde.store.opening import CannotOpen
from tafelrunde.store.schema import MIGRATIONS

_DATABASE_FILES = tuple(DATABASE_FILE + end for end in ("", "-wal", "-shm", "-journal"))


def restore(backup: Path, folder: Path) -> Path | None:
    """Check a backup and put it in place. Return where the old files are now, if there were any.

    Raises `CannotOpen`, and then the folder is as it was.
    """
    if not backup.is_file():
        raise CannotOpen(f"{backup}: there is no such file")
    database = folder / DATABASE_FILE
    try:
        with ExitStack() as stack, integrity.naming_damage():
            stack.callback(os.close, lock_folder(folder))
            if database.exists() and database.samefile(backup):
                raise CannotOpen(f"{backup} is the folder's own database, and no backup")
            with drafts.drafting(database, folder) as draft:
                key = _checked_copy(backup, draft)
                own_key = folder / host_key.HOST_KEY_FILE
                is_other_key = key and own_key.exists() and own_key.read_bytes() != key
                return _set_aside(
                    folder, [*_DATABASE_FILES, *([own_key.name] if is_other_key else [])]
                )
    except integrity.Damaged as damage:
        raise CannotOpen(f"{backup} is damaged or no database ({damage})") from damage
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"{backup} cannot be restored: {error}") from error


def _checked_copy(backup: Path, draft: Path) -> bytes | None:
    """Copy, check and mark a backup, and return its host key."""
    version = opening.checked_version(backup, len(MIGRATIONS))
    with (
        closing(opening.read_only(backup)) as source,
        closing(sqlite3.connect(draft, isolation_level=None)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        integrity.check_structure(copy, with_indexes=True)
        if version == len(MIGRATIONS):
            integrity.check_games(copy)
        if rewinds.origin(copy) is None:  # a backup by 1.0.0, or a copy of a database
            rewinds.mark(copy, f"the backup {backup.name}")
        return host_key.packed(copy)


def _set_aside(folder: Path, names: list[str]) -> Path | None:
    if not (present := [name for name in names if os.path.lexists(folder / name)]):
        return None
    prefix = time.strftime("replaced-%Y%m%dT%H%M%SZ-", time.gmtime())
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
    for name in present:
        (folder / name).rename(aside / name)
    return aside
