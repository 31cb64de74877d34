"""Mail addresses, the codes that are sent to them, and the outbox.

Visits and waits are in seconds of the server's uptime. Codes and the outbox go by Unix time.
"""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from tafelrunde.features.email.messages import EmailExport
from tafelrunde.output.alert import Alert
from tafelrunde.store import accounts, alerts
from tafelrunde.store.accounts import Account, AccountChange
from tafelrunde.store.alerts import MAIL
from tafelrunde.store.unfinished import Entrant

Purpose = Literal["confirm", "reset"]
MailKind = Purpose | Literal["waiting", "deadline", "news", "replaced", "key"]


class QueuedMail(Struct, frozen=True):
    """A mail in the outbox. Its text is written when it is sent, so no code waits on the disk."""

    id: int
    account: int
    name: str
    kind: MailKind
    address: str
    attempts: int


class Subscriber(Struct, frozen=True):
    """An account with an address."""

    account: int
    seen: float | None
    """Their last visit. None once they have been told that a game waits."""
    warned: float | None
    """When they were last mailed about a deadline."""


def addresses_of(db: Connection, account: int) -> tuple[str | None, str | None]:
    """The confirmed address, and the one that waits for its code."""
    found: tuple[str | None, str | None] = db.execute(
        "SELECT (SELECT address FROM addresses WHERE account = :own), ("
        " SELECT address FROM codes WHERE account = :own AND purpose = 'confirm'"
        " UNION SELECT address FROM outbox WHERE account = :own AND kind = 'confirm')",
        {"own": account},
    ).fetchone()
    return found


def propose(db: Connection, account: int, address: str, expires: float) -> None:
    """Note an address that waits for its code, in place of any other."""
    row = (account, address)
    db.execute("DELETE FROM codes WHERE account = ? AND purpose = 'confirm' AND address != ?", row)
    db.execute("DELETE FROM outbox WHERE account = ? AND kind = 'confirm' AND address != ?", row)
    db.execute(
        "INSERT OR IGNORE INTO codes SELECT id, 'confirm', NULL, ?, ? FROM accounts WHERE id = ?",
        (address, expires, account),
    )


def confirm(db: Connection, account: int, hash_: str, now: float, uptime: float) -> str | None:
    """Confirm and return the proposed address, if the code is right. An earlier one is told."""
    query = "SELECT address FROM codes WHERE account = ? AND purpose = 'confirm' AND hash = ?"
    for (address,) in db.execute(f"{query} AND expires > ?", (account, hash_, now)).fetchall():
        db.execute(  # of several changes in a row, the first address is the one to be warned
            "INSERT OR IGNORE INTO outbox (account, kind, address, attempts, due)"
            " SELECT account, 'replaced', address, 0, ? FROM addresses"
            " WHERE account = ? AND address != ?",
            (now, account, address),
        )
        db.execute(
            "DELETE FROM outbox WHERE account = ? AND kind NOT IN ('replaced', 'key')", (account,)
        )
        for table in ("addresses", "codes"):
            db.execute(f"DELETE FROM {table} WHERE account = ?", (account,))
        db.execute("INSERT INTO addresses VALUES (?, ?, ?, NULL)", (account, address, uptime))
        return str(address)
    return None


def reachable(db: Connection, key: str) -> int | None:
    """The account of this name, if it has a confirmed address."""
    query = "SELECT max(id) FROM accounts JOIN addresses ON account = id WHERE key = ?"
    account: int | None = db.execute(query, (key,)).fetchone()[0]
    return account


def account_for_code(db: Connection, key: str, hash_: str, now: float) -> int | None:
    """The account of this name, if this is its reset code."""
    account: int | None = db.execute(
        "SELECT max(id) FROM accounts JOIN codes ON account = id"
        " WHERE key = ? AND purpose = 'reset' AND hash = ? AND expires > ?",
        (key, hash_, now),
    ).fetchone()[0]
    return account


def reset(
    db: Connection, key: str, hash_: str, now: float, password_hash: str, *also: AccountChange
) -> int | None:
    if account := account_for_code(db, key, hash_, now):
        accounts.set_password(db, account, password_hash, *also)
    return account


