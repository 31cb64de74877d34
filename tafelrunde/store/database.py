"""Group commits and reads, both off the event loop."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec

from tafelrunde.store import unfinished
from tafelrunde.store.folder import DataFolder
from tafelrunde.store.opening import read_only

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[[Connection], Any]

ENTRIES_BETWEEN_TRIMS = 500
_GATHER_SECONDS_PER_WRITER = 0.001
_PATIENCE_MILLISECONDS = 100
"""How long the first try at emptying the log waits for readers. All commits wait behind it."""


class StoreError(Exception):
    """The database did not do what was asked, and nothing of it took effect."""


class ChangeFailed(StoreError):
    """One change is at fault and not the disk, so no outage begins and trying again is no use."""


class _Batch(msgspec.Struct):
    """Writes that share one transaction and one sync."""

    entries: list[unfinished.JournalEntry] = []
    entry_waiters: list[asyncio.Future[None]] = []
    changes: list[Change] = []
    change_waiters: list[asyncio.Future[Any]] = []

    def __len__(self) -> int:
        return len(self.entries) + len(self.changes)


class Database:
    """Runs queries and commits on threads. While one batch is being synced, the next one gathers.

    A batch is bounded, because each session and each table waits for its write before the next.
    """

    def __init__(
        self, folder: DataFolder, executor: Executor | None = None, gather_seconds: float = 0
    ) -> None:
        """The more writers are about, the further apart commits begin, up to `gather_seconds`."""
        self.folder = folder
        self._gather_seconds = gather_seconds
        self._sent_at = 0.0
        self._last_size = 0
        self._appended = 0
        self.commits = 0
        self.failed_commits = 0
        self.commit_seconds = 0.0
        self._committing = False
        self.has_traces = False
        """Whether a reader has kept `wipe_traces` from its work, so that it must be repeated."""
        self.writer = folder.connect()
        self._reader = folder.connect()
        self._write_executor = executor or ThreadPoolExecutor(1, "store-write")
        self._read_executor = executor or ThreadPoolExecutor(1, "store-read")
        self._scan_executor = executor
        self._loop = asyncio.get_running_loop()
        self._gathering = _Batch()
        self._idle = asyncio.Event()
        self._idle.set()
        self.on_failure: Callable[[Exception], None] = lambda error: None
        """Called when a commit has failed, before its writers hear of it."""

    @property
    def waiting_seconds(self) -> float:
        """For how long the commit in hand has been under way."""
        return self._loop.time() - self._sent_at if self._committing else 0

    def append(self, entry: unfinished.JournalEntry) -> "asyncio.Future[None]":
        """Add an action to the journal. Done once it would survive a power cut."""
        waiter = self._waiter()
        self._gathering.entries.append(entry)
        self._gathering.entry_waiters.append(waiter)
        self._appended += 1
        if self._appended % ENTRIES_BETWEEN_TRIMS == 0:
            self.write_behind(unfinished.trim_journal)
        return waiter

    def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> "asyncio.Future[T]":
        """Make a change, whole or not at all. Done once it would survive a power cut."""
        waiter = self._waiter()
        self._gathering.changes.append(lambda connection: change(connection, *args, **kwargs))
        self._gathering.change_waiters.append(waiter)
        return waiter

    def write_behind(
        self, change: Callable[Concatenate[Connection, P], Any], *args: P.args, **kwargs: P.kwargs
    ) -> "asyncio.Future[Any]":
        """Make a change that nobody is told of, and whose loss would do no harm."""
        written = self.write(change, *args, **kwargs)
        written.add_done_callback(asyncio.Future.exception)
        return written

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        job = partial(query, self._reader, *args, **kwargs)
        try:
            return await self._loop.run_in_executor(self._read_executor, job)
        except sqlite3.Error as error:
            log.error("a read failed: %s", error)
            raise StoreError(f"{self.folder.database} cannot be read: {error}") from error
        except msgspec.DecodeError as error:
            cause = f"{self.folder.database} is damaged ({error}); restore a backup"
            raise StoreError(cause) from error

    async def scan(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A read that may take seconds. It gets its own thread, so that logins need not wait."""

        def job() -> T:
            with closing(read_only(self.folder.database)) as connection:
                return query(connection, *args, **kwargs)

        try:
            return await self._loop.run_in_executor(self._scan_executor, job)
        except sqlite3.Error as error:
            raise StoreError(f"{self.folder.database} cannot be read: {error}") from error

    async def wipe_traces(self) -> None:
        """Leave no copy of what has been deleted in the write-ahead log."""
        patience, self.has_traces = 0 if self.has_traces else _PATIENCE_MILLISECONDS, True
        if await self._loop.run_in_executor(self._write_executor, self._empty_log, patience):
            self.has_traces = False
            await self.probe()  # after a power cut, an empty log could pass for a lost one

    async def probe(self) -> None:
        """Raise `StoreError` unless writing works."""
        await self.write(_write_probe)

    async def settled(self) -> None:
        """Wait until no write is on its way."""
        await self._idle.wait()

    async def close(self) -> None:
        await self.settled()
        self._write_executor.shutdown()
        self._read_executor.shutdown()
        self._reader.close()
        self.writer.close()

    def _empty_log(self, patience_milliseconds: int) -> bool:
        """Wipe the old pages that the write-ahead log still holds. False if a backup is reading.

        The writer does it. In some versions of SQLite, a checkpoint from a second connection that
        meets a commit can lose that commit (the "WAL-reset bug").
        """
        (usual,) = self.writer.execute("PRAGMA busy_timeout").fetchone()
        self.writer.execute(f"PRAGMA busy_timeout = {patience_milliseconds}")
        is_busy = True
        with suppress(sqlite3.Error):
            ((is_busy, _, _),) = self.writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        self.writer.execute(f"PRAGMA busy_timeout = {usual}")
        return not is_busy

    def _waiter(self) -> "asyncio.Future[Any]":
        if self._idle.is_set():
            self._idle.clear()
            self._plan_batch()
        return self._loop.create_future()

    def _plan_batch(self) -> None:
        others = self._last_size + len(self._gathering) - 1
        gap = min(self._gather_seconds, others * _GATHER_SECONDS_PER_WRITER)
        if (wait := self._sent_at + gap - self._loop.time()) > 0:
            self._loop.call_later(wait, self._send_batch)
        else:
            self._loop.call_soon(self._send_batch)

    def _send_batch(self) -> None:
        batch, self._gathering = self._gathering, _Batch()
        self._sent_at, self._last_size = self._loop.time(), len(batch)
        # Asked here, since the writer's thread would queue for the interpreter lock once more.
        if fault := self.folder.files.fault():
            self._batch_done(batch, StoreError(fault), 0)
            return
        self._committing = True
        # Not run_in_executor, whose chained futures cost half as much as the commit itself.
        self._write_executor.submit(self._commit_and_report, batch)

    def _commit_and_report(self, batch: _Batch) -> None:
        began = time.perf_counter()
        try:
            result: list[Any] | Exception = self._commit(batch)
        except Exception as error:
            result = error.with_traceback(None)  # which would tie the batch into a cycle
        self._loop.call_soon_threadsafe(
            self._batch_done, batch, result, time.perf_counter() - began
        )

    def _batch_done(self, batch: _Batch, result: list[Any] | Exception, seconds: float) -> None:
        self._committing = False
        self.commit_seconds += seconds
        waiters = batch.entry_waiters + batch.change_waiters
        if isinstance(result, Exception):
            self.failed_commits += 1
            self.on_failure(result)
            outcomes: list[Any] = [StoreError(str(result)) for _ in waiters]
        else:
            self.commits += 1
            outcomes = [None] * len(batch.entries) + result
        for waiter, outcome in zip(waiters, outcomes, strict=True):
            if waiter.cancelled():
                continue
            if isinstance(outcome, Exception):
                waiter.set_exception(outcome)
            else:
                waiter.set_result(outcome)
        if self._gathering:
            self._plan_batch()
        else:
            self._idle.set()

    def _commit(self, batch: _Batch) -> list[Any]:
        if not batch.changes and len(batch.entries) <= unfinished.ROWS_AT_ONCE:
            unfinished.append(self.writer, batch.entries)  # one statement is its own transaction
            return []
        self.writer.execute("BEGIN IMMEDIATE")
        try:
            unfinished.append(self.writer, batch.entries)
            outcomes = [self._apply(change) for change in batch.changes]
            self.writer.execute("COMMIT")
        finally:
            if self.writer.in_transaction:
                self.writer.execute("ROLLBACK")
        return outcomes

    def _apply(self, change: Change) -> Any:
        """A fault of the disk fails the batch; a fault of one change fails that change alone."""
        self.writer.execute("SAVEPOINT change")
        try:
            return change(self.writer)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            log.exception("a change could not be stored")
            self.writer.execute("ROLLBACK TO change")
            return ChangeFailed(str(error))


def together(connection: Connection, *changes: Change) -> None:
    """Several changes as one."""
    for change in changes:
        change(connection)


def _write_probe(connection: Connection) -> None:
    # Larger than any real change, so that play does not resume on the last free page.
    connection.execute("INSERT OR REPLACE INTO probe VALUES (1, randomblob(65536))")
