"""What reports and sanctions add to the server."""

from tafelrunde.features.moderation import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.store.database import Database


def install(parts: Parts, hooks: Hooks) -> None:
    hooks.export.append(queries.export)
    database = parts.of(Database)
    hooks.erase.append(lambda is_theirs: database.write(queries.forget_reporter, is_theirs))
