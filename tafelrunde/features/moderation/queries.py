"""What players have reported to the operators. A report is deleted when it is done with."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tafelrunde.features.moderation.messages import ModerationExport
from tafelrunde.store.accounts import Account
from tafelrunde.store.erasure import IsTheirs
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.sanctions import Sanction

MOST_OPEN = 1000


class Report(Struct, frozen=True, omit_defaults=True):
    filed: int
    reporter: str
    reported: str
    reason: str
    lines: tuple[tuple[str, str], ...]
    """The channel and the text of what the reporter last heard from that player."""
    filed_by: str = ""
    """The reporter's identity, which database format 3 has not kept."""


def file(db: Connection, report: Report) -> int | None:
    """Store a report and return its number, or None if too many are open."""
    if count(db) >= MOST_OPEN:
        return None
    row = (msgspec.json.encode(report).decode(),)
    return db.execute("INSERT INTO reports (report) VALUES (?)", row).lastrowid


def load(db: Connection) -> dict[int, Report]:
    rows = db.execute("SELECT id, report FROM reports ORDER BY id")
    return {number: msgspec.json.decode(report, type=Report) for number, report in rows}


def count(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM reports").fetchone()[0])


def delete(db: Connection, number: int) -> bool:
    return bool(db.execute("DELETE FROM reports WHERE id = ?", (number,)).rowcount)


def export(db: Connection, account: Account) -> ModerationExport:
    """An account's sanctions and own reports. Reports about it would betray who has filed them."""
    query = "SELECT kind, target, until, reason FROM sanctions WHERE target = ?"
    sanctions = [Sanction(*row) for row in db.execute(query, (name_key(account.name),))]
    # An earlier holder of the name may have filed some.
    filed = [
        r for r in load(db).values() if r.reporter == account.name and r.filed >= account.created
    ]
    return ModerationExport(sanctions, [replace(report, filed_by="") for report in filed])


def forget_reporter(db: Connection, is_theirs: IsTheirs) -> None:
    """Take a name off the reports that it has filed. Those about it stay, as evidence."""
    for number, report in load(db).items():
        if is_theirs(report.reporter):
            row = (
                msgspec.json.encode(replace(report, reporter="Anonym-1", filed_by="")).decode(),
                number,
            )
            db.execute("UPDATE reports SET report = ? WHERE id = ?", row)
