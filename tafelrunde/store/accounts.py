"""Accounts and their settings."""

from collections.abc import Callable, Iterable, Iterator
from sqlite3 import Connection
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.game import DiceMode
from tafelrunde.output.alert import ALERT_KINDS, AlertKind
from tafelrunde.output.message import Charset
from tafelrunde.store import keys, tokens
from tafelrunde.store.tokens import Token
from tafelrunde.store.unfinished import Entrant, identity_of

IDENTITY = "coalesce('guest ' || guest_code_hash, 'account ' || id)"

AccountChange = Callable[[Connection, int], None]
"""Something that a feature stores together with a change to the account of this id."""


class PlayerSettings(Struct, frozen=True, omit_defaults=True):
    """What a player has chosen. None leaves the choice to what the client reveals."""

    output: Literal["ansi", "text"] | None = None
    graphics: bool | None = None
    charset: Charset | None = None
    width: int | None = None
    """The columns at which text is wrapped. 0 turns wrapping off."""
    dice: DiceMode = "standard"
    automatic: bool = False
    ignored: tuple[str, ...] = ()
    """The name keys of those whom the player ignores."""
    bell: bool = False
    aliases: tuple[tuple[str, str], ...] = ()
    """Folded words, each with the line that it stands for."""
    hints: bool = True
    trainer: bool = False
    pushed: tuple[AlertKind, ...] = ALERT_KINDS
    mailed: tuple[AlertKind, ...] = ("turn", "deadline", "challenge", "end")
    news_seen: str = ""
    """A hash of the operator's news as the player was last shown it."""
    motto: str = ""
    """The line about themselves in their profile."""
    shows_visits: bool = True
    """Whether others learn when the player was last here."""
    fixed_view: bool | None = None
    """Whether the board stands at the top of a terminal. None until that has been offered."""
    brief: bool = False
    """Whether others' turns are told in one line each."""

    def heeding(self, key: str) -> "PlayerSettings":
        """A copy of the settings in which this name key is not ignored."""
        return replace(self, ignored=tuple(other for other in self.ignored if other != key))


_decode_settings = msgspec.json.Decoder(PlayerSettings).decode


class Account(Struct, frozen=True):
    id: int
    name: str
    password_hash: str
    settings: PlayerSettings
    guest_code_hash: str | None = None
    """Of the guest whom it was made of."""
    created: int = 0
    seen: int | None = None
    """When it was last logged in, if that is known."""
    moderator: bool = False
    script: bool = False

    @property
    def identity(self) -> str:
        return identity_of(self.id, self.guest_code_hash)


def identity(db: Connection, account: int) -> str:
    row = db.execute(f"SELECT {IDENTITY} FROM accounts WHERE id = ?", (account,)).fetchone()
    return str(row[0]) if row else identity_of(account, None)


def made_of(db: Connection, guest_code_hash: str | None) -> int | None:
    """The account that this guest has made of themselves, if any."""
    query = "SELECT max(id) FROM accounts WHERE guest_code_hash = ?"
    account: int | None = db.execute(query, (guest_code_hash,)).fetchone()[0]
    return account


def find(db: Connection, key: str) -> Account | None:
    return next(select(db, "key = ?", key), None)


def by_id(db: Connection, id_: int) -> Account | None:
    return next(select(db, "id = ?", id_), None)


def select(db: Connection, condition: str, *values: object) -> Iterator[Account]:
    """The accounts that meet an SQL condition."""
    columns = "id, name, password_hash, settings, guest_code_hash, created, seen, moderator, script"
    rows = db.execute(f"SELECT {columns} FROM accounts WHERE {condition}", values).fetchall()
    for id_, name, hashed, settings, guest, created, seen, moderator, script in rows:
        marks = bool(moderator), bool(script)
        yield Account(id_, name, hashed, _decode_settings(settings), guest, created, seen, *marks)


def listed_in(db: Connection, table: Literal["addresses", "devices"]) -> list[Entrant]:
    rows = db.execute(
        f"SELECT name, id, guest_code_hash FROM accounts WHERE id IN (SELECT account FROM {table})"
    )
    return [Entrant(name, account=id_, guest_code_hash=code_hash) for name, id_, code_hash in rows]


def create(
    db: Connection,
    key: str,
    name: str,
    password_hash: str,
    now: int,
    guest_code_hash: str | None = None,
) -> Account:
    cursor = db.execute(
        "INSERT INTO accounts (key, name, password_hash, settings, created, guest_code_hash)"
        " VALUES (?, ?, ?, '{}', ?, ?)",
        (key, name, password_hash, now, guest_code_hash),
    )
    assert cursor.lastrowid is not None
    return Account(cursor.lastrowid, name, password_hash, PlayerSettings(), guest_code_hash, now)


def set_password(db: Connection, account: int, password_hash: str, *also: AccountChange) -> None:
    """Store a new password, and end the browsers' logins."""
    db.execute("UPDATE accounts SET password_hash = ? WHERE id = ?", (password_hash, account))
    for change in (tokens.end_for_account, *also):
        change(db, account)


def add_token(db: Connection, token: Token, password_hash: str | None, now: float) -> bool:
    """Store a token. False if the password that was checked for it has changed meanwhile."""
    if password_hash:
        account = find(db, token.key)
        if account is None or account.password_hash != password_hash:
            return False
    tokens.add(db, token, now)
    return True


def by_token(db: Connection, digest: bytes, now: float) -> tuple[Token | None, Account | None]:
    """A token that is in force, and its account unless it is a guest's."""
    token = tokens.find(db, digest, now)
    if token is None or token.account is None:
        return token, None
    account = find(db, token.key)
    return (token, account) if account and account.id == token.account else (None, None)


def set_settings(db: Connection, account: int, settings: PlayerSettings) -> None:
    encoded = msgspec.json.encode(settings).decode()
    db.execute("UPDATE accounts SET settings = ? WHERE id = ?", (encoded, account))


def set_mark(db: Connection, account: int, mark: Literal["moderator", "script"], on: bool) -> None:
    db.execute(f"UPDATE accounts SET {mark} = ? WHERE id = ?", (on, account))


def set_seen(db: Connection, ids: Iterable[int], now: int) -> None:
    db.executemany("UPDATE accounts SET seen = ? WHERE id = ?", [(now, id_) for id_ in ids])


def delete(db: Connection, account: int, *also: AccountChange) -> None:
    """Delete an account. Its games keep the name and the id, which no later account gets."""
    for change in (*also, keys.forget, tokens.end_for_account):
        change(db, account)
    for table in ("vacations", "post", "sent_alerts"):
        db.execute(f"DELETE FROM {table} WHERE account = ?", (account,))
    db.execute("DELETE FROM accounts WHERE id = ?", (account,))
