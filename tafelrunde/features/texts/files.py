"""Reading the operator's text files."""

from pathlib import Path
from typing import Literal, NamedTuple

from tafelrunde.config.schema import Texts
from tafelrunde.game.textfile import BadFile, read_text
from tafelrunde.net.typed import clean

TextKind = Literal["imprint", "privacy", "rules", "news"]

LONGEST_TEXT = 100_000


class Heading(NamedTuple):
    word: str
    """The command that shows the text, and its route."""
    title: str


HEADINGS: dict[TextKind, Heading] = {
    "imprint": Heading("impressum", "Impressum"),
    "privacy": Heading("datenschutz", "Datenschutz"),
    "rules": Heading("hausordnung", "Hausordnung"),
    "news": Heading("neuigkeiten", "Neuigkeiten"),
}


def read_all(paths: Texts) -> dict[TextKind, str]:
    """The texts that the config names, without control characters. Raises `BadFile`."""
    return {kind: _read(kind, name) for kind in HEADINGS if (name := getattr(paths, kind))}


def _read(kind: TextKind, name: str) -> str:
    try:
        text = read_text(Path(name))
    except BadFile as error:
        raise BadFile(f"texts.{kind}: {error}") from None
    if len(text) > LONGEST_TEXT:
        raise BadFile(f"texts.{kind}: {name}: a text has at most {LONGEST_TEXT:,} characters")
    return "\n".join(clean(line).rstrip() for line in text.splitlines()).strip("\n")
