"""Players' names."""

import re
import unicodedata

from tafelrunde.game import fold
from tafelrunde.house.refusals import Code, Refused

# Latin letters only: other scripts have look-alikes with which to pose as someone else.
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿ"
_NAME = re.compile(f"[{_LETTER}][{_LETTER}0-9]{{2,15}}")
_RESERVED = ("spielleitung", "durchsage", "wuerfelt")
"""These would pass for the operator, or for a roll."""


def name_key(name: str) -> str:
    """What makes two names one: Jürgen and JUERGEN share a key, and so do René and Rene."""
    folded = fold(name)
    if folded.isascii():
        return folded
    return "".join(c for c in unicodedata.normalize("NFD", folded) if not unicodedata.combining(c))


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Refused(
            Code.BAD_NAME,
            "Ein Name hat 3 bis 16 Buchstaben oder Ziffern und beginnt mit einem Buchstaben.",
        )
    if name_key(name) in _RESERVED:
        raise Refused(Code.BAD_NAME, "Dieses Wort ist für den Server reserviert.")
