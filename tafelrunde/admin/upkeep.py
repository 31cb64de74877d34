"""Reloading, backing up and shutting down."""

import asyncio
import os
import sqlite3
from pathlib import Path

from tafelrunde.admin.controls import Controls
from tafelrunde.admin.durations import format_duration, parse_duration
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.net.adminaddress import SOCKET_FILE
from tafelrunde.store.folder import DATABASE_FILE, LOCK_FILE, DataFolder

_LONGEST_COUNTDOWN = 7 * 86400
_LIVE_FILES = frozenset(
    (LOCK_FILE, SOCKET_FILE, *(DATABASE_FILE + end for end in ("", "-wal", "-shm", "-journal")))
)


async def reload(controls: Controls) -> Reply:
    held = await controls.reloader.reload()
    note = f" These keep their old value until a restart: {', '.join(held)}." if held else ""
    return Reply(f"Reloaded.{note}", {"needs_restart": held})


async def backup(controls: Controls, file: str, *, with_force: bool = False) -> Reply:
    if "\0" in file or not Path(file).is_absolute():
        raise Failure(f"{file!r} is not an absolute path")
    folder = controls.services.database.folder
    async with controls.backup_lock:
        try:
            size = await asyncio.to_thread(_write_backup, folder, Path(file), with_force)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise Failure(f"the server cannot write {file}: {cause}") from error
    return Reply(f"Wrote {file} ({size:,} bytes).", {"file": file, "bytes": size})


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


async def shutdown(controls: Controls, when: str = "0") -> Reply:
    countdown = controls.countdown
    if when == "cancel":
        if countdown.seconds_left is None:
            raise Failure("no shutdown is planned")
        countdown.cancel()
        return Reply("The shutdown is cancelled.", {"shutdown_in_seconds": None})
    seconds = _seconds(when)
    countdown.begin(seconds)
    text = f"Shutting down in {format_duration(seconds)}; 'shutdown cancel' calls it off."
    return Reply(text if seconds else "Shutting down.", {"shutdown_in_seconds": seconds})


def _seconds(word: str) -> int:
    bare = word.isascii() and word.isdigit() and len(word) < 10
    seconds = int(word) if bare else parse_duration(word)
    if seconds > _LONGEST_COUNTDOWN:
        raise Failure(f"a countdown lasts at most {format_duration(_LONGEST_COUNTDOWN)}")
    return seconds
