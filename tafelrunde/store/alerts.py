"""Which alerts each of an account's devices has been sent. Mail counts as the device 0."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from tafelrunde.output.alert import Alert

MAIL = 0

Sent = dict[str, str]
"""By topic, the mark of the last alert that was sent or needs no sending."""


def sent(db: Connection, account: int, device: int) -> Sent:
    query = "SELECT topic, mark FROM sent_alerts WHERE account = ? AND device = ?"
    return dict(db.execute(query, (account, device)))


def note(db: Connection, account: int, device: int, alerts: Iterable[Alert]) -> None:
    """Note alerts as sent, unless the account has been deleted meanwhile."""
    db.executemany(
        "INSERT OR REPLACE INTO sent_alerts SELECT id, ?, ?, ? FROM accounts WHERE id = ?",
        [(device, alert.topic, alert.mark, account) for alert in alerts],
    )


def forget(db: Connection, account: int, device: int, topics: Sequence[str]) -> None:
    db.executemany(
        "DELETE FROM sent_alerts WHERE account = ? AND device = ? AND topic = ?",
        [(account, device, topic) for topic in topics],
    )


def forget_device(db: Connection, account: int, device: int) -> None:
    db.execute("DELETE FROM sent_alerts WHERE account = ? AND device = ?", (account, device))
