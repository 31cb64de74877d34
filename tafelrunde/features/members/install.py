"""What membership adds to the server."""

from tafelrunde.features.members import commands  # noqa: F401 - registers the commands
from tafelrunde.features.members.service import Members
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.store import invites


def install(parts: Parts, hooks: Hooks) -> None:
    members = parts.add(Members)
    hooks.rewind.append(invites.withdraw_all)  # the backup does not know which have been used
    hooks.load.append(members.load)
    hooks.login.append(members.on_login)
    hooks.logout.append(members.note_visit)
    hooks.stop.append(members.on_stop)
