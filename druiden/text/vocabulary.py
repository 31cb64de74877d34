"""Recognising what a typed word names."""

import re
from collections.abc import Iterable, Sequence

from druiden.rules.board import TURNS
from druiden.rules.components import CULTS, DECKS, FILLERS
from druiden.rules.kit import Kit
from druiden.rules.state import View, druid_of

_FIELD = re.compile(r"[a-c][0-9]+")
COUNTS = {"eine": "1", "einen": "1", "eins": "1", "zwei": "2"}
_SEPARATORS = re.compile(r"[\s,+'()\[\]-]+")
_DECK_WORDS = {
    "pflanzen": "pflanze",
    "sonnenzauber": "sonne",
    "sonnenkult": "sonne",
    "mondzauber": "mond",
    "mondkult": "mond",
}
RESULTS = {
    word: result
    for result, words in {
        "Pflanze": "pflanze pflanzenfeld",
        "Sonnenzauber": "sonne sonnenzauber sonnenfeld",
        "Mondzauber": "mond mondzauber mondfeld",
        "Geisterfeld": "geist geisterfeld",
        "Platz": "platz stern",
        "leer": "leer",
    }.items()
    for word in words.split()
}
"""The words for a group of targets, and how its title begins."""


def split(words: Sequence[str]) -> list[str]:
    """The words that carry meaning."""
    return [word for word in _SEPARATORS.split(" ".join(words)) if word and word not in FILLERS]


def completed(word: str, known: Iterable[str]) -> str | None:
    """The one known word that this is, or begins."""
    matches = {candidate for candidate in known if candidate.startswith(word)}
    return word if word in matches else matches.pop() if len(matches) == 1 else None


def is_field(word: str) -> bool:
    """Whether a word is written like a field, even if the ring is shorter."""
    return _FIELD.fullmatch(word) is not None


def deck(word: str) -> str | None:
    return _DECK_WORDS.get(word) or completed(word, DECKS)


def die(word: str) -> str | None:
    return word if word.isascii() and word.isdigit() else completed(word, TURNS)


def figure(kit: Kit, view: View, word: str) -> str | None:
    """The figure that a word names: by its id, its start, its sign, or 'druide' for one's own."""
    if word in ("d", "druide", "druiden") and view.seat is not None:
        return druid_of(view.seat)
    if any(piece.id == word for piece in view.figures):
        return word
    stem = word.rstrip("12345")
    return completed(stem, kit.ghosts) if len(stem) > 1 else None


def spell(kit: Kit, word: str) -> str | None:
    return completed(word, (card.id for card in kit.cards.values() if card.effect))


def card(kit: Kit, view: View, word: str, cult: str | None) -> list[str]:
    """The cards that a name, with or without its cult, may mean; those in the hand if any are."""
    for cards in (view.hand, kit.cards.values()):
        fitting = [card.id for card in cards if cult in (None, card.cult)]
        name = completed(word, (card.partition("-")[0] for card in fitting))
        if found := [card for card in dict.fromkeys(fitting) if card.partition("-")[0] == name]:
            return found
    return []


def card_phrases(words: Sequence[str]) -> list[tuple[str, str | None]]:
    """Pairs of a card's name and the cult that follows it, if one does."""
    phrases: list[tuple[str, str | None]] = []
    for word in words:
        if word in CULTS and phrases and phrases[-1][1] is None:
            phrases[-1] = phrases[-1][0], word
        else:
            phrases.append((word, None))
    return phrases
