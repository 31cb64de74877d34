"""Spans of time in German."""

import math
import time
from itertools import pairwise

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


def in_seconds(seconds: float) -> str:
    """Word a span in seconds, which clients trigger on in the idle warning, up to an hour."""
    if seconds >= _HOUR:
        return span(seconds)
    return counted(math.ceil(round(seconds, 3)), "Sekunde", "Sekunden")


def duration(seconds: float) -> str:
    """Word a span in minutes if they are whole, and otherwise like `in_seconds`."""
    return in_seconds(seconds) if seconds % 60 else counted(int(seconds // 60), "Minute", "Minuten")


def moment(unix_time: float) -> str:
    return time.strftime("%d.%m. um %H:%M Uhr", time.localtime(unix_time))
