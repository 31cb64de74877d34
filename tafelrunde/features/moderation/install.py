"""What reports and sanctions add to the server."""

from tafelrunde.features.moderation import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.features.moderation.conflicts import Conflicts
from tafelrunde.features.moderation.desk import ReportDesk
from tafelrunde.features.moderation.enforcer import Enforcer
from tafelrunde.features.moderation.oversight import Oversight
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.store.database import Database


def install(parts: Parts, hooks: Hooks) -> None:
    desk = parts.add(ReportDesk)
    parts.add_all(Enforcer, Conflicts, Oversight)
    hooks.login.append(desk.on_login)
    hooks.status.append(desk.status)
    hooks.export.append(queries.export)
    database = parts.of(Database)
    hooks.erase.append(lambda is_theirs: database.write(queries.forget_reporter, is_theirs))
