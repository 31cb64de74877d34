"""What players have reported to the operators. A report is deleted when it is done with."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct

MOST_OPEN = 1000


class Report(Struct, frozen=True):
    filed: int
    reporter: str
    reported: str
    reason: str
    lines: tuple[tuple[str, str], ...]
    """The channel and the text of what the reporter last heard from that player."""


def file(db: Connection, report: Report) -> int | None:
    """The report's number, or None if there is no room for it."""
    if db.execute("SELECT count(*) FROM reports").fetchone()[0] >= MOST_OPEN:
        return None
    row = (msgspec.json.encode(report).decode(),)
    return db.execute("INSERT INTO reports (report) VALUES (?)", row).lastrowid


def load(db: Connection) -> dict[int, Report]:
    rows = db.execute("SELECT id, report FROM reports ORDER BY id")
    return {number: msgspec.json.decode(report, type=Report) for number, report in rows}


def delete(db: Connection, number: int) -> None:
    db.execute("DELETE FROM reports WHERE id = ?", (number,))
