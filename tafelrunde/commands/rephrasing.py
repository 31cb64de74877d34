"""Lines that name a command in other words or in another order than the usual one."""

import re
from functools import lru_cache
from itertools import dropwhile

from tafelrunde.commands.grammar import FILLERS, bare, split_list, stem, tidy
from tafelrunde.commands.registry import Call, command_for, verb_for, whole_word
from tafelrunde.game import fold
from tafelrunde.house.rooms.room import GameRoom

_SHOWING = frozenset(map(stem, ("zeige", "anzeigen", "lies", "lesen", "ansehen", "anschauen")))
_SHOWABLE_WORDS = """
    stand verlauf liste tisch zeit regeln kurzregeln hilfe kommandos einstellungen raeume wer
    freunde post mitteilungen profil statistik bestenliste partien partie analyse fehler raetsel
    turniere turnier chronik impressum datenschutz hausordnung neuigkeiten geraete alias tipp
"""
_SHOWABLE = frozenset(_SHOWABLE_WORDS.split())
_WISHING = frozenset(("ich", "will", "moechte", "wuerde", "gern", "gerne", "ein", "neues"))
_NEGATIONS = frozenset(("nicht", "nie", "kein", "keine", "keinen"))
_MOST_WORDS = 5
"""A longer line is more likely a sentence for the others at the table."""


def may_ask_to_show(call: Call) -> bool:
    """A quick test for `to_show`, since every line passes it."""
    return (
        call.word in FILLERS or _is_showing(call.word) or _is_showing(call.text.rpartition(" ")[2])
    )


@lru_cache(maxsize=1024)
def _is_showing(word: str) -> bool:
    return stem(bare(fold(word[:20]))) in _SHOWING


def to_show(call: Call) -> str | None:
    """The plain line for one like 'zeig mir das brett', 'brett zeigen' or 'meine partien'."""
    typed = split_list(f"{call.word} {call.text}")
    words = list(dropwhile(lambda word: fold(word) in FILLERS or _is_showing(word), typed))
    if words and _is_showing(words[-1]):
        words.pop()
    if not words or words == typed:
        return None
    if _shows(call, fold(words[0])):
        return " ".join(words)
    if command_for(call.word):  # as in 'sage das will ich lesen'
        return None
    if _shows(call, fold(words[-1])):  # as in 'zeige die eladin regeln'
        return " ".join([words[-1], *words[:-1]])
    return f"schaue {' '.join(words)}" if _is_showing(call.word) else None


def _shows(call: Call, word: str) -> bool:
    room = call.room
    if isinstance(room, GameRoom) and (verb := verb_for(room.edition.game, word)):
        return not verb.acts
    entry = command_for(word)
    return entry is not None and whole_word(entry.forms[0]) in _SHOWABLE


def verb_first(call: Call) -> str | None:
    """The plain line for one whose verb comes last, like 'ich will eladin spielen'.

    Not for a command that would pass the other words on to people, or take them for a secret.
    """
    *objects, last = split_list(f"{call.word} {call.text}") or [""]
    wanted = list(dropwhile(lambda word: fold(word) in _WISHING, objects))
    words = fold(tidy(" ".join(wanted))).split()
    if len(words) >= _MOST_WORDS or _NEGATIONS.intersection(words):
        return None
    if not (_takes_objects(call, fold(last)) if words else wanted != objects):
        return None
    return " ".join([last, *wanted])


def _takes_objects(call: Call, word: str) -> bool:
    if isinstance(call.room, GameRoom) and verb_for(call.room.edition.game, word):
        return True
    entry = command_for(word)
    if entry is None or entry.secret or not entry.arguments:
        return False
    return not re.search("text|worte|grund", entry.arguments)
