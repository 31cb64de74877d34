"""The running server: its parts put together, from the start to a clean stop."""

import argparse
import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from tafelrunde import __version__
from tafelrunde.admin.dispatch import Dispatcher
from tafelrunde.admin.reloader import LoadedConfig
from tafelrunde.app import App
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.doors import Doors, announce
from tafelrunde.game.textfile import BadFile
from tafelrunde.garbage import GarbageWatch
from tafelrunde.house.runtime.clock import SystemClock
from tafelrunde.house.runtime.logwriter import LogWriter
from tafelrunde.net.adminsocket import AdminSocket
from tafelrunde.net.gateway import Gateway
from tafelrunde.net.limits import make_room_for
from tafelrunde.net.sockets import CannotListen
from tafelrunde.operations import Operations
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.folder import DataFolder
from tafelrunde.store.opening import CannotOpen

log = logging.getLogger(__name__)

_STANDARD_ERROR = 2
_GATHER_SECONDS = 0.008
"""A commit costs as much CPU as an action, so a busy server lets them gather."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="default: ./config.yaml, if there"
    )
    parser.add_argument("--host", help="the address to listen on")
    parser.add_argument("--port", type=int, metavar="N", help="the port; 0 takes a free one")
    parser.add_argument("--web-port", type=int, metavar="N", help="the port of the web page")
    parser.add_argument("--ssh-port", type=int, metavar="N", help="the port for SSH")
    parser.add_argument("--data-dir", metavar="DIR", help="where accounts and games are kept")
    parser.add_argument(
        "--seeds-are-secret",
        action="store_true",
        help="at the start from a backup: keep its seeds, since none of its games has ended since",
    )
    parser.add_argument(
        "--accept-loss",
        action="store_true",
        help="start although the write-ahead log has lost saved actions",
    )


def run(args: argparse.Namespace) -> int:
    def read() -> LoadedConfig:
        config = load_config(
            args.config,
            host=args.host,
            port=args.port,
            data_dir=args.data_dir,
            web_port=args.web_port,
            ssh_port=args.ssh_port,
        )
        return config, load_editions(config, args.config)

    log_writer = LogWriter(_STANDARD_ERROR)
    logging.basicConfig(level=logging.INFO, handlers=[log_writer])
    logging.captureWarnings(True)
    try:
        with asyncio.Runner(loop_factory=_fastest_loop) as runner:
            runner.run(_serve(read, args, log_writer))
    except (BadFile, CannotListen, CannotOpen, StoreError) as error:
        log_writer.add(f"tafelrunde: {error}")
        return 1
    finally:
        logging.getLogger().removeHandler(log_writer)
        log_writer.finish()
    return 0


def _fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _serve(
    read: Callable[[], LoadedConfig], args: argparse.Namespace, log_writer: LogWriter
) -> None:
    """Serve until a signal or an operator says stop. `read` is called again for each reload."""
    loop, stop, hung_up = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop.set)
    loop.add_signal_handler(signal.SIGHUP, hung_up.set)
    config, editions = read()
    gc.freeze()  # the modules stay, and no collection need look at them
    gc.disable()
    async with AsyncExitStack() as stack:
        folder = DataFolder(Path(config.data_dir), accept_loss=args.accept_loss)
        stack.callback(folder.close)
        database = Database(folder, gather_seconds=_GATHER_SECONDS)
        app = App(config, editions, database, SystemClock())
        gateway = Gateway(config, app.connect, lambda: _status(app), app.workload)
        operations = Operations(app, read, gateway, stop.set, log_writer)
        doors = Doors(app, gateway)
        dispatcher = operations.dispatcher
        console = AdminSocket(folder.path, dispatcher.answer)
        stack.push_async_callback(doors.close)
        stack.push_async_callback(gateway.close)
        stack.push_async_callback(app.close)
        stack.push_async_callback(console.close)
        stack.callback(gateway.stop_listening)
        stack.callback(doors.stop_listening)
        await app.open(args.seeds_are_secret)
        await console.start()
        metrics_port = await stack.enter_async_context(operations.running())
        endpoints = await gateway.start()
        further = doors.listen()
        make_room_for(config.limits.connections)
        stack.callback(asyncio.create_task(_reload_on(hung_up, dispatcher)).cancel)
        ports: list[tuple[str, str, int]] = [*endpoints]
        if metrics_port is not None:
            ports.append(("metrics", config.metrics.host, metrics_port))
        announce(ports, further, plain=config.access.plain_telnet)
        await doors.open()
        stack.callback(
            asyncio.create_task(GarbageWatch(lambda: len(app.sessions.all)).run()).cancel
        )
        await stop.wait()
        log.info("shutting down")


async def _reload_on(hung_up: asyncio.Event, dispatcher: Dispatcher) -> None:
    while await hung_up.wait():
        hung_up.clear()
        log.info("SIGHUP asks for a reload")
        await dispatcher.answer(b'{"words": ["reload"]}')


def _status(app: App) -> dict[str, str]:
    """What MUD lists read through MSSP."""
    return {
        "NAME": app.config.current.name,
        "PLAYERS": str(len(app.roster.online)),
        "UPTIME": str(int(app.meter.started_at)),
        "CODEBASE": f"Tafelrunde {__version__}",
        "LANGUAGE": "German",
        "ROOMS": str(len(app.rooms)),
    } | ({"CONTACT": contact} if (contact := app.config.current.contact) else {})
