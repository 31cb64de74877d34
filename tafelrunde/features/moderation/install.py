"""What reports and sanctions add to the server."""

from tafelrunde.features.moderation import (
    commands,  # noqa: F401 - registers the commands
    queries,
)
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.store.database import Database


def install(parts: Parts, hooks: Hooks) -> None:
    hooks.export.append(queries.export)
    hooks.erase.append(
        lambda is_theirs: parts.of(Database).write(queries.forget_reporter, is_theirs)
    )
