"""The log's way to standard error, on which the server never waits."""

import logging
import os
import queue
import threading
from contextlib import suppress

from tafelrunde.game.style import printable

MOST_WAITING = 10_000
_SECONDS_TO_FINISH = 1.0


class LogWriter(logging.Handler):
    """Writes log entries on a thread. While their reader stalls they wait, then are dropped.

    Not a `QueueListener`, which waits for its thread at the exit and counts no losses.
    """

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        self.dropped = 0
        self._reported = 0
        self._descriptor = descriptor
        self._waiting: queue.Queue[str | None] = queue.Queue(MOST_WAITING)
        self._thread = threading.Thread(target=self._write_all, name="log", daemon=True)
        self._thread.start()

    @property
    def is_dropping(self) -> bool:
        return self.dropped > self._reported

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self.add(self.format(record))
        except Exception:
            self.handleError(record)

    def add(self, entry: str) -> None:
        try:
            self._waiting.put_nowait(entry)
        except queue.Full:
            self._count_loss()

    def finish(self) -> None:
        """Give the waiting entries a moment to be read."""
        with suppress(queue.Full):
            self._waiting.put(None, timeout=_SECONDS_TO_FINISH)
            self._thread.join(_SECONDS_TO_FINISH)

    def _write_all(self) -> None:
        while (entry := self._waiting.get()) is not None:
            if not self._write(entry):
                self._count_loss()
            elif self._waiting.empty():
                self._report_losses()
        self._report_losses()

    def _count_loss(self) -> None:
        assert self.lock is not None
        with self.lock:
            self.dropped += 1

    def _report_losses(self) -> None:
        dropped = self.dropped
        if lost := dropped - self._reported:
            message = f"dropped {lost} log lines, since nothing was reading the log"
            record = logging.makeLogRecord({"levelname": "WARNING", "msg": message})
            if self._write(self.format(record)):
                self._reported = dropped

    def _write(self, entry: str) -> bool:
        # Further lines are set off, so that no text in an entry can pass for an entry of its own.
        lines = (line if line.isprintable() else printable(line) for line in entry.split("\n"))
        data = ("\n  | ".join(lines) + "\n").encode()
        try:
            while data:  # not through sys.stderr, whose lock Python needs in order to exit
                data = data[os.write(self._descriptor, data) :]
        except OSError:
            return False
        return True
