"""What an operator has beside the game: the console's commands and the tools behind them."""

from collections.abc import Callable

from tafelrunde.admin.backups import Backups
from tafelrunde.admin.countdown import Countdown
from tafelrunde.admin.dispatch import Dispatcher
from tafelrunde.admin.reloader import Reloader, Setup
from tafelrunde.app import App
from tafelrunde.net.gateway import Gateway


def console(
    app: App, read: Callable[[], Setup], gateway: Gateway, stop: Callable[[], None]
) -> Dispatcher:
    """`read` gives the config anew, and `stop` ends the server."""
    tools = (
        Backups(app.database.folder),
        Countdown(app.clock, app.tasks, app.chat, stop),
        Reloader(read, app.config, app.reconfigure, gateway),
    )
    return Dispatcher({**app.parts, **{type(tool): tool for tool in tools}})
