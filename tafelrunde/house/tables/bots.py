"""Bots think in a worker process, so that no search holds up the loop or its interpreter lock."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import TypeVar

from tafelrunde.game import Level
from tafelrunde.play.edition import Edition

log = logging.getLogger(__name__)

T = TypeVar("T")


class BotPool:
    def __init__(self, executor: Executor | None = None) -> None:
        self._executor = executor

    async def choose(
        self, edition: Edition, level: Level, view: object, legal: Sequence[str], seed: bytes
    ) -> str:
        if len(legal) == 1:
            return legal[0]
        return await self._think(partial(_choose, edition, level, view, legal, seed))

    async def advise(
        self, edition: Edition, view: object, legal: Sequence[str], seed: bytes
    ) -> tuple[str, str]:
        """The strongest bot's line, and its reason."""
        return await self._think(partial(_advise, edition, view, legal, seed))

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)

    async def _think(self, job: Callable[[], T]) -> T:
        """A worker that is killed, or cannot be started, is no reason to stop a game."""
        try:
            return await self._hand_over(job)
        except BrokenExecutor:
            return await asyncio.get_running_loop().run_in_executor(None, job)

    def _hand_over(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        try:
            if self._executor is None:
                context = multiprocessing.get_context("spawn")
                with _signals_blocked():
                    self._executor = ProcessPoolExecutor(1, context, _become_worker)
            with _signals_blocked():
                return asyncio.get_running_loop().run_in_executor(self._executor, job)
        except (BrokenExecutor, OSError) as error:
            if self._executor is not None:
                log.warning("the bots' worker process is lost and will be replaced: %s", error)
                self._executor.shutdown(wait=False)
                self._executor = None
            raise BrokenExecutor from error


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Processes started in here stay deaf to the terminal: its signals are for the server."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _choose(edition: Edition, level: Level, view: object, legal: Sequence[str], seed: bytes) -> str:
    return edition.bot(level).choose(view, legal, Random(seed))


def _advise(edition: Edition, view: object, legal: Sequence[str], seed: bytes) -> tuple[str, str]:
    line = _choose(edition, "schwer", view, legal, seed)
    return line, edition.bot("schwer").reason(view, line)


def _become_worker() -> None:
    os.nice(10)
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
