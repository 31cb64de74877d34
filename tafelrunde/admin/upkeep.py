"""Reloading, examining, backing up and shutting down."""

from pathlib import Path

from tafelrunde.admin.arguments import for_players
from tafelrunde.admin.backups import BackupWriter
from tafelrunde.admin.countdown import Countdown
from tafelrunde.admin.durations import format_duration, parse_duration
from tafelrunde.admin.health import Health
from tafelrunde.admin.protocol import Failure, Reply
from tafelrunde.admin.reloader import Reloader

_LONGEST_COUNTDOWN = 7 * 86400


async def reload(*, reloader: Reloader) -> Reply:
    held = await reloader.reload()
    note = f" These keep their old value until a restart: {', '.join(held)}." if held else ""
    return Reply(f"Reloaded.{note}", {"needs_restart": held})


async def health(*, health: Health) -> Reply:
    """List the problems in a reply, since a `Failure` has no data. The console fails on them."""
    problems = health.problems()
    data = {"healthy": not problems, "problems": problems}
    return Reply("; ".join(problems) or "All is well.", data)


async def check(*, backups: BackupWriter) -> Reply:
    await backups.check()
    return Reply("The database is sound.", {})


async def backup(file: str, *, with_force: bool = False, backups: BackupWriter) -> Reply:
    if "\0" in file or not Path(file).is_absolute():
        raise Failure(f"{file!r} is not an absolute path")
    size = await backups.write(Path(file), with_force)
    return Reply(f"Wrote {file} ({size:,} bytes).", {"file": file, "bytes": size})


async def shutdown(when: str = "0", reason: str = "", *, countdown: Countdown) -> Reply:
    if when == "cancel":
        if countdown.seconds_left is None:
            raise Failure("no shutdown is planned")
        countdown.cancel()
        return Reply("The shutdown is cancelled.", {"shutdown_in_seconds": None})
    seconds = _seconds(when)
    countdown.begin(seconds, for_players(reason))
    text = f"Shutting down in {format_duration(seconds)}; 'shutdown cancel' calls it off."
    return Reply(text if seconds else "Shutting down.", {"shutdown_in_seconds": seconds})


def _seconds(word: str) -> int:
    bare = word.isascii() and word.isdigit() and len(word) < 10
    seconds = int(word) if bare else parse_duration(word)
    if seconds > _LONGEST_COUNTDOWN:
        raise Failure(f"a countdown lasts at most {format_duration(_LONGEST_COUNTDOWN)}")
    return seconds
