"""From the bytes of one typed line to text that is safe to show to anyone."""

import re
import unicodedata

_MOST_MARKS = 8
"""Accents on one letter. No script needs more, and normalising a pile of them is slow."""

_ERASE = "\x08\x7f"
_UNUSUAL = re.compile(r"[^\x20-\x7e\xa1-\xac\xae-\xff]")
# A terminal that erases by the byte leaves the first half of an umlaut behind.
_HALF_UMLAUT = re.compile(rb"\xc3(?![\x80-\xbf])[\x08\x7f]?")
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
_HIDDEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Fillers and selectors, which show nothing although they are letters or marks. U+FE0F stays: it
# asks for the emoji form of a symbol.
_HIDDEN = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u3164\uffa0"
    + "".join(map(chr, [*range(0xFE00, 0xFE0F), *range(0xE0100, 0xE01F0)]))
)


def decode(raw: bytes) -> tuple[str, bool]:
    """The clean text, and whether it shows that the client sends UTF-8."""
    try:
        text = clean(raw.decode())
    except UnicodeDecodeError:
        try:
            return clean(_HALF_UMLAUT.sub(b"", raw).decode()), False
        except UnicodeDecodeError:
            return clean(raw.decode("latin-1")), False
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
        elif category in _HIDDEN_CATEGORIES or char in _HIDDEN:
            continue
        elif category != "Mn" or not kept:
            kept.append(char)
        elif len(kept[-1]) <= _MOST_MARKS:
            kept[-1] += char
    return unicodedata.normalize("NFC", "".join(kept))
