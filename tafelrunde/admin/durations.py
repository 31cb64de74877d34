"""Moments and spans of time as operators type and read them."""

import re
from datetime import UTC, datetime

from tafelrunde.admin.protocol import Failure

_UNITS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(r"([0-9]{1,6})([wdhms])")
_LONGEST = 100 * 365 * _UNITS["d"]


def parse_duration(word: str) -> int:
    """The seconds in '30m' or '1h30m'."""
    if not word or _PART.sub("", word):
        raise Failure(f"{word!r} is not a duration like 90s, 30m, 2h or 7d")
    seconds = sum(int(count) * _UNITS[unit] for count, unit in _PART.findall(word))
    if not 0 < seconds <= _LONGEST:
        raise Failure("a duration lies between one second and 100 years")
    return seconds


def format_duration(seconds: float) -> str:
    """A span of time in its two largest units: '2h 5m'."""
    left = round(seconds)
    parts: list[str] = []
    for unit in "dhms":
        count, left = divmod(left, _UNITS[unit])
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0s"


def timestamp(unix_time: float) -> str:
    """A moment in UTC, as in '2027-01-15T20:14:09Z'."""
    return f"{datetime.fromtimestamp(unix_time, UTC):%Y-%m-%dT%H:%M:%SZ}"
