"""Reading a date as a player types it: 'freitag 19:30', '3.1. 20 uhr' or 'morgen um 18 uhr'."""

import re
from datetime import date, datetime, time, timedelta

from tafelrunde.game import fold

_WEEKDAYS = ("montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag")
_WEEKDAY_NUMBERS = {
    **{word: number for number, name in enumerate(_WEEKDAYS) for word in (name, name[:2])},
    "sonnabend": 5,
}
_DAYS_AHEAD = {"heute": 0, "morgen": 1, "uebermorgen": 2}
_MONTHS = "januar februar maerz april mai juni juli august september oktober november dezember"
_PADDING = re.compile(r"\b(?:am|um|den|ab|naechsten|kommenden)\b|,|uhr\b")
_TYPED = re.compile(
    r"(?:(?P<word>[a-z]+)\.? )?"
    r"(?:(?P<day>[0-9]{1,2})\. ?(?:(?P<month>[0-9]{1,2})\.?|(?P<name>[a-z]+))"
    r"(?: ?(?P<year>[0-9]{4})|(?<=\.)(?P<short_year>[0-9]{2}))? )?"
    r"(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?"
)
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9].*")
_DAY_ALONE = re.compile(r"[0-9]{1,2}\.(?:0[1-9]|1[0-2])")


def read_date(text: str, now: datetime) -> datetime | None:
    """The moment that the text names, in the time zone of `now`, or None if it names none.

    Where that is left open, it is the next such moment. One that is spelled out may be past.
    """
    try:
        if _ISO.fullmatch(text):
            found = datetime.fromisoformat(text)
            return found if found.tzinfo else found.replace(tzinfo=now.tzinfo)
        if _DAY_ALONE.fullmatch(text):  # '14.02' may as well be a day as a time
            return None
        typed = _TYPED.fullmatch(" ".join(_PADDING.sub(" ", fold(text)).split()))
        if typed is None:
            return None
        clock = time(int(typed["hour"]), int(typed["minute"] or 0), tzinfo=now.tzinfo)
        moments = [datetime.combine(day, clock) for day in _days_meant(typed, now.date())]
    except ValueError:
        return None
    return next((moment for moment in moments if moment > now), next(iter(moments), None))


def _days_meant(typed: re.Match[str], today: date) -> list[date]:
    """The days that fit what was typed, the earliest first. Raises `ValueError`."""
    days = [today + timedelta(ahead) for ahead in range(8)]
    if typed["day"]:
        month = int(typed["month"] or _MONTHS.split().index(typed["name"]) + 1)
        day, year = (
            int(typed["day"]),
            typed["year"] or (typed["short_year"] and f"20{typed['short_year']}"),
        )
        is_over = (month, day) < (today.month, today.day)
        days = [date(int(year or today.year + is_over), month, day)]
    if (word := typed["word"]) in _DAYS_AHEAD:
        return [day for day in days if (day - today).days == _DAYS_AHEAD[word]]
    return [day for day in days if word is None or day.weekday() == _WEEKDAY_NUMBERS.get(word)]
