"""Spell text with the characters that an ASCII or Latin-1 terminal has."""

import re
import unicodedata
from functools import lru_cache

from tafelrunde.output.message import Charset

# Latin-1 has a y with diaeresis, but its byte 255 is telnet's escape.
_MISSING = {"ascii": re.compile(r"[^\x00-\x7f]"), "latin-1": re.compile(r"[^\x00-\x7f\xa0-\xfe]")}
_JOINED_EMOJI = re.compile(r"[\ufe0f\U0001f3fb-\U0001f3ff]?\u200d.[\ufe0f\U0001f3fb-\U0001f3ff]?")
"""Matches the later parts of a joined emoji, so that the whole becomes one `?`."""
_GAP = re.compile(r"( (?:(?:\x1b\[[0-9;]*m)* )+)")

_LOOKALIKES = {
    '"': "\u201c\u201d\u201e\u201f\u2033«»",
    "'": "\u2018\u2019\u201a\u201b\u2032\u2039\u203a\u00b4\u02bc",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212─",
    "*": "•·★",
    "x": "\u00d7",
    "/": "\u2044÷",
    "|": "│¦",
    "!": "¡",
}
_SPELLINGS = {
    **{char: spelling for spelling, chars in _LOOKALIKES.items() for char in chars},
    **dict(zip("äöüßÄÖÜẞ", ("ae", "oe", "ue", "ss", "Ae", "Oe", "Ue", "SS"), strict=True)),
    **dict(zip("æÆœŒþÞ", ("ae", "Ae", "oe", "Oe", "th", "Th"), strict=True)),
    **dict(zip("øØłŁđĐðÐ\u0131", "oOlLdDdDi", strict=True)),
    **dict(zip("€©±→←≤≥", ("EUR", "(c)", "+/-", "->", "<-", "<=", ">="), strict=True)),
}


def transliterate(text: str, charset: Charset) -> str:
    """The text in the charset's own characters: Grüße becomes Gruesse, the unknown a `?`."""
    if charset == "utf-8" or text.isascii():
        return text
    if charset == "ascii":
        # These four are nearly all that German needs, and replace is far quicker than a pattern.
        text = text.replace("ü", "ue").replace("ä", "ae").replace("ö", "oe").replace("ß", "ss")
    if "\u200d" in text:
        text = _JOINED_EMOJI.sub("", text)
    return text if text.isascii() else _MISSING[charset].sub(_respell, text)


def transliterate_picture(picture: str, charset: Charset) -> str:
    """Like `transliterate`, but columns stay in place where a row has blanks to spare."""
    if charset == "utf-8" or picture.isascii():
        return picture
    return "\n".join([row if row.isascii() else _row(row, charset) for row in picture.split("\n")])


def _row(row: str, charset: Charset) -> str:
    parts = _GAP.split(row)
    added = 0
    for index, part in enumerate(parts):
        if index % 2 == 0:
            parts[index] = transliterate(part, charset)
        elif added > 0:
            parts[index] = part.replace(" ", "", min(added, part.count(" ") - 1))
        added += len(parts[index]) - len(part)
    return "".join(parts)


def _respell(match: re.Match[str]) -> str:
    char = match[0]
    spelling = _spelling(char)
    if char.isupper():
        before = match.string[max(match.start() - 1, 0) : match.start()]
        after = match.string[match.end() : match.end() + 1]
        if after.isupper() or (before.isupper() and not after.islower()):
            return spelling.upper()
    return spelling


@lru_cache(maxsize=1024)
def _spelling(char: str) -> str:
    if char in _SPELLINGS:
        return _SPELLINGS[char]
    parts = unicodedata.normalize("NFKD", char)
    bare = "".join(_SPELLINGS.get(p, p) for p in parts if unicodedata.category(p) != "Mn")
    return bare if bare.isascii() and bare.isprintable() else "?"
