"""What pushes add to the server."""

from tafelrunde.features.push import queries
from tafelrunde.features.push.devices import Devices
from tafelrunde.features.push.sender import PushSender
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    sender = parts.add(PushSender)
    hooks.load.append(sender.load)
    for hook in (hooks.start, hooks.reload):
        hook.append(sender.configure)
    hooks.stop.append(sender.close)
    hooks.status.append(sender.status)
    hooks.forms["push"] = parts.add(Devices).take_form
    hooks.export.append(queries.export)  # a deletion takes devices along with their logins
