"""Spans of time in German."""

import math
import time
from itertools import pairwise

from tafelrunde.game import counted

_UNITS = (
    (86400, "Tag", "Tage"),
    (3600, "Stunde", "Stunden"),
    (60, "Minute", "Minuten"),
    (1, "Sekunde", "Sekunden"),
)


def span(seconds: float) -> str:
    """In its largest unit, and the next if that matters: '2 Tage und 5 Stunden'."""
    left = max(0, math.ceil(round(seconds, 1)))
    for (size, *words), (smaller, *smaller_words) in pairwise(_UNITS):
        if left >= size:
            count, rest = divmod(round(left / smaller), size // smaller)
            more = f" und {counted(rest, *smaller_words)}" if rest else ""
            return counted(count, *words) + more
    return counted(left, "Sekunde", "Sekunden")


def moment(unix_time: float) -> str:
    return time.strftime("%d.%m. um %H:%M Uhr", time.localtime(unix_time))
