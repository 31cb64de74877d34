"""The running server: its parts put together, from the start to a clean stop."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from tafelrunde import operations
from tafelrunde.admin.dispatch import Dispatcher
from tafelrunde.admin.reloader import Setup
from tafelrunde.app import App
from tafelrunde.config.loader import load_config, load_editions
from tafelrunde.game.yamlfile import BadFile
from tafelrunde.garbage import GarbageWatch
from tafelrunde.house.runtime.clock import SystemClock
from tafelrunde.net.adminsocket import AdminSocket
from tafelrunde.net.gateway import CannotListen, Endpoint, Gateway
from tafelrunde.net.limits import make_room_for
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.folder import CannotOpen, DataFolder

log = logging.getLogger(__name__)

_GATHER_SECONDS = 0.005
"""A commit costs as much CPU as an action, so a busy server lets them gather."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="default: ./config.yaml, if there"
    )
    parser.add_argument("--host", help="the address to listen on")
    parser.add_argument("--port", type=int, metavar="N", help="the port; 0 takes a free one")
    parser.add_argument("--data-dir", metavar="DIR", help="where accounts and games are kept")


def run(args: argparse.Namespace) -> int:
    def read() -> Setup:
        config = load_config(args.config, host=args.host, port=args.port, data_dir=args.data_dir)
        return config, load_editions(config, args.config)

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    try:
        with asyncio.Runner(loop_factory=_fastest_loop) as runner:
            runner.run(_serve(read))
    except (BadFile, CannotListen, CannotOpen, StoreError) as error:
        print(f"tafelrunde: {error}", file=sys.stderr)
        return 1
    return 0


def _fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _serve(read: Callable[[], Setup]) -> None:
    """Serve until a signal or an operator says stop. `read` is called again for each reload."""
    loop, stop, hung_up = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop.set)
    loop.add_signal_handler(signal.SIGHUP, hung_up.set)
    config, editions = read()
    gc.freeze()  # the modules stay, and no collection need look at them
    gc.disable()
    async with AsyncExitStack() as stack:
        folder = DataFolder(Path(config.data_dir))
        stack.callback(folder.close)
        database = Database(folder, gather_seconds=_GATHER_SECONDS)
        app = App(config, editions, database, SystemClock())
        gateway = Gateway(config, app.connect, lambda: _status(app))
        dispatcher = operations.console(app, read, gateway, stop.set)
        console = AdminSocket(folder.path, dispatcher.answer)
        stack.push_async_callback(gateway.close)
        stack.push_async_callback(app.close)
        stack.push_async_callback(console.close)
        stack.callback(gateway.stop_listening)
        await app.open()
        await console.start()
        endpoints = await gateway.start()
        make_room_for(config.limits.connections)
        stack.callback(asyncio.create_task(_reload_on(hung_up, dispatcher)).cancel)
        stack.callback(
            asyncio.create_task(GarbageWatch(lambda: len(app.sessions.all)).run()).cancel
        )
        _print_endpoints(endpoints)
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
        "CODEBASE": "Tafelrunde",
        "LANGUAGE": "German",
        "ROOMS": str(len(app.rooms)),
    }


def _print_endpoints(endpoints: list[Endpoint]) -> None:
    for endpoint in endpoints:
        host = f"[{endpoint.host}]" if ":" in endpoint.host else endpoint.host
        print(f"listening {endpoint.kind} {host}:{endpoint.port}")
    plain = endpoints[0]
    host = "localhost" if plain.host in ("127.0.0.1", "0.0.0.0", "::", "") else plain.host
    print(f"Connect with: telnet {host} {plain.port}", flush=True)
