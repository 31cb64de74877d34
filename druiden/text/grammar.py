"""Naming players, figures, cards and dice, in the right case and number."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from druiden.rules.components import Cult, Deck, Face, Symbol
from druiden.rules.kit import Kit
from druiden.rules.state import Die, Figure, Votes, seat_of
from tafelrunde.game import Viewer, listing

Case = Literal[0, 1, 2]
NOMINATIVE: Case = 0
ACCUSATIVE: Case = 1
DATIVE: Case = 2

CULT: dict[Cult, str] = {"sonne": "Sonne", "mond": "Mond"}
CULT_NAME: dict[Cult, str] = {"sonne": "Sonnenkult", "mond": "Mondkult"}
DECK: dict[Deck, str] = {
    "pflanze": "Pflanzenstapel",
    "sonne": "Sonnenstapel",
    "mond": "Mondstapel",
}
FIELD: dict[Symbol, str] = {
    "plant": "Pflanzenfeld",
    "ghost": "Geisterfeld",
    "sun": "Sonnenfeld",
    "moon": "Mondfeld",
    "star": "Stern",
}

_DECK_CARDS: dict[Deck, tuple[str, str]] = {
    "pflanze": ("eine Pflanze", "Pflanzen"),
    "sonne": ("einen Sonnenzauber", "Sonnenzauber"),
    "mond": ("einen Mondzauber", "Mondzauber"),
}
_ARTICLES = {
    "der": ("der", "den", "dem"),
    "die": ("die", "die", "der"),
    "das": ("das", "das", "dem"),
}
_YOU = ("du", "dich", "dir")
_YOUR_DRUID = ("dein Druide", "deinen Druiden", "deinem Druiden")
_THE_DRUID = ("der Druide", "den Druiden", "dem Druiden")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def does(viewer: Viewer, seat: int, you: str, other: str) -> str:
    """The start of a sentence: 'Du ziehst' or 'Anna zieht'."""
    return f"Du {you}" if seat == viewer.seat else f"{viewer.name(seat)} {other}"


def player(viewer: Viewer, seat: int, case: Case) -> str:
    return _YOU[case] if seat == viewer.seat else viewer.name(seat)


@lru_cache(maxsize=1024)
def ghost(kit: Kit, name: str, case: Case) -> str:
    entry = kit.ghosts[name]
    return f"{_ARTICLES[entry.article][case]} {entry.name}" if entry.article else entry.name


def figure(kit: Kit, viewer: Viewer, name: str, case: Case, subject: int | None = None) -> str:
    """A figure within a sentence. The druid of the sentence's subject needs no owner."""
    if name in kit.ghosts:
        return ghost(kit, name, case)
    seat = seat_of(name)
    if seat == viewer.seat:
        return _YOUR_DRUID[case]
    return _THE_DRUID[case] if seat == subject else f"{_THE_DRUID[case]} von {viewer.name(seat)}"


@lru_cache(maxsize=1024)
def label(kit: Kit, name: str) -> str:
    """A figure in a list, where its owner is clear."""
    return kit.ghosts[name].name if name in kit.ghosts else "Druide"


def owned(kit: Kit, viewer: Viewer, piece: Figure) -> str:
    """A figure and whose it is, in the nominative."""
    name = figure(kit, viewer, piece.id, NOMINATIVE)
    if piece.kind == "druid" or piece.owner is None:
        return name
    return f"{name} (gehört {player(viewer, piece.owner, DATIVE)})"


@lru_cache(maxsize=1024)
def card(kit: Kit, name: str) -> str:
    entry = kit.cards[name]
    return f"{entry.name} ({CULT[entry.cult]}, {entry.value})" if entry.cult else entry.name


def copies(kit: Kit, name: str, count: int) -> str:
    """A card that may be held several times: 'Raub', '2-mal Raub'."""
    return f"{count}-mal {card(kit, name)}" if count > 1 else card(kit, name)


def cards(kit: Kit, names: Sequence[str]) -> str:
    return listing([copies(kit, name, names.count(name)) for name in dict.fromkeys(names)])


def some_cards(count: int) -> str:
    return ("keine Karte", "eine Karte")[count] if count < 2 else f"{count} Karten"


@cache
def from_deck(deck: Deck, count: int) -> str:
    """Some cards of a deck, in the accusative: 'eine Pflanze', '2 Mondzauber'."""
    return amount(count, *_DECK_CARDS[deck])


def amount(count: int, one: str, many: str) -> str:
    """A number with its noun. One is spelt out, since a screen reader would say 'eins Stimme'."""
    return one if count == 1 else f"{count} {many}"


def points(count: int) -> str:
    return f"{count} {'Punkt' if abs(count) == 1 else 'Punkte'}"


def votes(count: int) -> str:
    return amount(count, "eine Stimme", "Stimmen")


def potions(count: int) -> str:
    return amount(count, "ein Trank", "Tränke")


def vote_count(total: Votes) -> str:
    return f"Sonne {total.sonne}, Mond {total.mond}"


@cache
def move(shown: int | str) -> str:
    return str(shown).capitalize()


@cache
def face(shown: Face | Die) -> str:
    return f"{move(shown.move)} im Kreis" if shown.circle else move(shown.move)
