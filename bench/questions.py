"""Finding what may be typed now, without parsing the rest."""

import re
from itertools import combinations

YOUR_TURN = b"Du bist dran"

_LEGAL = b'"legal":['
_OFFERS = {
    "eladin": re.compile(rb"'(wuerfel|ziehe(?: \d)?)'"),
    "druiden": re.compile(rb"[ :] (\d+)\) "),
}
_SWAP = b"Welche Figuren tauschen die Felder?"
_ONE_ANSWER = re.compile(rb"Tippe '(?:wuerfel|passe)'")
_PARTING = re.compile(rb"[ :] (\d+)\) ((?:(?! \d+\) ).)*?)\(letzter\s+Zug\)", re.DOTALL)
_AFTER_AN_OPENER = re.compile(
    b"Oder behalte den Zauber|Oder doch anders|Welchen nimmst du|Welche Karte noch"
)
_FIGURE_AND_FIELD = re.compile(rb"(\d+)\) .*? auf (\w+)")


def offered(game: str, question: bytes) -> list[bytes]:
    """The answers that a question in text names."""
    if _SWAP in question:
        pairs = combinations(_FIGURE_AND_FIELD.findall(question), 2)
        return [b"%s %s" % (one, other) for (one, here), (other, there) in pairs if here != there]
    answers: list[bytes] = _OFFERS[game].findall(question)
    if game == "druiden" and b"(letzter" in question:
        # Such a number would be answered with a request to confirm. The word acts at once.
        parting = dict(_PARTING.findall(question))
        answers = [number for number in answers if number not in parting]
        answers += [b"platz" for text in parting.values() if b"Platz" in text]
        answers = answers or [number + b"\r\nja" for number in parting]
    return answers or [b"1"] * bool(_ONE_ANSWER.search(question))


def follows_opener(question: bytes) -> bool:
    """Whether a question in text asks for the rest of a half-typed choice."""
    return _AFTER_AN_OPENER.search(question) is not None


def legal(lines: bytes) -> list[bytes] | None:
    """The legal lines in the last `Game.State`, if there is one."""
    at = lines.rfind(_LEGAL)
    if at < 0:
        return None
    listed = lines[at + len(_LEGAL) : lines.index(b"]", at)]
    return listed[1:-1].split(b'","') if listed else []
