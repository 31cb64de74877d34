"""Dates and spans of time in German."""

import math
from datetime import datetime
from itertools import pairwise
from typing import Literal
from zoneinfo import ZoneInfo

from tafelrunde.game import counted

_HOUR = 3600
_UNITS = (
    (86400, "Tag", "Tage"),
    (_HOUR, "Stunde", "Stunden"),
    (60, "Minute", "Minuten"),
    (1, "Sekunde", "Sekunden"),
)


def span(seconds: float) -> str:
    """Word a span in its largest unit, and the next if that matters: '2 Tage und 5 Stunden'."""
    left = max(0, math.ceil(round(seconds, 1)))
    for (size, *words), (smaller, *smaller_words) in pairwise(_UNITS):
        if left >= size:
            count, rest = divmod(round(left / smaller), size // smaller)
            more = f" und {counted(rest, *smaller_words)}" if rest else ""
            return counted(count, *words) + more
    return counted(left, "Sekunde", "Sekunden")


def ago(seconds: float) -> str:
    """Word how long ago something was, in one unit: 'vor 3 Tagen'."""
    for size, one, many in _UNITS[:-1]:
        if seconds >= size:
            return f"vor {counted(int(seconds // size), one, many.removesuffix('n') + 'n')}"
    return "gerade eben"


def in_seconds(seconds: float) -> str:
    """Word a span in seconds, which clients trigger on in the idle warning, up to an hour."""
    if seconds >= _HOUR:
        return span(seconds)
    return counted(math.ceil(round(seconds, 3)), "Sekunde", "Sekunden")


def duration(seconds: float) -> str:
    """Word a span in minutes if they are whole, and otherwise like `in_seconds`."""
    return in_seconds(seconds) if seconds % 60 else counted(int(seconds // 60), "Minute", "Minuten")


def wall_time(unix_time: float, timezone: str) -> datetime:
    """The time by the players' clocks, whatever the machine's own time zone."""
    return datetime.fromtimestamp(unix_time, ZoneInfo(timezone))


def moment(unix_time: float, timezone: str) -> str:
    return f"{wall_time(unix_time, timezone):%d.%m. um %H:%M} Uhr"


def day(unix_time: float, timezone: str) -> str:
    return f"{wall_time(unix_time, timezone):%d.%m.%Y}"


LastSeen = Literal["hour", "day", "week", "month", "longer"]

_LAST_SEEN: dict[LastSeen, tuple[float, str]] = {
    "hour": (_HOUR, "vor weniger als einer Stunde"),
    "day": (24 * _HOUR, "vor einigen Stunden"),
    "week": (7 * 24 * _HOUR, "vor wenigen Tagen"),
    "month": (30 * 24 * _HOUR, "vor über einer Woche"),
    "longer": (math.inf, "vor über einem Monat"),
}


def roughly(seconds_ago: float) -> LastSeen:
    """The span within which a visit lies. It is coarse, so that it shows nobody's daily habits."""
    return next(span for span, (most, _) in _LAST_SEEN.items() if seconds_ago < most)


def last_seen_words(span: LastSeen) -> str:
    return _LAST_SEEN[span][1]