def set_code(db: Connection, mail: int, hash_: str, expires: float) -> bool:
    """Store the hash of the code that a mail will carry. False if that mail has been withdrawn."""
    change = (
        "INSERT OR REPLACE INTO codes SELECT account, kind, ?, address, ? FROM outbox WHERE id = ?"
    )
    return db.execute(change, (hash_, expires, mail)).rowcount > 0


def has_expired_codes(db: Connection, now: float) -> bool:
    return db.execute("SELECT 1 FROM codes WHERE expires <= ?", (now,)).fetchone() is not None


def delete_expired_codes(db: Connection, now: float) -> None:
    db.execute("DELETE FROM codes WHERE expires <= ?", (now,))


def subscribers(db: Connection) -> list[Entrant]:
    return accounts.listed_in(db, "addresses")


def subscriber(db: Connection, account: int) -> Subscriber | None:
    query = "SELECT account, seen, warned FROM addresses WHERE account = ?"
    row = db.execute(query, (account,)).fetchone()
    return Subscriber(*row) if row else None


def visited(db: Connection, account: int, uptime: float) -> None:
    db.execute("UPDATE addresses SET seen = ? WHERE account = ?", (uptime, account))
    db.execute("DELETE FROM outbox WHERE account = ? AND kind IN ('waiting', 'news')", (account,))


def queue_alerts(
    db: Connection, account: int, kind: MailKind, about: Sequence[Alert], uptime: float, now: float
) -> None:
    """Queue a mail and note what it is about in one change, so no crash loses or doubles it."""
    if kind == "waiting":
        db.execute("UPDATE addresses SET seen = NULL WHERE account = ?", (account,))
    if kind == "deadline":
        db.execute("UPDATE addresses SET warned = ? WHERE account = ?", (uptime, account))
    alerts.note(db, account, MAIL, about)
    queue(db, account, kind, now)


def queue(db: Connection, account: int, kind: MailKind, now: float) -> None:
    """Queue a mail in place of an unsent one of its kind, if there is an address to send it to."""
    source = "codes WHERE purpose = 'confirm' AND" if kind == "confirm" else "addresses WHERE"
    db.execute(
        "INSERT OR REPLACE INTO outbox (account, kind, address, attempts, due)"
        f" SELECT account, ?, address, 0, ? FROM {source} account = ?",
        (kind, now, account),
    )


def next_due(db: Connection, now: float) -> QueuedMail | None:
    """The next mail to send. A new code goes first, since someone is waiting for it."""
    row = db.execute(
        "SELECT outbox.id, account, name, kind, address, attempts FROM ("
        " SELECT * FROM outbox WHERE due <= ?"
        " ORDER BY attempts > 0 OR kind IN ('waiting', 'deadline', 'news'), due LIMIT 1"
        ") AS outbox CROSS JOIN accounts ON accounts.id = account",
        (now,),
    ).fetchone()
    return QueuedMail(*row) if row else None


def backlog(db: Connection) -> tuple[int, float | None]:
    """How many mails are unsent, and when the first is due."""
    found: tuple[int, float | None] = db.execute("SELECT count(*), min(due) FROM outbox").fetchone()
    return found


def postpone(db: Connection, mail: int, attempts: int, due: float) -> None:
    db.execute("UPDATE outbox SET attempts = ?, due = ? WHERE id = ?", (attempts, due, mail))


def retry_now(db: Connection, now: float) -> None:
    db.execute("UPDATE outbox SET due = ? WHERE due > ?", (now, now))


def finish(db: Connection, mail: int) -> None:
    db.execute("DELETE FROM outbox WHERE id = ?", (mail,))


def export(db: Connection, account: Account) -> EmailExport:
    sent = alerts.sent(db, account.id, MAIL).items()
    warned = [int(topic.split()[1]) for topic, mark in sent if mark.startswith("deadline")]
    return EmailExport(*addresses_of(db, account.id), warned)


def delete(db: Connection, account: int) -> None:
    """Forget an account's addresses, codes and unsent mail."""
    for table in ("addresses", "codes", "outbox"):
        db.execute(f"DELETE FROM {table} WHERE account = ?", (account,))
    alerts.forget_device(db, account, MAIL)


def end_codes(db: Connection, account: int) -> None:
    """End the codes that are under way, since whoever had the old password may have asked."""
    db.execute("DELETE FROM codes WHERE account = ?", (account,))
    db.execute("DELETE FROM outbox WHERE account = ? AND kind IN ('confirm', 'reset')", (account,))
