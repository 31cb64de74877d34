"""What letters add to the server."""

from tafelrunde.features.letters import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.features.letters.service import Letters
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    letters = parts.add(Letters)
    hooks.login.append(letters.on_login)
    hooks.alerts.append(letters.alerts)
    hooks.export.append(queries.export)  # an erasure takes letters along with all other post
