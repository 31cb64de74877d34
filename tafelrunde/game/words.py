"""Reading and writing German words."""

import difflib
from collections.abc import Iterable, Sequence

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MAX_DIGITS = 12


def fold(text: str) -> str:
    """The spelling in which words are compared: Jürgen, JUERGEN and juergen fold alike."""
    folded = text.casefold()
    return folded if folded.isascii() else folded.translate(_UMLAUTS)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that a typo most likely meant, or None if none is close enough to trust."""
    for guess in difflib.get_close_matches(word, list(known), n=5, cutoff=0.7):
        looks_alike = guess[0] == word[0] and abs(len(guess) - len(word)) <= 1
        if looks_alike or difflib.SequenceMatcher(None, guess, word).ratio() >= 0.8:
            return guess
    return None


def number(word: str) -> int | None:
    """The whole number that a player typed, or None if the word is anything else."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= _MAX_DIGITS else None


def listing(items: Sequence[str], last: str = "und") -> str:
    """The items as a list in a sentence: 'a, b und c'."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, one: str, many: str) -> str:
    """A number with its noun in the singular or the plural: '1 Punkt', '3 Punkte'."""
    return f"{count} {one if count == 1 else many}"
