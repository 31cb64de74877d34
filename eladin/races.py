"""The six races. They differ only in name and letter."""

from collections.abc import Collection

from eladin.state import State
from tafelrunde.game import Refusal

RACES = {
    "D": "Dunkelelfen",
    "M": "Menschen",
    "Z": "Zwerge",
    "X": "Exxen",
    "E": "Elfen",
    "H": "Hobbits",
}


def race_of(state: State, seat: int) -> str:
    """The name of the race that plays in a seat."""
    return RACES[state.races[seat] or ""]


def pick_race(wish: str, taken: Collection[str]) -> str | Refusal:
    """The letter of the race that a folded wish names, or of a free one for no wish."""
    free = "".join(letter for letter in RACES if letter not in taken)
    if not wish:
        return free[0]
    for letter, name in RACES.items():
        # Every singular is a prefix of its plural.
        if wish == letter.lower() or (len(wish) > 1 and name.lower().startswith(wish)):
            if letter in taken:
                return Refusal("race_taken", {"race": letter, "free": free})
            return letter
    return Refusal("unknown_race", {"free": free})
