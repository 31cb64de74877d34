"""Finding what may be typed now, without parsing the rest."""

import re
from itertools import combinations

YOUR_TURN = b"Du bist dran"

_LEGAL = b'"legal":['
_OFFERS = {
    "eladin": re.compile(rb"'(wuerfel|ziehe(?: \d)?)'"),
    "druiden": re.compile(rb"[ :] (\d+)\) "),
}
_PAIR_WANTED = b"Felder? Tippe zwei Nummern."


def offered(game: str, question: bytes) -> list[bytes]:
    """The answers that a question in text names."""
    answers = _OFFERS[game].findall(question)
    if _PAIR_WANTED in question:
        return [b" ".join(pair) for pair in combinations(answers, 2)]
    return answers


def legal(lines: bytes) -> list[bytes] | None:
    """The legal lines in the last `Game.State`, if there is one."""
    at = lines.rfind(_LEGAL)
    if at < 0:
        return None
    listed = lines[at + len(_LEGAL) : lines.index(b"]", at)]
    return listed[1:-1].split(b'","') if listed else []
