"""Players' names."""

import re
import string

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.store.name_keys import name_key

# Latin letters only: other scripts have look-alikes with which to pose as someone else.
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿ"
_NAME = re.compile(f"[{_LETTER}][{_LETTER}0-9]{{2,15}}")
_RESERVED = ("spielleitung", "durchsage", "wuerfelt")
"""Names that are refused, since they would pass for the operator or for a roll."""
_AUTHORITIES = "admin administrator moderator operator server spielleiter spielleitung durchsage"
KNIGHTS = ("Gawan", "Parzival", "Iwein", "Tristan", "Erec", "Keie", "Lanzelet", "Galahad")
"""What bots are called, after 'Bot-'. No player's name has a hyphen."""
UNREADABLE = "Ein Buchstabe ist nicht lesbar angekommen; schreib Umlaute als ae, oe und ue."
_LOOKALIKES = str.maketrans("l10", "iio")


def check_name(name: str) -> None:
    if "\N{REPLACEMENT CHARACTER}" in name:
        raise Refused(Code.BAD_NAME, UNREADABLE)
    if not _NAME.fullmatch(name):
        raise Refused(
            Code.BAD_NAME,
            "Ein Name hat 3 bis 16 Buchstaben oder Ziffern und beginnt mit einem Buchstaben.",
        )
    if name_key(name) in _RESERVED:
        raise Refused(Code.BAD_NAME, "Dieses Wort ist für den Server reserviert.")


def check_not_misleading(name: str) -> None:
    """Refuse a new name that passes for an operator's or a bot's. Older accounts keep theirs."""
    if {_shape(name), _shape(name.rstrip(string.digits))} & _MISLEADING:
        raise Refused(
            Code.BAD_NAME, "Dieser Name ließe sich mit der Spielleitung oder einem Bot verwechseln."
        )


def _shape(name: str) -> str:
    """A key that names share if they look alike: I, l and 1, O and 0, and 'rn' and m."""
    return name_key(name).translate(_LOOKALIKES).replace("rn", "m")


_MISLEADING = {_shape(name) for name in (*_AUTHORITIES.split(), *(f"Bot{k}" for k in KNIGHTS))}
