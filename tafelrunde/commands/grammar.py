"""The little German that the interpreter knows: verb endings, filler words and punctuation."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from tafelrunde.game import fold

T = TypeVar("T")

PUNCTUATION = ".,;:!?/\"'`()[]<>„“”»«"
# Not 'ein' or 'eine', which may mean 'an' or a count, nor any word that could reverse a wish.
_FILLERS = """
    der die das den dem des mein meine meinen meinem meiner
    als am an auf bei beim fuer im in ins mit nach ueber um vom von zu zum zur
    und bitte mal noch jetzt doch mir mich dir dich ist da hier gern gerne danke klar
"""
FILLERS = frozenset(_FILLERS.split())

_PARTICLES = ("auf", "aus", "ein", "mit", "zu")
_ENDING = re.compile(r"(?:en|e|(?<=e[lr])n)$")
_WEAK_E = re.compile(r"(?<=[^aeiou])e(?=[lr]$)")
_GLUED = re.compile(r"([a-z]+)([0-9]+)")
_SHORTEST_VERB = 3
_MOST_LEADING_FILLERS = 3


def stem(word: str) -> str:
    """What the forms of a folded word share: wuerfel, wuerfle and wuerfeln give 'wuerfl'."""
    return _WEAK_E.sub("", _ENDING.sub("", word))


def bare(word: str) -> str:
    return word.strip(PUNCTUATION)


def split_list(text: str) -> list[str]:
    """The words of a text, without their punctuation."""
    return [word for word in map(bare, text.replace(",", " ").split()) if word]


def tidy(text: str, fillers: Collection[str] = FILLERS) -> str:
    """The text without punctuation and filler words."""
    return " ".join(word for word in split_list(text) if fold(word) not in fillers)


def without_leading_fillers(text: str) -> Iterator[str]:
    """The text, and then what is left after each filler at its start, since a name may be one."""
    for _ in range(_MOST_LEADING_FILLERS + 1):
        yield text
        first, _, rest = text.partition(" ")
        if fold(first) not in FILLERS or not (text := rest.lstrip()):
            return


def readings(word: str, text: str) -> Iterator[tuple[str, str]]:
    """The ways to part a line into a folded command word and the rest, the plainest first."""
    word = bare(word)
    if word == "bitte":
        first, _, text = text.partition(" ")
        word, text = bare(fold(first)), text.lstrip()
    yield word, text
    if glued := _GLUED.fullmatch(word):  # 'z1'
        yield glued[1], f"{glued[2]} {text}".rstrip()
    rest, _, last = text.rpartition(" ")
    if (particle := bare(fold(last))) in _PARTICLES:  # 'steige aus'
        yield particle + word, rest.rstrip()


class Inflections(Generic[T]):
    """Finds what a word names in any of its forms: imperative, with or without -e, infinitive."""

    def __init__(self, by_word: Mapping[str, T], whole_words: Iterable[str]) -> None:
        self._by_word = by_word
        self._by_stem: dict[str, str] = {}
        for word in whole_words:
            self.add(word)

    def add(self, word: str) -> None:
        if len(word) >= _SHORTEST_VERB:
            self._by_stem.setdefault(stem(word), word)

    def get(self, word: str) -> T | None:
        return self._by_word.get(word) or self._by_word.get(self._by_stem.get(stem(word), ""))
