"""Threads that let the loop go first, which matters when they share a busy core with it."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

LEFTOVERS = 19
"""The niceness of a thread that gets only the time that the loop leaves over."""
_A_TENTH = 10


def pool(workers: int | None, name: str, niceness: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(workers, name, initializer=_be_nice, initargs=(niceness,))


async def in_background(job: Callable[..., T], *args: object) -> T:
    """Run a long job on about a tenth of a busy core. A thread stays nice, so it gets its own."""
    threads = pool(1, "background", _A_TENTH)
    try:
        return await asyncio.get_running_loop().run_in_executor(threads, job, *args)
    finally:
        threads.shutdown(wait=False)


def _be_nice(niceness: int) -> None:
    if sys.platform == "linux":  # where a thread has a priority of its own
        with suppress(PermissionError):  # the whole server is nicer than that already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), niceness)
