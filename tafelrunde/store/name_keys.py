"""The spelling in which names are compared and looked up."""

import unicodedata

from tafelrunde.game import fold


def name_key(name: str) -> str:
    """The key by which names are compared: Jürgen and JUERGEN share one, as do René and Rene."""
    folded = fold(name)
    if folded.isascii():
        return folded
    return "".join(c for c in unicodedata.normalize("NFD", folded) if not unicodedata.combining(c))
