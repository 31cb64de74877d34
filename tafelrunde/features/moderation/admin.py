"""The console's commands on reports and moderators, and closing a room."""

from typing import Any

from tafelrunde.admin.arguments import account_named
from tafelrunde.admin.durations import timestamp
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.features.moderation import queries
from tafelrunde.features.moderation.desk import ReportDesk
from tafelrunde.features.moderation.messages import Appointed
from tafelrunde.features.moderation.queries import Report
from tafelrunde.game import counted, number
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.eviction import Eviction
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.store import accounts
from tafelrunde.store.database import Database


async def reports(
    which: str = "", *, with_done: bool = False, database: Database, desk: ReportDesk
) -> Reply:
    found = await database.read(queries.load)
    if not which and with_done:
        raise Failure("name the report that is done: reports NUMBER --done")
    if which:
        id_ = number(which) or 0
        if id_ not in found:
            raise Failure(f"there is no open report {which!r}; 'reports' lists them")
        if with_done:
            await desk.close(id_, found[id_])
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
        "filed": timestamp(report.filed),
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


async def moderator(
    name: str,
    switch: str,
    *,
    database: Database,
    roster: Roster,
    sessions: Sessions,
    following: Following,
) -> Reply:
    if switch not in ("on", "off"):
        raise Failure("usage: moderator NAME on|off")
    account, is_on = await account_named(database, name), switch == "on"
    await database.write(accounts.set_mark, account.id, "moderator", is_on)
    if (player := roster.holder(name, account.id)) and player.moderator != is_on:
        player.moderator = is_on
        sessions.notify(player, Appointed(is_on))
    following.refresh()
    text = f"{account.name} is {'a' if is_on else 'no'} moderator."
    return Reply(text, {"name": account.name, "moderator": is_on})


async def close(name: str, *, rooms: Rooms, eviction: Eviction) -> Reply:
    room = rooms.get(name)
    if room is None:
        raise Failure(f"there is no room {name!r}; 'tables' lists them")
    if not isinstance(room, GameRoom) or not room.temporary:
        raise Failure(f"{room.id} is permanent; 'abort' clears a table, and the config removes one")
    present = len(room.present)
    await eviction.close_room(room)
    return Reply(f"Closed {room.id}.", {"room": room.id, "players": present})
