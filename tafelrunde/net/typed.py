"""From the bytes of one typed line to text that is safe to show to anyone."""

import re
import unicodedata
from functools import lru_cache

from wcwidth import iter_graphemes

_MOST_MARKS = 8
"""Accents on one letter. No script needs more, and normalising a pile of them is slow."""
_MOST_JOINERS = 3
"""In one emoji. The longest ones, such as a family of four, have this many."""

_JOINER = "\u200d"
_EMOJI_MODIFIERS = "\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
_ERASE = "\x08\x7f"
_UNUSUAL = re.compile(r"[^\x20-\x7e\xa1-\xac\xae-\xff]")
# A terminal that erases by the byte leaves the first half of an umlaut behind.
_HALF_UMLAUT = re.compile(rb"\xc3(?![\x80-\xbf])[\x08\x7f]?")
# In Windows-1252, ß and a mark such as « happen to be the UTF-8 of a sign from U+07C0 to U+07FF.
_SURELY_UTF8 = re.compile(r"[^\x00-\x7f\u07c0-\u07ff\ufffd]")
_ESCAPE_SEQUENCE = re.compile(
    r"""
      \x1b\[\[[A-E]                                        # function keys of the Linux console
    | (?:\x1b+\[|\x9b) [0-?]*+ [ -/]*+ [@-~]?              # CSI: arrow keys, colours
    | \x1b[\]PX^_] [^\x07\x1b\x9c]*+ (?:\x07|\x1b\\|\x9c)  # strings, such as a window title
    | \x1b[NO][ -~]                                        # arrow keys in application mode
    | \x1b[!-/]*+[0-~]
    | \x1b+(?=\x1b)
    """,
    re.VERBOSE,
)
_HIDDEN_CATEGORIES = frozenset({"Cc", "Cf", "Zl", "Zp"})
# Fillers and selectors, which show nothing although they are letters or marks. U+FE0F stays: it
# asks for the emoji form of a symbol.
_HIDDEN = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u3164\uffa0"
    + "".join(map(chr, [*range(0xFE00, 0xFE0F), *range(0xE0100, 0xE01F0)]))
)


def decode(raw: bytes) -> tuple[str, bool]:
    """The clean text, and whether it shows that the client sends UTF-8.

    A line is UTF-8 unless more of its signs are broken than whole, and then it is Windows-1252.
    A broken sign is what a backspace left, and is dropped. A byte that Windows-1252 does not
    define is a letter of some other code page, and becomes U+FFFD.
    """
    try:
        text = clean(raw.decode())
    except UnicodeDecodeError:
        mended = _HALF_UMLAUT.sub(b"", raw)
        signs = mended.decode(errors="replace")
        if signs.count("\ufffd") > len(_SURELY_UTF8.findall(signs)):
            return clean(raw.decode("cp1252", "replace")), False
        text = clean(mended.decode(errors="surrogateescape"))
    return text, not text.isascii()


def clean(text: str) -> str:
    """Apply backspaces, drop escape sequences and all that is invisible, and compose to NFC."""
    # Most lines are printable ASCII, which is quicker to tell without the pattern.
    if (text.isascii() and text.isprintable()) or not _UNUSUAL.search(text):
        return text
    kept: list[str] = []  # each character together with its accents
    for char in _ESCAPE_SEQUENCE.sub("", text):
        category = unicodedata.category(char)
        if char in _ERASE:
            del kept[-1:]
        elif char == "\t" or category == "Zs":
            kept.append(" ")
        elif category == "Cs":
            kept.append("")  # a broken byte shows nothing, but a backspace after it is meant for it
        elif char == _JOINER and kept:
            kept[-1] = kept[-1].removesuffix(_JOINER) + char
        elif category in _HIDDEN_CATEGORIES or char in _HIDDEN:
            continue
        elif category != "Mn" or not kept:
            kept.append(char)
        elif len(kept[-1]) <= _MOST_MARKS:
            kept[-1] = kept[-1].removesuffix(_JOINER) + char
    return unicodedata.normalize("NFC", _without_stray_joiners("".join(kept)))


def _without_stray_joiners(text: str) -> str:
    """Keep U+200D where it makes one emoji of two. Anywhere else it only hides in the text."""
    result, *parts = text.split(_JOINER)
    joiners = 0  # in the emoji with which `result` ends
    for part in parts:
        before = result[-2:].rstrip(_EMOJI_MODIFIERS)[-1:]
        joins = joiners < _MOST_JOINERS and _is_emoji(before) and _is_emoji(part[:1])
        result += _JOINER + part if joins else part
        joiners = joiners + 1 if joins and not part[1:].strip(_EMOJI_MODIFIERS) else 0
    return result


@lru_cache(maxsize=256)
def _is_emoji(char: str) -> bool:
    """Whether it is an emoji: Unicode joins one to another emoji, but not to a letter."""
    after_emoji, after_letter = (list(iter_graphemes(first + _JOINER + char)) for first in "🎲a")
    return len(after_emoji) < len(after_letter)
