"""Finding a player's name in all that is stored, and removing it."""

from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import Literal

import msgspec
from msgspec.structs import replace

from tafelrunde.store import accounts, tokens, unfinished
from tafelrunde.store.accounts import PlayerSettings
from tafelrunde.store.unfinished import Entrant, GameSetup

GameTable = Literal["rounds", "games"]
IsTheirs = Callable[[str], bool]
"""Whether a name, in whatever spelling, is the one to be erased."""

_NAMED = """
SELECT json_extract(value, '$.name') AS name, json_group_array(DISTINCT id) FROM (
    SELECT r.id, value FROM {table} AS r, json_each(r.round, '$.entrants')
    UNION ALL SELECT r.id, value FROM {table} AS r, json_each(r.round, '$.words')
) GROUP BY name
"""


def nameless(entrant: Entrant, number: int) -> Entrant:
    """The entrant renamed to 'Anonym-N', which is free since no player's name has a hyphen."""
    return replace(entrant, name=f"Anonym-{number}", guest_code_hash=None)


def anonymous(setup: GameSetup, is_theirs: IsTheirs) -> GameSetup:
    """The setup without this name. The mixed-in words stay, since the dice follow from them."""
    entrants = tuple(
        nameless(e, place) if is_theirs(e.name) else e for place, e in enumerate(setup.entrants, 1)
    )
    words = tuple(replace(w, name="") if is_theirs(w.name) else w for w in setup.words)
    return replace(setup, entrants=entrants, words=words)


def with_skill(setup: GameSetup, account: int, skill: tuple[float, float]) -> GameSetup:
    entrants = (replace(e, skill=skill) if e.account == account else e for e in setup.entrants)
    return replace(setup, entrants=tuple(entrants))


def games_naming(db: Connection, table: GameTable, is_theirs: IsTheirs) -> list[int]:
    """The ids of the games that have this name. It reads every row, so use `Database.scan`."""
    found = (ids for name, ids in db.execute(_NAMED.format(table=table)) if is_theirs(name))
    return sorted({id_ for ids in found for id_ in msgspec.json.decode(ids)})


def rename(db: Connection, table: GameTable, ids: Sequence[int], is_theirs: IsTheirs) -> None:
    for id_ in ids:
        for (text,) in db.execute(f"SELECT round FROM {table} WHERE id = ?", (id_,)).fetchall():
            setup = anonymous(unfinished.decode(text), is_theirs)
            row = (msgspec.json.encode(setup).decode(), id_)
            db.execute(f"UPDATE {table} SET round = ? WHERE id = ?", row)


def delete_post_from(db: Connection, is_theirs: IsTheirs) -> None:
    senders = [name for (name,) in db.execute("SELECT DISTINCT sender FROM post")]
    for name in filter(is_theirs, senders):
        db.execute("DELETE FROM post WHERE sender = ?", (name,))


def forget(db: Connection, key: str, now: float, *also: accounts.AccountChange) -> None:
    """Delete the account, and take the name out of ignore lists and of sanctions that are over."""
    if account := accounts.find(db, key):
        accounts.delete(db, account.id, *also)
    tokens.end_for_name(db, key)
    db.execute("DELETE FROM sanctions WHERE target = ? AND until <= ?", (key, now))
    query = "SELECT id, settings FROM accounts WHERE instr(settings, ?)"
    for id_, text in db.execute(query, (f'"{key}"',)).fetchall():
        accounts.set_settings(db, id_, msgspec.json.decode(text, type=PlayerSettings).heeding(key))
