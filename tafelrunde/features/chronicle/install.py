"""What the chronicle adds to the server."""

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.chronicle import queries
from tafelrunde.features.chronicle.service import Chronicle
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


@command("chronik", "", "Haus", "Zeigt, was zuletzt geschehen ist und was als Nächstes kommt.")
async def show_chronicle(call: Call, *, chronicle: Chronicle) -> None:
    show_list(call, *await chronicle.read(call.player))


def install(parts: Parts, hooks: Hooks) -> None:
    hooks.load.append(parts.add(Chronicle).load)
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete)
