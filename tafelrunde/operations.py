"""What an operator has beside the game: the console's commands, upkeep, and the metrics port."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from tafelrunde.admin.automatic_backups import AutomaticBackups
from tafelrunde.admin.backups import BackupWriter
from tafelrunde.admin.countdown import Countdown
from tafelrunde.admin.dispatch import Dispatcher
from tafelrunde.admin.health import Health
from tafelrunde.admin.reloader import LoadedConfig, Reloader
from tafelrunde.app import App
from tafelrunde.house.runtime.logwriter import LogWriter
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.pages import PageServer
from tafelrunde.store.database import StoreError

_SECONDS_BETWEEN_CHECKS = 1


class Operations:
    def __init__(
        self,
        app: App,
        read: Callable[[], LoadedConfig],
        gateway: Gateway,
        stop: Callable[[], None],
        log_writer: LogWriter | None = None,
    ) -> None:
        """`read` gives the config anew, and `stop` ends the server."""
        self._app = app
        folder = app.database.folder
        self._backups = backups = BackupWriter(folder, app.clock)
        self._automatic = automatic = AutomaticBackups(folder, backups, app.config, app.clock)
        self._reloader = Reloader(read, app.config, app.reconfigure, gateway, app.parts.of(Hooks))
        self._health = Health(
            app.database, app.outage, app.bots, backups, automatic, log_writer, app.clock
        )
        self._backing_up = False
        countdown = app.parts.make(Countdown, stop=stop)
        tools = (backups, countdown, self._reloader, self._health, app.bots, gateway)
        self.dispatcher = Dispatcher(Parts(app.parts | {type(tool): tool for tool in tools}))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[int | None]:
        """Run the upkeep while the block lasts. Yields the metrics port, if there is one."""
        async with AsyncExitStack() as stack:
            for reserve in (self._backups.reserve, self._reloader.reserve):
                reserve.open()
                stack.callback(reserve.close)
            self._plan_check()
            stack.callback(lambda: self._next_check.cancel())
            if pages := self._open_metrics():
                stack.push_async_callback(pages.close)
            yield pages.port if pages else None

    def _open_metrics(self) -> PageServer | None:
        app = self._app
        address = app.config.current.metrics
        if address.port is None:
            return None
        from tafelrunde.admin.metrics import MetricsPages

        metrics = MetricsPages(
            self._health, app.meter, app.roster, app.sessions, app.tables, app.database, app.bots
        )
        pages = {b"/metrics": metrics.metrics_page, b"/healthz": metrics.health_page}
        return PageServer(address.host, address.port, pages)

    def _plan_check(self) -> None:
        self._next_check = self._app.clock.call_later(_SECONDS_BETWEEN_CHECKS, self._check)

    def _check(self) -> None:
        """Check the database's files and the bots, and start a backup if one is due."""
        self._plan_check()
        app = self._app
        if fault := app.database.folder.files.fault():
            app.outage.begin(StoreError(fault))
        app.bots.supervise()
        if app.database.has_traces and not app.outage.halts_play:
            app.tasks.spawn(self._wipe_traces())
        if self._automatic.due and not self._backing_up:
            self._backing_up = True
            app.tasks.spawn(self._back_up())

    async def _wipe_traces(self) -> None:
        with suppress(StoreError):  # the outage that it begins is reported
            await self._app.database.wipe_traces()

    async def _back_up(self) -> None:
        try:
            await self._automatic.back_up()
        finally:
            self._backing_up = False
