"""Finding what may be typed now, without parsing the rest."""

import re

YOUR_TURN = b"Du bist dran"

_LEGAL = b'"legal":['
_OFFERS = {
    "eladin": re.compile(rb"'(wuerfel|ziehe(?: \d)?)'"),
    "druiden": re.compile(rb"(?<=[:,] )[a-z][a-z0-9 ]+"),
}


def offered(game: str, question: bytes) -> list[bytes]:
    """The answers that a question in text names."""
    return _OFFERS[game].findall(question)


def legal(lines: bytes) -> list[bytes] | None:
    """The legal lines in the last `Game.State`, if there is one."""
    at = lines.rfind(_LEGAL)
    if at < 0:
        return None
    listed = lines[at + len(_LEGAL) : lines.index(b"]", at)]
    return listed[1:-1].split(b'","') if listed else []
