"""What is stored of a guest: the seats that hold their name, and the games that they can keep."""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec import Struct

from tafelrunde.store import accounts, unfinished
from tafelrunde.store.accounts import Account, PlayerSettings
from tafelrunde.store.name_keys import name_key

_WITHOUT_KEY = "identity GLOB 'guest *' AND guest_key IS NULL"


class Belongings(Struct, frozen=True):
    """What a guest takes into their account."""

    code_hash: str
    settings: PlayerSettings
    games: Sequence[int]


def holders(db: Connection, key: str) -> set[str]:
    """The identities of the guests who have a seat in a parked game under this name key."""
    rows = db.execute("SELECT identity FROM seats WHERE guest_key = ?", (key,))
    return {identity for (identity,) in rows}


def lacks_keys(db: Connection) -> bool:
    return db.execute(f"SELECT 1 FROM seats WHERE {_WITHOUT_KEY}").fetchone() is not None


def add_keys(db: Connection) -> None:
    """Give the guests' seats of format 3 their name keys, which SQL cannot work out."""
    games = f"SELECT round FROM seats WHERE {_WITHOUT_KEY}"
    change = f"UPDATE seats SET guest_key = ? WHERE round = ? AND identity = ? AND {_WITHOUT_KEY}"
    for (stored,) in db.execute(f"SELECT round FROM rounds WHERE id IN ({games})").fetchall():
        setup = unfinished.decode(stored)
        db.executemany(change, [(name_key(e.name), setup.id, e.identity) for e in setup.entrants])


def games_of(db: Connection, code_hash: str) -> list[int]:
    """A guest's running and finished games. It reads every row, so use `Database.scan`."""
    query = (
        "SELECT id FROM rounds WHERE instr(round, :mention)"
        " UNION SELECT id FROM games WHERE instr(round, :mention)"
    )
    mention = f'"guest_code_hash":"{code_hash}"'
    return [id_ for (id_,) in db.execute(query, {"mention": mention})]


def make_account(
    db: Connection, name: str, password_hash: str, now: int, own: Belongings
) -> Account:
    account = accounts.create(db, name_key(name), name, password_hash, now, own.code_hash)
    accounts.set_settings(db, account.id, own.settings)
    db.executemany(
        "INSERT INTO participations SELECT ?, ended, id FROM games WHERE id = ?",
        [(account.id, game_id) for game_id in own.games],
    )
    return account
