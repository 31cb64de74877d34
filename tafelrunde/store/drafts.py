"""Writes database files whole or not at all, and removes the drafts that a crash has left."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

NOTE_FILE = "unfinished-backup"
"""A file in the data folder that names the draft being written, which may be anywhere."""
_PREFIX = ".tafelrunde-draft-"
_OLDER_DRAFTS = ".before-format-*.sqlite3.????????*"
"""The names that release 1.0 gave its drafts."""


@contextmanager
def drafting(target: Path, data_folder: Path) -> Iterator[Path]:
    """An empty, private file that takes the target's place if the block succeeds."""
    draft = target.absolute().with_name(_PREFIX + secrets.token_hex(8))
    note = data_folder / NOTE_FILE
    with suppress(OSError):  # a full or lost data folder must not prevent a backup elsewhere
        note.touch(mode=0o600)
        note.write_bytes(bytes(draft))
    try:
        draft.touch(mode=0o600, exist_ok=False)
        yield draft
        draft.replace(target)
        _sync_folder(target.parent)
    finally:
        with suppress(OSError):
            _remove(draft)
            note.unlink()


def sweep(data_folder: Path) -> None:
    """Remove what a killed server was writing. The caller holds the folder's lock."""
    note = data_folder / NOTE_FILE
    with suppress(OSError, ValueError):
        draft = Path(os.fsdecode(note.read_bytes()))
        if draft.name.startswith(_PREFIX):
            _remove(draft)
        note.unlink()
    for pattern in (f"{_PREFIX}*", f"*/{_PREFIX}*", _OLDER_DRAFTS):
        for leftover in data_folder.glob(pattern):
            with suppress(OSError):
                leftover.unlink()


def _remove(draft: Path) -> None:
    for ending in ("", "-journal", "-wal", "-shm"):
        Path(f"{draft}{ending}").unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
