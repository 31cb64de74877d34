"""Marking the parts of a text that say what to type, so that each reader can have them or not.

The marks are control characters. Like colour codes they are safe, since no input can hold one.
"""

import re

MARK = "\x02"
_HINT = re.compile("\x02(.*?)\x03(.*?)\x04", re.DOTALL)


def hint(text: str, otherwise: str = "") -> str:
    """Mark text that says what to type. Readers without hints get `otherwise` in its place.

    A line that this leaves empty is dropped.
    """
    return f"\x02{worded(text, True)}\x03{worded(otherwise, False)}\x04"


def hinted(fact: str, advice: str) -> str:
    """Join a sentence and its hint. A hint that begins with ';' or ',' replaces the full stop."""
    if advice.startswith((";", ",")):
        return fact.removesuffix(".") + hint(advice, ".")
    return fact + hint(f" {advice}")


def worded(text: str, hints: bool) -> str:
    """The text without marks, as a reader with or without hints gets it."""
    return _HINT.sub(r"\1" if hints else r"\2", text) if MARK in text else text
