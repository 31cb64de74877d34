"""Players' names in a typed line. To the rules a player is the id of their druid."""

from collections.abc import Sequence

from druiden.rules.kit import Kit
from druiden.rules.state import View, druid_of
from druiden.text import vocabulary
from tafelrunde.game import Viewer, fold, number

Words = Sequence[str]

_SPELLS_ON_PLAYERS = ("harvest", "rob", "peek", "swap")


def players(viewer: Viewer, words: Words) -> tuple[list[int], int]:
    """The seats whose name fits the first words best, and how many words it takes."""
    fits: dict[tuple[int, bool, bool], list[int]] = {}
    for seat, name in enumerate(viewer.names):
        parts = vocabulary.split([fold(name or "")])
        # 'Bot-Gawan' is two words, and the second will do.
        for start in range(len(parts)):
            wanted, typed = parts[start:], list(words[: len(parts) - start])
            if len(typed) == len(wanted) and " ".join(wanted).startswith(" ".join(typed)):
                fits.setdefault((len(typed), typed == wanted, not start), []).append(seat)
    return (fits[max(fits)], max(fits)[0]) if fits else ([], 0)


def resolved(kit: Kit, view: View, viewer: Viewer, verb: str, words: Words) -> Words:
    """The words with a spell's players as druids, and without a meeting's known partner."""
    if not words or view.question is None:
        return words
    if verb == "zaubere":
        spell = vocabulary.spell(kit, words[0])
        effect = kit.cards[spell].effect if spell else None
        if effect in _SPELLS_ON_PLAYERS:
            return words[0], *_druids(kit, view, viewer, words[1:], ghosts=effect == "swap")
    elif verb in ("tausche", "stiehl", "gib") and number(words[0]) is None:
        seats, length = players(viewer, words)
        is_card = verb == "gib" and vocabulary.card(kit, view, words[0], None)
        # In 'stiehl zwei' no Zweistein is meant, but in 'stiehl zwei eine' he is.
        is_count = verb == "stiehl" and [w for w in words if _counts(w)] == [words[0]]
        if view.question.other in seats and not (is_card or is_count):
            return words[length:]
    return words


def _counts(word: str) -> bool:
    return word in vocabulary.COUNTS or number(word) is not None


def _druids(kit: Kit, view: View, viewer: Viewer, words: Words, ghosts: bool) -> list[str]:
    found = []
    while words:
        figure = vocabulary.figure(kit, view, words[0])
        taken = number(words[0]) is not None or (figure and (ghosts or figure not in kit.ghosts))
        seats, length = ([], 0) if taken else players(viewer, words)
        found.append(druid_of(seats[0]) if len(seats) == 1 else words[0])
        words = words[length if len(seats) == 1 else 1 :]
    return found
