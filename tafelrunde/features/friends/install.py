"""What friends add to the server."""

from tafelrunde.features.friends import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.features.friends.service import Friends
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    friends = parts.add(Friends)
    hooks.login.append(friends.on_login)
    hooks.logout.append(friends.on_logout)
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete)
