"""Whether anything is wrong with the server, for the console and the metrics port."""

import os
import shutil
from dataclasses import dataclass

from tafelrunde.admin.automatic_backups import SPARE_BYTES, AutomaticBackups
from tafelrunde.admin.backups import BackupWriter
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.logwriter import LogWriter
from tafelrunde.house.runtime.outage import Outage
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.store.database import Database

_LONGEST_COMMIT_SECONDS = 10
_WORKER_PROBLEMS = {
    "stalled": "the bots' worker process does not answer",
    "down": "the bots' worker process is down",
}


@dataclass(eq=False)
class Health:
    """Finds what needs the operator. Each answer is cheap, and reads nothing from the database."""

    _database: Database
    _outage: Outage
    _bots: BotPool
    _backups: BackupWriter
    _automatic: AutomaticBackups
    _log_writer: LogWriter | None
    _clock: Clock

    def problems(self) -> list[str]:
        """One line for each thing that needs the operator."""
        free, log_writer = self.free_disk_bytes(), self._log_writer
        found = (
            self.saving_problem(),
            self._backups.damage,
            self._automatic.failure,
            free is not None and free < SPARE_BYTES and f"the disk has only {free >> 20} MiB free",
            _WORKER_PROBLEMS.get(self._bots.state),
            _descriptor_problem(),
            log_writer and log_writer.is_dropping and "nothing reads the log, so lines are dropped",
        )
        return [problem for problem in found if isinstance(problem, str)]

    def saving_problem(self) -> str | None:
        if cause := self._database.folder.files.fault() or self._outage.cause:
            return f"saving fails, so play is paused: {cause}"
        if (seconds := self._database.waiting_seconds) > _LONGEST_COMMIT_SECONDS:
            return f"saving hangs: a commit has waited for {seconds:.0f} seconds"
        return None

    def free_disk_bytes(self) -> int | None:
        try:
            return shutil.disk_usage(self._database.folder.path).free
        except OSError:  # the folder is gone, which is a saving problem
            return None

    def backup_age_seconds(self) -> int | None:
        """The age of the latest automatic backup, or of a later one by hand since the start."""
        times = [at for at in (self._automatic.newest, self._backups.written_at) if at is not None]
        return round(self._clock.unix_time() - max(times)) if times else None

    def dropped_log_lines(self) -> int:
        return self._log_writer.dropped if self._log_writer else 0


def _descriptor_problem() -> str | None:
    try:
        for end in os.pipe():
            os.close(end)
    except OSError:
        return "the server is out of file descriptors, so it refuses new connections"
    return None
