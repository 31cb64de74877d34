"""The devices that get pushes, and the server's key."""

from collections.abc import Sequence
from sqlite3 import Connection
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import astuple

from tafelrunde.features.push.messages import ListedDevice, PushExport
from tafelrunde.output.alert import Alert
from tafelrunde.store import accounts, alerts
from tafelrunde.store.accounts import Account
from tafelrunde.store.tokens import Token
from tafelrunde.store.unfinished import Entrant

MOST_DEVICES = 10


class Subscription(Struct, frozen=True):
    """What a browser hands over so that it can be pushed to (RFC 8291)."""

    endpoint: str
    public_key: bytes
    auth: bytes
    site: str
    """Where the browser has found the page. A push service is told so as our contact."""


class Device(Struct, frozen=True):
    id: int
    name: str
    added: int
    failures: int
    """How many attempts in a row have failed."""
    not_before: float
    subscription: Subscription

    def listed(self) -> ListedDevice:
        service = urlsplit(self.subscription.endpoint).hostname or ""
        return ListedDevice(self.id, self.name, service, self.added)


def key(db: Connection) -> bytes:
    """The secret of the server's key. Empty until it has one."""
    return b"".join(secret for (secret,) in db.execute("SELECT secret FROM push_key"))


def set_key(db: Connection, secret: bytes) -> None:
    db.execute("INSERT INTO push_key VALUES (1, ?)", (secret,))


def subscribers(db: Connection) -> list[Entrant]:
    return accounts.listed_in(db, "devices")


def devices(db: Connection, account: int, now: float = 0) -> list[Device]:
    """An account's devices whose login is in force."""
    rows = db.execute(
        "SELECT devices.id, devices.name, added, failures, not_before, endpoint, public_key, auth,"
        " site FROM devices JOIN tokens ON digest = token"
        " WHERE devices.account = ? AND expires > ? ORDER BY devices.id",
        (account, now),
    )
    return [
        Device(id_, name, added, failures, not_before, Subscription(*subscription))
        for id_, name, added, failures, not_before, *subscription in rows
    ]


def add(
    db: Connection, token: Token, new: Subscription, name: str, now: float, known: Sequence[Alert]
) -> int | None:
    """Store a device or renew this browser's, and give its id. None if there are too many.

    It will not be sent the alerts that are `known`.
    """
    assert token.account is not None
    query = "SELECT max(id), max(name) FROM devices WHERE token = ?"
    old_id, old_name = db.execute(query, (token.digest,)).fetchone()
    db.execute("DELETE FROM devices WHERE token = ? OR endpoint = ?", (token.digest, new.endpoint))
    if len(devices(db, token.account, now)) >= MOST_DEVICES:
        return None
    device = db.execute(
        "INSERT INTO devices (id, account, token, endpoint, public_key, auth, site, name, added)"
        " SELECT ?, account, digest, ?, ?, ?, ?, ?, ? FROM tokens WHERE digest = ? RETURNING id",
        (old_id, *astuple(new), name or old_name or "Browser", int(now), token.digest),
    ).fetchall()
    for (id_,) in device:
        alerts.note(db, token.account, id_, known)
        return int(id_)
    return None


def remove(db: Connection, account: int, device: int) -> bool:
    change = "DELETE FROM devices WHERE account = ? AND id = ?"
    return db.execute(change, (account, device)).rowcount > 0


def note_sent(db: Connection, account: int, device: int, alert: Alert) -> None:
    if db.execute("UPDATE devices SET failures = 0 WHERE id = ?", (device,)).rowcount:
        alerts.note(db, account, device, [alert])


def postpone(db: Connection, device: int, not_before: float) -> None:
    change = "UPDATE devices SET failures = failures + 1, not_before = ? WHERE id = ?"
    db.execute(change, (not_before, device))


def count(db: Connection) -> tuple[int, int]:
    """How many devices there are, and at how many the last attempt has failed."""
    all_, failing = db.execute("SELECT count(*), total(failures > 0) FROM devices").fetchone()
    return all_, int(failing)


def export(db: Connection, account: Account) -> PushExport:
    return PushExport([device.listed() for device in devices(db, account.id)])
