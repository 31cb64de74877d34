"""Carrying the SSH host key along in a backup, so that a backup is enough for a new machine.

Its table exists only in backups, and belongs to no format.
"""

import os
from pathlib import Path
from sqlite3 import Connection

from tafelrunde.store import drafts

HOST_KEY_FILE = "ssh_host_key"


def pack(copy: Connection, folder: Path) -> None:
    """Put the folder's key into a backup, if it has one."""
    path = folder / HOST_KEY_FILE
    if path.is_file():
        copy.execute("DROP TABLE IF EXISTS host_key")
        copy.execute("CREATE TABLE host_key AS SELECT ? AS content", (path.read_bytes(),))


def packed(db: Connection) -> bytes | None:
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'host_key'").fetchone() is None:
        return None
    content: bytes = db.execute("SELECT content FROM host_key").fetchone()[0]
    return content


def unpack(db: Connection, folder: Path) -> None:
    """Take the key out of a restored database. It becomes the folder's, unless that has one."""
    if (content := packed(db)) is None:
        return
    path = folder / HOST_KEY_FILE
    if not os.path.lexists(path):
        with drafts.drafting(path, folder) as draft, draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    db.execute("DROP TABLE host_key")
