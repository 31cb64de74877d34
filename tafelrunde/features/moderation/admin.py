"""Players' reports, and closing a room."""

from datetime import UTC, datetime
from typing import Any

from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.moderation import queries
from tafelrunde.features.moderation.queries import Report
from tafelrunde.game import counted, number
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.store.database import Database


async def reports(which: str = "", *, with_done: bool = False, database: Database) -> Reply:
    found = await database.read(queries.load)
    if not which and with_done:
        raise Failure("name the report that is done: reports NUMBER --done")
    if which:
        id_ = number(which) or 0
        if id_ not in found:
            raise Failure(f"there is no open report {which!r}; 'reports' lists them")
        if with_done:
            await database.write(queries.delete, id_)
            return Reply(f"Deleted report {id_}.", {"id": id_})
        found = {id_: found[id_]}
    listed = [_data(id_, report) for id_, report in found.items()]
    lines = [line for data in listed for line in _text(data)]
    if not which:
        lines.append(f"{counted(len(listed), 'report is', 'reports are')} open.")
    return Reply("\n".join(lines), {"total": len(listed), "reports": listed})


def _data(id_: int, report: Report) -> dict[str, Any]:
    return {
        "id": id_,
        "filed": f"{datetime.fromtimestamp(report.filed, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "reporter": report.reporter,
        "reported": report.reported,
        "reason": report.reason,
        "lines": [{"channel": channel, "text": text} for channel, text in report.lines],
    }


def _text(data: dict[str, Any]) -> list[str]:
    return [
        "Report {id}, {filed}: {reporter} reports {reported}: {reason}".format_map(data),
        *(f"  [{line['channel']}] {line['text']}" for line in data["lines"]),
    ]


async def close(name: str, *, rooms: Rooms, eviction: Eviction) -> Reply:
    room = rooms.get(name)
    if room is None:
        raise Failure(f"there is no room {name!r}; 'tables' lists them")
    if not isinstance(room, GameRoom) or not room.temporary:
        raise Failure(f"{room.id} is permanent; 'abort' clears a table, and the config removes one")
    present = len(room.present)
    await eviction.close_room(room)
    return Reply(f"Closed {room.id}.", {"room": room.id, "players": present})
