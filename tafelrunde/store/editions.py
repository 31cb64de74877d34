"""Games' settings, stored once for all games that were played with them."""

import hashlib
from sqlite3 import Connection
from typing import NamedTuple

from tafelrunde.play.edition import Edition, UnknownGame, load_game


class StoredEdition(NamedTuple):
    """The arguments of `edition_of`."""

    module: str
    version: int
    settings_json: bytes


def keep(db: Connection, edition: Edition) -> int:
    """Store an edition unless it is there, and give its id: a hash of its contents."""
    contents = f"{edition.module} {edition.version} ".encode() + edition.settings_json
    edition_id = int.from_bytes(hashlib.sha256(contents).digest()[:8], signed=True)
    row = (edition_id, edition.module, edition.version, edition.settings_json)
    db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?, ?, ?)", row)
    return edition_id


def load_all(db: Connection) -> dict[int, StoredEdition]:
    rows = db.execute("SELECT id, module, version, settings FROM editions")
    return {row[0]: StoredEdition(*row[1:]) for row in rows}


def name_and_title(module: str) -> tuple[str, str]:
    try:
        game = load_game(module)
    except UnknownGame:  # its records outlive a game that is no longer installed
        return module, module
    return game.name, game.title
